if(NOT TENET_LUA)
  return()
endif()

find_package(PkgConfig REQUIRED)
pkg_search_module(tenet_lua REQUIRED IMPORTED_TARGET GLOBAL lua5.4 lua-5.4 lua54)

tenet_layer(script USES base names knowledge frame decision PRIVATE_LINKS PkgConfig::tenet_lua m EXCEPT reader)
# Each field that a script reads is three short calls into Lua, so the jump through a stub on the way to each shows.
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  target_compile_options(tenet_script PRIVATE -fno-plt)
endif()
add_subdirectory(reader)
