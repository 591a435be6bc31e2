cmake_minimum_required(VERSION 3.25)
project(fuses C)
find_package(tenet 0.1 REQUIRED)

tenet_game(fuses CONTENT content PACK fuses.pack)
add_executable(game game.c)
target_link_libraries(game PRIVATE fuses_infrastructure)
