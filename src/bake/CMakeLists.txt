if(NOT TENET_BAKE)
  return()
endif()

find_package(PkgConfig REQUIRED)
pkg_check_modules(tenet_bake_libraries REQUIRED IMPORTED_TARGET GLOBAL yaml-0.1 expat zlib libzstd)

tenet_layer(bake USES base names knowledge emit PRIVATE_LINKS PkgConfig::tenet_bake_libraries)
