if(NOT TARGET tenet)
  return()
endif()

set(dungeon ${PROJECT_SOURCE_DIR}/examples/dungeon)
add_test(NAME dungeon.check COMMAND tenet check --strict ${dungeon} ${dungeon}_mod)
add_test(NAME dungeon.tests COMMAND tenet test ${dungeon})
add_test(NAME dungeon.mod COMMAND tenet test ${dungeon} ${dungeon}_mod)
add_test(NAME dungeon.win COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/win $<TARGET_FILE:tenet>)
