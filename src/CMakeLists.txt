# The layers, lowest first.
foreach(layer base names knowledge emit bake world frame decision history script edit inspect)
  add_subdirectory(${layer})
endforeach()

# What every game links.
add_library(tenet_core INTERFACE)
add_library(tenet::core ALIAS tenet_core)
target_link_libraries(tenet_core INTERFACE
  tenet_history tenet_decision tenet_frame tenet_world tenet_knowledge tenet_base)
