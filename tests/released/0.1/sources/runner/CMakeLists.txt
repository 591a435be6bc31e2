cmake_minimum_required(VERSION 3.25)
project(runner C)

if(NOT TARGET tenet::core)
  find_package(tenet 0.1 REQUIRED)
endif()

tenet_game(runner CONTENT game PACK runner.pack LAW law INFRASTRUCTURE view)

find_package(SDL3 3.4 CONFIG QUIET)
if(SDL3_FOUND)
  add_executable(runner host/main.c host/picture.c)
  target_link_libraries(runner PRIVATE runner_infrastructure SDL3::SDL3)
else()
  message(STATUS "SDL 3.4 was not found, so only the runner's law and view are built")
endif()
