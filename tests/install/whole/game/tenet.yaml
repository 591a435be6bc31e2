{name: game, requires: [stage]}
