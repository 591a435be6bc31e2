# Apart from tenet::script, so that a game which ships a pack links no parser.
if(TARGET tenet::bake)
  tenet_layer(lua_reader USES base knowledge bake frame script PRIVATE_LINKS PkgConfig::tenet_lua)
endif()
