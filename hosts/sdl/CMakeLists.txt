tenet_layer(sdl USES base draw edit LINKS SDL3::SDL3)
