cmake_minimum_required(VERSION 3.25)
project(mine C)

# Only libraries are built, so Tenet's headers are enough.
add_library(tenet::core INTERFACE IMPORTED)
target_include_directories(tenet::core INTERFACE ${TENET_SOURCE}/include)
include(${TENET_SOURCE}/cmake/Game.cmake)

tenet_game(mine CONTENT things.yaml HEADER things.h PREFIX my_ PACK mine.pack
  DOMAIN domain LAW law INFRASTRUCTURE screen)
