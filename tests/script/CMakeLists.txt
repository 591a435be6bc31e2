if(TARGET tenet::lua_reader AND TARGET tenet::kit_script)
  tenet_tests(USES script base knowledge frame LINKS tenet::core tenet::lua_reader tenet::kit_script PkgConfig::LUA)
endif()
