find_package(PkgConfig REQUIRED)
# The command needs it. A build with no command may go without, and bring a transport of its own.
pkg_check_modules(tenet_enet QUIET IMPORTED_TARGET GLOBAL libenet)
if(NOT tenet_enet_FOUND)
  message(STATUS "ENet was not found, so this build has no transport for online play")
  return()
endif()

tenet_layer(enet USES base LINKS $<TARGET_NAME_IF_EXISTS:tenet::online> PRIVATE_LINKS PkgConfig::tenet_enet)
if(WIN32)
  target_link_libraries(tenet_enet PRIVATE ws2_32 winmm)
endif()
