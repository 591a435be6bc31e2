# tenet_layer(NAME [USES layer...] [LINKS library...] [PRIVATE_LINKS library...] [EXCEPT folder...])
#
# Makes the library tenet::NAME from every C file in this folder and below it, but for the folders in EXCEPT. Its
# private headers are included as "NAME/file.h", and only a target that names the layer in USES can find them, so a
# wrong include fails to compile.
function(tenet_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 layer "" "" "USES;LINKS;PRIVATE_LINKS;EXCEPT")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
  foreach(folder IN LISTS layer_EXCEPT)
    file(GLOB_RECURSE left_out ${folder}/*.c)
    list(REMOVE_ITEM sources ${left_out})
  endforeach()
  add_library(tenet_${name} STATIC ${sources})
  add_library(tenet::${name} ALIAS tenet_${name})
  tenet_strict(tenet_${name})
  target_include_directories(tenet_${name} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
  target_link_libraries(tenet_${name} PUBLIC ${layer_LINKS} PRIVATE ${layer_PRIVATE_LINKS})

  # A forwarding header for each of its own: adding src/ to the include path would show every layer at once.
  file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.h)
  foreach(header IN LISTS headers)
    file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/layers/${name}/${name}/${header}
      CONTENT "#include \"${CMAKE_CURRENT_SOURCE_DIR}/${header}\"\n")
  endforeach()
  target_include_directories(tenet_${name} PRIVATE ${PROJECT_BINARY_DIR}/layers/${name})
  tenet_use_layers(tenet_${name} ${layer_USES})
endfunction()

# Links these layers to a target, and lets it include their private headers.
function(tenet_use_layers target)
  foreach(layer IN LISTS ARGN)
    target_include_directories(${target} PRIVATE ${PROJECT_BINARY_DIR}/layers/${layer})
    target_link_libraries(${target} PUBLIC tenet_${layer})
  endforeach()
endfunction()
