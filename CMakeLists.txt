cmake_minimum_required(VERSION 3.25)
project(tenet VERSION 0.1.0 DESCRIPTION "The gameplay layer of a game" LANGUAGES C)

option(TENET_BAKE "Build the bake, which reads designers' files" ON)
option(TENET_LUA "Build Lua scripting" ON)
option(TENET_ZSTD "Compress saves and recordings; without it, the core links no other library" ON)
option(TENET_TESTS "Build the tests" OFF)
option(TENET_INSTALL "Build the shared library, and say what to install" ${PROJECT_IS_TOP_LEVEL})
option(TENET_BENCH "Build the benchmark" OFF)
option(TENET_WERROR "Treat warnings as errors" OFF)
set(TENET_SANITIZE "" CACHE STRING "Sanitizers for everything that is built, such as address,undefined")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()

include(cmake/Flags.cmake)
include(cmake/Layers.cmake)
include(cmake/Embed.cmake)
include(cmake/Game.cmake)

foreach(part src tools kit hosts cli bench)
  add_subdirectory(${part})
endforeach()

if(PROJECT_IS_TOP_LEVEL AND TARGET tenet::generate)
  add_subdirectory(examples/runner)
  foreach(target runner_law runner_infrastructure runner)
    if(TARGET ${target})
      tenet_strict(${target})
    endif()
  endforeach()
endif()

if(TENET_INSTALL AND UNIX AND NOT APPLE AND NOT CMAKE_CROSSCOMPILING AND NOT TENET_SANITIZE)
  include(cmake/Install.cmake)
endif()

if(TENET_TESTS)
  enable_testing()
  add_subdirectory(tests)
elseif(PROJECT_IS_TOP_LEVEL AND TARGET tenet)
  add_subdirectory(tests/soak) # it runs optimised
endif()
