name: input_game
input:
  jump: [Space]
axes:
  walk: [[A, D]]
  look: [mouse.dx]
