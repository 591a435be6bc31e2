if(NOT TARGET tenet_draw)
  return()
endif()

add_compile_definitions(ARENA="${CMAKE_CURRENT_SOURCE_DIR}/arena" YARD="${CMAKE_CURRENT_SOURCE_DIR}/yard")
tenet_tests(USES base knowledge draw LINKS tenet::kit tenet::bake tenet::draw)
