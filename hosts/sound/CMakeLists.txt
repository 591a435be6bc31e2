find_package(PkgConfig REQUIRED)
pkg_check_modules(tenet_vorbis REQUIRED IMPORTED_TARGET GLOBAL vorbisfile vorbis ogg)
tenet_layer(sound USES base PRIVATE_LINKS PkgConfig::tenet_vorbis m)
