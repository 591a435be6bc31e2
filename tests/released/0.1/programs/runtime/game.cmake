tenet_game(runner CONTENT game PACK runner.pack LAW law INFRASTRUCTURE view)
target_link_libraries(my_program PRIVATE runner_infrastructure)
