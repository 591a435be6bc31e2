# What shows a game: draw/ makes a frame's draw list and screenshots, and sdl/ puts it in a window.
if(NOT TARGET tenet_kit)
  return()
endif()

add_subdirectory(draw)

find_package(SDL3 3.4 CONFIG QUIET GLOBAL)
if(SDL3_FOUND)
  add_subdirectory(sdl)
else()
  message(STATUS "SDL 3.4 was not found, so this build has no window")
endif()
