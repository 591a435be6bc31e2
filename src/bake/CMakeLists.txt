if(NOT TENET_BAKE)
  return()
endif()

find_package(PkgConfig REQUIRED)
pkg_check_modules(BAKE_LIBRARIES REQUIRED IMPORTED_TARGET GLOBAL yaml-0.1 expat zlib libzstd)

tenet_layer(bake USES base knowledge PRIVATE_LINKS PkgConfig::BAKE_LIBRARIES)
tenet_embed(tenet_bake editor_files emit/editor)
