if(TARGET tenet_bake)
  tenet_tests(USES base knowledge LINKS tenet::bake)
endif()
