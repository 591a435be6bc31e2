tenet_layer(check USES base knowledge bake draw input sound LINKS tenet::kit)
