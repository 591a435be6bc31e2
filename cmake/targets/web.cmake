# A toolchain file: wasm32 by Emscripten, with memory that grows.
find_program(EMSCRIPTEN_COMPILER emcc REQUIRED)
file(REAL_PATH ${EMSCRIPTEN_COMPILER} emscripten)
cmake_path(GET emscripten PARENT_PATH emscripten)
find_file(EMSCRIPTEN_TOOLCHAIN Emscripten.cmake PATHS ${emscripten} /usr/share/emscripten
  PATH_SUFFIXES cmake/Modules/Platform NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH REQUIRED)
include(${EMSCRIPTEN_TOOLCHAIN})
set(CMAKE_EXE_LINKER_FLAGS_INIT -sALLOW_MEMORY_GROWTH)

include(${CMAKE_CURRENT_LIST_DIR}/libraries.cmake)
tenet_use_libraries_of(web)
