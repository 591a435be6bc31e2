# As plain, for a library whose FILES are headers that hold their own code.
cmake_minimum_required(VERSION 3.25)
project(stb C)

list(TRANSFORM FILES PREPEND ${SOURCE}/ OUTPUT_VARIABLE code)
set_source_files_properties(${code} PROPERTIES LANGUAGE C)
add_compile_options(-fwrapv) # as Debian builds it
include(../plain/CMakeLists.txt)
