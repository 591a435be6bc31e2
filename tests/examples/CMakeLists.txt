add_subdirectory(${PROJECT_SOURCE_DIR}/examples/embed embed)
tenet_strict(embed)
add_test(NAME examples.embed COMMAND embed)
set_tests_properties(examples.embed PROPERTIES PASS_REGULAR_EXPRESSION "tick 3: boots!.*\n[.]+@[.]+\n[.]+\n$")

if(NOT TARGET tenet OR NOT TARGET tenet::script)
  return()
endif()

# Runs the command among the examples, and expects it to print this and report nothing.
function(example_prints name expected)
  add_test(NAME examples.${name} COMMAND tenet ${ARGN} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/examples)
  set_tests_properties(examples.${name} PROPERTIES PASS_REGULAR_EXPRESSION "${expected}"
    FAIL_REGULAR_EXPRESSION "error:;warning:;Sanitizer")
endfunction()

set(briefly --headless --ticks 400)
example_prints(order "front: +the last trailer lags 0.83 m\nEach[^\n]* 0.00 m\nReading[^\n]* 0.83 m"
  run lessons/order ${briefly})
example_prints(lifetimes "2\tThe archer has no target.\n2\tThe goblin[^\n]*\n3\tThe coin" run lessons/lifetimes ${briefly})
example_prints(variants "captain +health 45, speed 50\ngrunt[^\n]*\nscout +health 20, speed 70" run lessons/variants ${briefly})
example_prints(door "1.0 s  states    open\n1.0 s  sequence  open\n.*3.5 s  states    shut\n3.5 s  sequence  shut"
  run lessons/door ${briefly})
example_prints(towers_building "1 passed, 0 failed" test towers)
example_prints(penguins "2 passed, 0 failed" test penguins)
example_prints(penguins_verified "200 ticks are the same" verify penguins --players 3 --ticks 200)
example_prints(towers_defence "\"outcome\": \"won\"" run towers --headless --input towers/defence.input --ticks 10000 --dump -)
