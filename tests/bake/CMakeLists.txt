if(NOT TARGET tenet_bake OR NOT TARGET tenet_kit OR NOT TARGET tenet_lua_reader)
  return()
endif()

tenet_tests(USES base knowledge bake LINKS tenet::kit tenet::lua_reader tenet::bake PkgConfig::tenet_bake_libraries)

# A locale whose decimal mark is a comma, so that the test needs none to be installed.
set(locale ${CMAKE_CURRENT_BINARY_DIR}/locales/comma)
add_custom_command(OUTPUT ${locale}/LC_NUMERIC
  COMMAND ${CMAKE_COMMAND} -E make_directory ${locale}
  COMMAND localedef --inputfile de_DE --charmap ISO-8859-1 ${locale})
add_custom_target(comma_locale DEPENDS ${locale}/LC_NUMERIC)
add_dependencies(test_bake_formats comma_locale)
target_compile_definitions(test_bake_formats PRIVATE LOCALES="${CMAKE_CURRENT_BINARY_DIR}/locales")

target_compile_definitions(test_bake_manual PRIVATE DOCS="${PROJECT_SOURCE_DIR}/docs")
