if(NOT TARGET tenet::kit_script)
  return()
endif()

tenet_layer(play USES base knowledge world frame history script LINKS tenet::core tenet::kit_script)

# Only bake/ touches the bake. Without it, a game is played from a pack.
if(TARGET tenet::bake)
  tenet_use_layers(tenet_play bake)
  target_link_libraries(tenet_play PUBLIC tenet::lua_reader)
  set(left_out without_bake.c)
else()
  file(GLOB left_out bake/*.c)
endif()
set_source_files_properties(${left_out} PROPERTIES HEADER_FILE_ONLY ON)
