name: input_game
format: 2
players: 8
input:
  jump: [Space]
axes:
  walk: [[A, D]]
  look: [mouse.dx]
