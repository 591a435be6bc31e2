tenet_layer(frame USES base knowledge world)
