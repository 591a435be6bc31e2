name: per_frame
version: 1.0.0
format: 1
requires: [proving_ground]
worlds:
  game: Gameplay
