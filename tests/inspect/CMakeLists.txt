if(TARGET tenet::inspect)
  tenet_tests(USES base LINKS tenet::inspect tenet::core)
endif()
