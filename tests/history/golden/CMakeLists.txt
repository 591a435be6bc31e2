# A part of the tests, and also a project of its own, which takes only the core and Lua so that it builds quickly.
if(CMAKE_CURRENT_SOURCE_DIR STREQUAL CMAKE_SOURCE_DIR)
  cmake_minimum_required(VERSION 3.25)
  project(golden C)
  set(TENET_BAKE OFF)
  add_subdirectory(../../.. tenet EXCLUDE_FROM_ALL)
endif()

add_executable(golden golden.c ../pond.c)
tenet_strict(golden)
target_link_libraries(golden PRIVATE tenet::core $<TARGET_NAME_IF_EXISTS:tenet::script>)
target_compile_definitions(golden PRIVATE $<$<NOT:$<TARGET_EXISTS:tenet::script>>:WITHOUT_LUA>)
