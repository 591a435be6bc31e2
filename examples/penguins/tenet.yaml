name: penguins
title: Penguins
version: 0.1.0
format: 2
players: 4
requires: [stage]
scene: bay
input:
  dash: [Space, player2.Return, pad.south]
  options: [Escape, pad.start]
axes:
  move_x: [[A, D], [player2.Left, player2.Right], pad.left_x]
  move_y: [[W, S], [player2.Up, player2.Down], pad.left_y]
