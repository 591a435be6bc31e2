# An engine that takes Tenet from git into a library of its own, and installs that as a package.
cmake_minimum_required(VERSION 3.25)
project(engine C)

include(FetchContent)
FetchContent_Declare(tenet GIT_REPOSITORY ${TENET_URL} GIT_TAG main)
FetchContent_MakeAvailable(tenet)

add_library(engine ${tenet_SOURCE_DIR}/examples/embed/embed.c)
target_compile_definitions(engine PRIVATE main=engine_play)
target_link_libraries(engine PUBLIC tenet::core)

install(TARGETS engine EXPORT engine)
install(EXPORT engine NAMESPACE engine:: FILE engineTargets.cmake DESTINATION lib/cmake/engine)
file(CONFIGURE OUTPUT engineConfig.cmake @ONLY CONTENT [[
include(CMakeFindDependencyMacro)
find_dependency(tenet COMPONENTS core)
include(${CMAKE_CURRENT_LIST_DIR}/engineTargets.cmake)
]])
install(FILES ${PROJECT_BINARY_DIR}/engineConfig.cmake DESTINATION lib/cmake/engine)
