tenet_game(proving_ground CONTENT game)
target_compile_definitions(proving_ground_domain INTERFACE TESTS_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}")
find_package(Threads REQUIRED)
tenet_tests(LINKS proving_ground_domain tenet::bake Threads::Threads)

# What `make tsan` builds.
get_directory_property(programs BUILDSYSTEM_TARGETS)
list(FILTER programs INCLUDE REGEX "^test_frame_")
add_custom_target(frame_tests DEPENDS ${programs})
