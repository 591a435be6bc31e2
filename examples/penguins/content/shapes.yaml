aspects:
  Penguin:
    player: {type: integer, default: 0, doc: 0 is the game's own rival}
    name: text = Pebble
    score: integer = 0
    is_up: {type: flag, default: true, doc: False once it has fallen in}

  Skates:
    x: {type: number, default: 0, doc: Its velocity}
    y: number = 0
    heading: {type: number, default: 0, doc: In radians}
    push: {type: number, default: 300, doc: Its acceleration}
    radius: number = 15

  Dash:
    speed: number = 250
    charge: {type: number, default: 1, doc: It can dash at 1}
    seconds: {type: number, default: 1.2, doc: To charge again}

  # A shape that moves, turns and sinks with its parent.
  Part: {}

  # A layer of the floe, which is this much wider than what can be stood on.
  Shelf: {margin: number = 0}

  # It swells and fades until it is gone.
  Puff:
    seconds: number = 0.5
    growth: number = 2

resources:
  Rink:
    is_open: {type: flag, default: false, doc: False during the countdown}
    radius: number = 165
    drag: {type: number, default: 1.1, doc: The part of its speed that a penguin loses in a second}
    thaw: {type: number, default: 5, doc: Pixels a second}
