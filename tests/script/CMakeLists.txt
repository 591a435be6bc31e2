if(TARGET tenet::lua_reader AND TARGET tenet::kit_script)
  tenet_tests(USES script base knowledge world frame LINKS tenet::core tenet::lua_reader tenet::kit_script PkgConfig::LUA)
  target_compile_definitions(test_script_reference PRIVATE SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")
endif()
