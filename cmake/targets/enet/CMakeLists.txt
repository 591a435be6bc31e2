# As plain, with the headers in a folder of their own.
cmake_minimum_required(VERSION 3.25)
project(enet C)

include_directories(${SOURCE}/include)
include(../plain/CMakeLists.txt)
install(DIRECTORY ${SOURCE}/include/enet DESTINATION include)
