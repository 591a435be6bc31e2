find_package(Threads REQUIRED)
# xxHash is one portable header, so the host's serves a cross build. It is set apart from the host's other headers.
find_file(XXHASH_HEADER xxhash.h PATHS /usr/include NO_CMAKE_FIND_ROOT_PATH NO_CACHE REQUIRED)
configure_file(${XXHASH_HEADER} xxhash/xxhash.h COPYONLY)

tenet_layer(base PRIVATE_LINKS Threads::Threads $<$<NOT:$<BOOL:${MSVC}>>:m>)
target_include_directories(tenet_base SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/xxhash)

# A fused multiply-add rounds differently, so whoever links Tenet gets this too: their systems are part of the result.
target_compile_options(tenet_base PUBLIC $<$<NOT:$<BOOL:${MSVC}>>:-ffp-contract=off>)
