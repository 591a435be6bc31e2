tenet_layer(history USES base knowledge world frame)

if(TENET_ZSTD)
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(tenet_zstd REQUIRED IMPORTED_TARGET GLOBAL libzstd)
  target_link_libraries(tenet_history PRIVATE PkgConfig::tenet_zstd)
else()
  target_compile_definitions(tenet_history PRIVATE TN_WITHOUT_ZSTD)
endif()
