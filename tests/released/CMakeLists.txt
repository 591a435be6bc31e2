# Each folder here is what one release promised, and never changes. docs/contributing.md says what is in one.
if(NOT TARGET tenet OR NOT TARGET tenet::script)
  return()
endif()

file(GLOB seals CONFIGURE_DEPENDS *.sha256)
foreach(seal IN LISTS seals)
  cmake_path(GET seal STEM LAST_ONLY version)
  string(MAKE_C_IDENTIFIER released_${version} name)
  set(runner ${version}/sources/runner)
  tenet_game(${name} CONTENT ${runner}/game HEADER runner.h LAW ${runner}/law INFRASTRUCTURE ${runner}/view)
  add_executable(${name}_player ${version}/sources/player/player.c)
  target_link_libraries(${name}_player PRIVATE ${name}_infrastructure)
  add_test(NAME released.${version} COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/released_test.sh $<TARGET_FILE:tenet>
    ${version} $<TARGET_FILE:${name}_player>)
endforeach()
