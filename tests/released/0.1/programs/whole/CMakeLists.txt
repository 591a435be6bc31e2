# A project that uses every installed library.
cmake_minimum_required(VERSION 3.25)
project(whole C CXX)
find_package(tenet 0.1 REQUIRED)

set(CMAKE_C_STANDARD 11)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_NO_SYSTEM_FROM_IMPORTED ON) # or a warning in Tenet's macros would be hidden
add_compile_options(-Wall -Wextra -Wpedantic -Werror)

add_executable(whole_static whole.c)
target_link_libraries(whole_static PRIVATE
  tenet::core tenet::bake tenet::lua_reader tenet::kit_script tenet::draw tenet::edit tenet::inspect)
if(TARGET tenet::sdl)
  target_link_libraries(whole_static PRIVATE tenet::sdl)
  target_compile_definitions(whole_static PRIVATE HAS_WINDOW)
endif()

configure_file(whole.c whole.cpp COPYONLY)
add_executable(whole_shared ${CMAKE_CURRENT_BINARY_DIR}/whole.cpp)
target_link_libraries(whole_shared PRIVATE tenet::shared)
