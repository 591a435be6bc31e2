tenet_layer(sdl USES base knowledge draw input sound LINKS SDL3::SDL3)
