tenet_tests(LINKS runner_infrastructure)
target_compile_definitions(test_runner_play PRIVATE PACK="${PROJECT_BINARY_DIR}/examples/runner/runner.pack")
