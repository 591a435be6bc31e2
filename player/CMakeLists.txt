# The program that `tenet export` puts beside a game. This folder is what all three share, and scripts/build-players
# builds each with its own libraries. Any other build makes one too, for the tests.
if(NOT TARGET tenet::play OR NOT TARGET tenet::sdl)
  return()
endif()

tenet_layer(player USES base knowledge world frame history play input sdl lobby EXCEPT desktop web)

if(EMSCRIPTEN)
  add_subdirectory(web)
else()
  add_subdirectory(desktop)
endif()
