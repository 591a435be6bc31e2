if(NOT TARGET tenet::kit OR NOT TARGET tenet::bake)
  return()
endif()

add_compile_definitions(HERE="${CMAKE_CURRENT_SOURCE_DIR}")
tenet_tests(USES base LINKS tenet::kit tenet::bake)
