# As plain, with the headers in a folder of their own, as Debian has them.
cmake_minimum_required(VERSION 3.25)
project(minizip C)

include(../plain/CMakeLists.txt)
install(DIRECTORY ${SOURCE}/contrib/minizip DESTINATION include FILES_MATCHING PATTERN *.h)
