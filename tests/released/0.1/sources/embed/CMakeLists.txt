cmake_minimum_required(VERSION 3.25)
project(embed C)

if(NOT TARGET tenet::core)
  find_package(tenet 0.1 REQUIRED)
endif()

add_executable(embed embed.c)
target_link_libraries(embed PRIVATE tenet::core)
