# find_package(tenet) gives the targets tenet::core, tenet::bake and the rest, and the function tenet_game.
include(CMakeFindDependencyMacro)
find_dependency(Threads)
find_package(SDL3 CONFIG QUIET) # only tenet::sdl needs it

include(${CMAKE_CURRENT_LIST_DIR}/tenetTargets.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/Game.cmake)
