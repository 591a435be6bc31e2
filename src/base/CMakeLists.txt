find_package(Threads REQUIRED)
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)

tenet_layer(base PRIVATE_LINKS Threads::Threads $<$<NOT:$<BOOL:${MSVC}>>:m>)
target_include_directories(tenet_base SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR})

# A fused multiply-add rounds differently, so whoever links Tenet gets this too: their systems are part of the result.
target_compile_options(tenet_base PUBLIC $<$<NOT:$<BOOL:${MSVC}>>:-ffp-contract=off>)
