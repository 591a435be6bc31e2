# A mod of the pond, in Lua. It plays with the pond's law or without.
name: herons
version: 1.0.0
requires: [pond]
