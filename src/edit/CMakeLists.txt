if(NOT TARGET tenet_bake)
  return()
endif()

tenet_layer(edit USES base names knowledge bake world frame decision history PRIVATE_LINKS PkgConfig::tenet_bake_libraries)
