# Builds a library that is only a list of C files, and installs it with a pkg-config file called NAME.
#
#   FILES, EXCEPT            Patterns of files in SOURCE, and a regular expression for those to leave out
#   HEADERS                  Those to install
#   EMPTY_HEADERS            Those that Debian's patches include and its own build would write
#   DEFINES, PUBLIC_DEFINES  For the library alone, and for its users too
cmake_minimum_required(VERSION 3.25)
project(plain C)

list(TRANSFORM FILES PREPEND ${SOURCE}/)
list(TRANSFORM HEADERS PREPEND ${SOURCE}/)
file(GLOB files ${FILES})
if(EXCEPT)
  list(FILTER files EXCLUDE REGEX ${EXCEPT})
endif()
foreach(header IN LISTS EMPTY_HEADERS)
  file(TOUCH ${PROJECT_BINARY_DIR}/${header})
  list(APPEND HEADERS ${PROJECT_BINARY_DIR}/${header})
endforeach()

string(REGEX REPLACE "^lib" "" library ${NAME})
add_library(${library} STATIC ${files})
foreach(header IN LISTS HEADERS)
  cmake_path(GET header PARENT_PATH folder)
  target_include_directories(${library} PRIVATE ${folder})
endforeach()
target_compile_definitions(${library} PRIVATE ${DEFINES} ${PUBLIC_DEFINES})
target_compile_options(${library} PRIVATE -ffp-contract=off)

list(TRANSFORM PUBLIC_DEFINES PREPEND -D)
list(JOIN PUBLIC_DEFINES " " flags)
file(WRITE ${PROJECT_BINARY_DIR}/${NAME}.pc "Name: ${NAME}\nDescription: ${NAME}\nVersion: ${VERSION}\n"
  "Cflags: -I\${pcfiledir}/../../include ${flags}\nLibs: -L\${pcfiledir}/.. -l${library}\n")
install(TARGETS ${library} DESTINATION lib)
install(FILES ${HEADERS} DESTINATION include)
install(FILES ${PROJECT_BINARY_DIR}/${NAME}.pc DESTINATION lib/pkgconfig)
