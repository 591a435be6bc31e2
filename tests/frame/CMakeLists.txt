tenet_game(proving_ground CONTENT game)
target_compile_definitions(proving_ground_domain INTERFACE TESTS_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}")
find_package(Threads REQUIRED)
tenet_tests(LINKS proving_ground_domain tenet::bake Threads::Threads)
