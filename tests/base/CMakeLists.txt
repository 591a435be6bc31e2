tenet_tests(USES base)
