find_package(PkgConfig REQUIRED)
pkg_check_modules(STB REQUIRED IMPORTED_TARGET GLOBAL stb)
tenet_layer(draw USES base LINKS tenet_kit_domain PRIVATE_LINKS PkgConfig::STB m)
