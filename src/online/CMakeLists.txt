if(TARGET tenet::play)
  tenet_layer(online USES base knowledge world frame history play)
endif()
