if(TARGET tenet::enet)
  tenet_tests(USES base LINKS tenet::enet)
endif()
