if(TARGET tenet::lua_reader AND TARGET tenet::kit AND TARGET tenet::edit)
  tenet_tests(USES base LINKS tenet::core tenet::edit tenet::lua_reader tenet::kit)
endif()
