# What scripts/platform-test runs, here and on each target.
if(NOT TARGET tenet::play)
  return()
endif()

if(NOT TARGET golden)
  add_subdirectory(../history/golden golden EXCLUDE_FROM_ALL)
endif()

add_executable(headless EXCLUDE_FROM_ALL headless.c)
tenet_strict(headless)
target_link_libraries(headless PRIVATE tenet::play)
target_link_options(headless PRIVATE $<$<BOOL:${MINGW}>:-municode>)
set_target_properties(golden headless PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/programs)

# They run under node, on its files. To link them for size would take longer than to run them.
if(EMSCRIPTEN)
  foreach(program golden headless)
    target_link_options(${program} PRIVATE -O1 -sNODERAWFS -sEXIT_RUNTIME -sWASM_ASYNC_COMPILATION=0)
  endforeach()
endif()
