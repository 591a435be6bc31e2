tenet_layer(world USES base knowledge)
