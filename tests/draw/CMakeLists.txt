# It names no layer, so these tests can include only the public headers.
if(TARGET tenet_draw)
  tenet_tests(LINKS tenet::draw tenet::kit tenet::bake PkgConfig::tenet_stb)
endif()
