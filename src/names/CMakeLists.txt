# Only what reads people's text needs this: the bake and Lua. The core compares names byte for byte.
if(NOT TENET_BAKE AND NOT TENET_LUA)
  return()
endif()

find_package(PkgConfig REQUIRED)
pkg_check_modules(tenet_utf8proc REQUIRED IMPORTED_TARGET GLOBAL libutf8proc)

tenet_layer(names USES base PRIVATE_LINKS PkgConfig::tenet_utf8proc)
