if(NOT TENET_BAKE)
  return()
endif()

find_package(PkgConfig REQUIRED)
pkg_check_modules(tenet_bake_libraries REQUIRED IMPORTED_TARGET GLOBAL yaml-0.1 expat zlib libzstd)

tenet_layer(bake USES base names knowledge PRIVATE_LINKS PkgConfig::tenet_bake_libraries)
# The bake calls nothing in the emitters, but <tenet/emit.h> comes with tenet::bake.
target_link_libraries(tenet_bake INTERFACE tenet_emit)
