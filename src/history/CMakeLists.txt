find_package(PkgConfig REQUIRED)
pkg_check_modules(ZSTD REQUIRED IMPORTED_TARGET GLOBAL libzstd)

tenet_layer(history USES base knowledge world frame PRIVATE_LINKS PkgConfig::ZSTD)
