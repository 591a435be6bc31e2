tenet_layer(knowledge USES base)
