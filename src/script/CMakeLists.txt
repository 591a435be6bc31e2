if(NOT TENET_LUA)
  return()
endif()

find_package(PkgConfig REQUIRED)
pkg_search_module(LUA REQUIRED IMPORTED_TARGET GLOBAL lua5.4 lua-5.4 lua54)

tenet_layer(script USES base knowledge frame decision PRIVATE_LINKS PkgConfig::LUA m)
