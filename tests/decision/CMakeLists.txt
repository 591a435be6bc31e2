tenet_tests(LINKS tenet::core tenet::bake)
