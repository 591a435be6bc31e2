name: level_game
format: 2
scene: hall
requires: [stage]
