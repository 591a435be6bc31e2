add_compile_definitions(HISTORY_TESTS="${CMAKE_CURRENT_SOURCE_DIR}")
tenet_tests(USES base knowledge world frame history LINKS tenet::core tenet::bake)
target_link_options(test_history_saves PRIVATE LINKER:--wrap=write,--wrap=fsync,--wrap=rename)
tenet_game(armoury CONTENT armoury)
target_link_libraries(test_history_maps PRIVATE armoury_domain)

add_subdirectory(golden)
