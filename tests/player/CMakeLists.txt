if(NOT TARGET tenet OR NOT TARGET tenet_desktop_player)
  return()
endif()

tenet_tests(USES base archive)
add_test(NAME player.export COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/export_test.sh $<TARGET_FILE:tenet>
  $<TARGET_FILE:tenet_desktop_player>)
