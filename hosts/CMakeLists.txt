# What shows a game: draw/ makes a frame's draw list and screenshots, sdl/ puts it in a window, and editor/ adds
# the level editor to that. input/ names keys and buttons, sound/ decodes Ogg Vorbis, and check/ finds what none of
# them could show. enet/ carries a match's packets, and lobby/ starts matches for a person.
if(NOT TARGET tenet_kit)
  return()
endif()

# A page has no sockets.
if(TARGET tenet::play AND NOT EMSCRIPTEN)
  add_subdirectory(enet)
endif()

# A build for another target may have only the libraries that playing needs.
if(CMAKE_CROSSCOMPILING OR NOT TENET_BAKE)
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(tenet_drawing QUIET stb freetype2 vorbisfile)
  if(NOT tenet_drawing_FOUND)
    message(STATUS "stb, FreeType or libvorbis was not found, so this build draws nothing")
    return()
  endif()
endif()

add_subdirectory(input)
add_subdirectory(sound)
add_subdirectory(draw)
if(TARGET tenet_bake)
  add_subdirectory(check)
  add_subdirectory(archive)
endif()

find_package(SDL3 3.2 CONFIG QUIET GLOBAL)
if(SDL3_FOUND)
  add_subdirectory(sdl)
  if(TARGET tenet_edit)
    add_subdirectory(editor)
  endif()
else()
  message(STATUS "SDL 3.2 was not found, so this build has no window")
endif()
if(TARGET tenet::play)
  add_subdirectory(lobby)
endif()
