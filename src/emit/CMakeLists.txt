if(NOT TENET_BAKE)
  return()
endif()

tenet_layer(emit USES base knowledge)
tenet_embed(tenet_emit editor_files editor)
