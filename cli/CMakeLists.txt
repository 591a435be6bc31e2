foreach(needed play online enet draw edit check archive)
  if(NOT TARGET tenet::${needed})
    message(STATUS "The tenet command needs tenet::${needed}, so it is not built")
    return()
  endif()
endforeach()

# terminal/ reads the call and prints. game/ puts the tools round a tn_play, and commands/ stands on both.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.c)
if(TARGET tenet::sdl)
  list(REMOVE_ITEM sources game/no_window.c)
else()
  list(REMOVE_ITEM sources game/window.c)
endif()
if(TARGET tenet::inspect)
  list(REMOVE_ITEM sources game/no_inspector.c)
else()
  list(REMOVE_ITEM sources game/inspecting.c)
endif()

add_executable(tenet ${sources})
set_target_properties(tenet PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
tenet_strict(tenet)
target_include_directories(tenet PRIVATE .)
tenet_embed(tenet template_files template)
target_link_libraries(tenet PRIVATE
  tenet::play tenet::online tenet::enet tenet::draw tenet::edit $<TARGET_NAME_IF_EXISTS:tenet::sdl>)
target_link_libraries(tenet PRIVATE $<TARGET_NAME_IF_EXISTS:tenet::inspect>)
tenet_use_layers(tenet base knowledge bake history decision play input check draw archive lobby)
target_link_libraries(tenet PRIVATE PkgConfig::tenet_stb)

# `tenet export` finds the players from its own place, so an installed Tenet can be moved.
include(GNUInstallDirs)
file(RELATIVE_PATH to_libraries ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
set_source_files_properties(commands/export/job.c PROPERTIES
  COMPILE_DEFINITIONS INSTALLED_PLAYERS="${to_libraries}/tenet/players")
