# yaml-language-server: $schema=editor/manifest.schema.json
name: new_game
version: 0.1.0
format: 2
requires: [stage]
scene: meadow
input:
  pause: [Escape, pad.start]
axes:
  move_x: [[A, D], [Left, Right], pad.left_x]
  move_y: [[W, S], [Up, Down], pad.left_y]
