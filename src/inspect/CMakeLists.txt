if(NOT TARGET tenet_edit)
  return()
endif()

find_package(PkgConfig REQUIRED)
pkg_check_modules(tenet_microhttpd IMPORTED_TARGET GLOBAL libmicrohttpd>=0.9.74)
if(NOT tenet_microhttpd_FOUND)
  message(STATUS "libmicrohttpd was not found, so this build has no inspector")
  return()
endif()

tenet_layer(inspect USES base knowledge bake world frame decision edit PRIVATE_LINKS PkgConfig::tenet_microhttpd)
tenet_embed(tenet_inspect page_files page)
