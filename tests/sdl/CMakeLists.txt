if(TARGET tenet_sdl)
  tenet_tests(USES base draw sdl LINKS tenet::sdl tenet::kit tenet::bake)
endif()
