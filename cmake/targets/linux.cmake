# A toolchain file: this machine's compiler, with the static libraries that were built for it before the system's own.
include(${CMAKE_CURRENT_LIST_DIR}/libraries.cmake)
tenet_use_libraries_of(linux AND_THE_SYSTEM)
