name: platformer
version: 0.1.0
format: 1
requires: [stage]
input:
  jump: [Space, pad.south]
axes:
  move_x: [[A, D], [Left, Right], pad.left_x]
  move_y: [[W, S], [Up, Down], pad.left_y]
