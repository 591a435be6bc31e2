cmake_minimum_required(VERSION 3.25)
project(host C)

if(NOT TARGET tenet::play)
  find_package(tenet 0.2 REQUIRED)
endif()

add_executable(host host.c)
target_link_libraries(host PRIVATE tenet::play)
