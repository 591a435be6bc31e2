# A project that takes Tenet's core, and nothing else of it, from git.
cmake_minimum_required(VERSION 3.25)
project(fetched C)

include(FetchContent)
set(TENET_BAKE OFF)
set(TENET_LUA OFF)
FetchContent_Declare(tenet GIT_REPOSITORY ${TENET_URL} GIT_TAG main)
FetchContent_MakeAvailable(tenet)

add_executable(embed ${tenet_SOURCE_DIR}/examples/embed/embed.c)
target_link_libraries(embed PRIVATE tenet::core)
