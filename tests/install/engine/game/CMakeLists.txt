# A game on the installed engine.
cmake_minimum_required(VERSION 3.25)
project(game C)
find_package(engine REQUIRED)

add_executable(game game.c)
target_link_libraries(game PRIVATE engine::engine)
