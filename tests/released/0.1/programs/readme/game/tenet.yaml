{name: game, requires: [kit]}
