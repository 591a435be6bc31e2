tenet_layer(input USES base LINKS tenet::core)
