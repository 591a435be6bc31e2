tenet_layer(decision USES base knowledge frame)
