name: match_game
format: 2
players: 3
tick_rate: 10
input: {fire: [Space]}
axes: {run: [[A, D]]}
