name: proving_ground
version: 1.0.0
format: 1
input:
  fire: [Space]
axes:
  turn: [[Left, Right]]
