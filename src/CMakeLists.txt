# The layers, lowest first.
foreach(layer base knowledge bake world frame decision history script lua_reader edit inspect)
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${layer}/CMakeLists.txt)
    add_subdirectory(${layer})
  endif()
endforeach()

# What every game links.
add_library(tenet_core INTERFACE)
add_library(tenet::core ALIAS tenet_core)
foreach(layer history decision frame world knowledge base)
  if(TARGET tenet_${layer})
    target_link_libraries(tenet_core INTERFACE tenet_${layer})
  endif()
endforeach()
