if(NOT TARGET tenet::online OR NOT TARGET tenet::bake)
  return()
endif()

tenet_tests(LINKS tenet::online)
