if(NOT PROJECT_IS_TOP_LEVEL OR NOT TARGET tenet::generate)
  return()
endif()

tenet_game(runner CONTENT game PACK runner.pack LAW law INFRASTRUCTURE view)
tenet_strict(runner_law)
tenet_strict(runner_infrastructure)

find_package(SDL3 3.4 CONFIG QUIET)
if(SDL3_FOUND)
  add_executable(runner host/main.c host/picture.c)
  tenet_strict(runner)
  target_link_libraries(runner PRIVATE runner_infrastructure SDL3::SDL3)
endif()
