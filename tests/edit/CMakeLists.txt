if(TARGET tenet::edit AND TARGET tenet::kit)
  tenet_tests(USES base edit LINKS tenet::kit tenet::core)
endif()
