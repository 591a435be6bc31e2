tenet_layer(sdl USES base draw LINKS SDL3::SDL3)
