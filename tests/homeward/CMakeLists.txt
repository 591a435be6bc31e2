if(NOT TARGET tenet OR NOT TARGET tenet::script)
  return()
endif()

set(game ${PROJECT_SOURCE_DIR}/examples/platformer)
add_test(NAME homeward.check COMMAND tenet check --strict ${game})
add_test(NAME homeward.tests COMMAND tenet test ${game})
add_test(NAME homeward.verify COMMAND tenet verify ${game} --input ${game}/win.input --ticks 240)
add_test(NAME homeward.win COMMAND tenet run ${game} --headless --input ${game}/win.input --ticks 4000 --dump -)
set_tests_properties(homeward.win PROPERTIES PASS_REGULAR_EXPRESSION "\"is_over\": true"
  FAIL_REGULAR_EXPRESSION "error:;warning:;Sanitizer")
