cmake_minimum_required(VERSION 3.25)
project(runner C)

if(NOT TARGET tenet::core)
  find_package(tenet 0.1 REQUIRED)
endif()

tenet_game(runner CONTENT game PACK runner.pack LAW law INFRASTRUCTURE view)

find_package(SDL3 3.2 CONFIG QUIET)
find_library(STB_LIBRARY stb) # reads the PNG
if(SDL3_FOUND AND STB_LIBRARY)
  add_executable(runner host/main.c host/picture.c)
  target_link_libraries(runner PRIVATE runner_infrastructure SDL3::SDL3 ${STB_LIBRARY})
else()
  message(STATUS "SDL 3.2 or stb was not found, so only the runner's law and view are built")
endif()
