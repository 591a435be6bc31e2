# tenet-bench. It sees only the public headers, and links the libraries that a game would.
if(NOT TENET_BENCH)
  return()
endif()

find_package(PkgConfig REQUIRED)
pkg_check_modules(RIVAL_LIBRARIES REQUIRED IMPORTED_TARGET yaml-0.1 lua5.4)
find_path(ENTT_INCLUDE_DIR entt/entt.hpp)

tenet_game(bench_store CONTENT games/store HEADER store_game.h)
tenet_game(bench_crowd CONTENT games/crowd HEADER crowd_game.h)
tenet_game(bench_linked CONTENT games/linked HEADER linked_game.h)

file(GLOB sources CONFIGURE_DEPENDS harness/*.c cases/*.c)
enable_language(CXX)
add_executable(tenet-bench ${sources} cases/iterate_cpp.cpp)
tenet_strict(tenet-bench)
set_target_properties(tenet-bench PROPERTIES CXX_STANDARD 20 RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_include_directories(tenet-bench PRIVATE harness cases)
target_include_directories(tenet-bench SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR})
target_compile_definitions(tenet-bench PRIVATE BENCH_GAMES="${CMAKE_CURRENT_SOURCE_DIR}/games"
  BENCH_COMPILER="${CMAKE_C_COMPILER_ID} ${CMAKE_C_COMPILER_VERSION}")
target_link_libraries(tenet-bench PRIVATE bench_store_domain bench_crowd_domain bench_linked_domain
  tenet::kit tenet::bake tenet::script PkgConfig::RIVAL_LIBRARIES)
target_sources(tenet-bench PRIVATE ../tests/online/network.c)
target_link_libraries(tenet-bench PRIVATE tenet::online)
target_compile_definitions(tenet-bench PRIVATE DUNGEON="${PROJECT_SOURCE_DIR}/examples/dungeon"
  WINNING_INPUT="${PROJECT_SOURCE_DIR}/tests/dungeon/win.input")
target_link_options(tenet-bench PRIVATE LINKER:--wrap=lua_newstate) # see cases/lua.c

if(ENTT_INCLUDE_DIR)
  target_sources(tenet-bench PRIVATE cases/entt.cpp)
  target_include_directories(tenet-bench SYSTEM PRIVATE ${ENTT_INCLUDE_DIR})
  target_compile_definitions(tenet-bench PRIVATE BENCH_HAS_ENTT)
endif()
