# The kit's C is compiled against this empty game, so that its header has the shapes of the newest format.
name: whole_kit
format: 2
requires: [kit, platformer]
