{name: game, input: {jump: [Space]}}
