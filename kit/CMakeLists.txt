# The kit is laid out as any game in C is: domain, law and infrastructure. setup/ joins them, as tenet::kit.
if(NOT (TARGET tenet::generate OR TENET_GENERATOR) OR NOT TARGET tenet_frame)
  return()
endif()

tenet_game(tenet_kit CONTENT header HEADER kit.h DOMAIN domain LAW law INFRASTRUCTURE space view)

add_library(tenet_kit STATIC setup/kit.c)
add_library(tenet::kit ALIAS tenet_kit)
target_link_libraries(tenet_kit PUBLIC tenet_kit_infrastructure m)
tenet_embed(tenet_kit stage_files content/stage)
tenet_embed(tenet_kit kit_files content/kit)
tenet_embed(tenet_kit platformer_files content/platformer)

if(TARGET tenet::script)
  add_library(tenet_kit_script STATIC script/helpers.c script/properties.c)
  add_library(tenet::kit_script ALIAS tenet_kit_script)
  target_link_libraries(tenet_kit_script PUBLIC tenet_kit tenet_script)
  tenet_strict(tenet_kit_script)
endif()

foreach(target tenet_kit_law tenet_kit_infrastructure tenet_kit)
  tenet_strict(${target})
endforeach()

# A square root that might set errno, or a division that might trap, keeps a loop from becoming vector code. Neither
# option changes a result.
if(NOT MSVC)
  target_compile_options(tenet_kit_law PRIVATE -fno-math-errno -fno-trapping-math)
  target_compile_options(tenet_kit_infrastructure PRIVATE -fno-math-errno -fno-trapping-math)
endif()
