if(NOT TARGET tenet_bake)
  return()
endif()

add_executable(tenet_generate generate.c)
add_executable(tenet::generate ALIAS tenet_generate)
set_target_properties(tenet_generate PROPERTIES OUTPUT_NAME tenet-generate)
tenet_strict(tenet_generate)
target_link_libraries(tenet_generate PRIVATE tenet::bake)

set(includes "")
set(entries "")
foreach(package stage kit)
  if(EXISTS ${PROJECT_SOURCE_DIR}/kit/content/${package}/tenet.yaml)
    tenet_embed(tenet_generate ${package}_files ${PROJECT_SOURCE_DIR}/kit/content/${package})
    string(APPEND includes "#include \"${package}_files.h\"\n")
    string(APPEND entries "{\"${package}\", ${package}_files, sizeof ${package}_files / sizeof *${package}_files},\n")
  endif()
endforeach()
file(CONFIGURE OUTPUT builtin_files.h CONTENT "#include <tenet/bake.h>\n${includes}
static const tn_builtin_package builtins[] = {\n${entries}{0}};
enum { BUILTIN_COUNT = sizeof builtins / sizeof *builtins - 1 };\n")
target_include_directories(tenet_generate PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
