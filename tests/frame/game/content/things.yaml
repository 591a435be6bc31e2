aspects:
  Position: {x: number = 0}
  Velocity: {x: number = 0}
  Health: {hp: integer = 10}
  Aim: {target: entity}
  Label: {text: text = unnamed, numbers: list of integer}
  Fuse: {ticks: integer = 3}

  # Four of one form, for the tests that pick components at random.
  Apples: {count: integer = 1}
  Bricks: {count: integer = 2}
  Coins: {count: integer = 3}
  Darts: {$storage: sparse, count: integer = 4}

  # Slots, whose order is not that of their names.
  Sooner: {use: ref Behaviour}
  Later: {use: ref Behaviour}

components:
  InputSnapshot: {fire: flag}
  Shadow: {x: number}

resources:
  Score: {points: integer = 5}

signals:
  Hit: {target: entity, damage: integer}
  Death: {target: entity}

events:
  Bell: {pitch: integer}

concepts:
  Mover: [Position, Velocity]
  Living: [Health]
  Breakable: [Health]

beings:
  rock: {Position: {}}
  cart: {$concepts: [Mover], Velocity: {x: 60}}
  drifter: {Position: {}, Velocity: {x: 1}}
  goblin: {$concepts: [Living], Position: {}}
  crate: {$concepts: [Breakable]}
  archer: {Aim: {}}
  basket: {Apples: {}, Darts: {}}
  wall: {Bricks: {}, Coins: {}}
  hoard: {Apples: {}, Bricks: {}, Coins: {}, Darts: {}}
  duel:
    Aim: {target: left}
    $children:
      left: {$being: archer, Aim: {target: right}}
      right: {$being: archer, Aim: {target: left}}

  acting: {$concepts: [Behaviour]}
  idling: {$concepts: [Behaviour]}
  burning: {$concepts: [Behaviour], Fuse: {ticks: 7}}
  actor: {Health: {}, Script: {use: acting}}
  troupe: {Later: {use: acting}, Sooner: {use: idling}, Script: {use: burning, also: [idling, acting]}}

scenes:
  yard:
    hero: {$being: goblin, Persistent: {}, Position: {x: 1}}
    sword: {$being: rock, $parent: hero}
    keeper: {$being: actor}
  cellar:
    hero: {$being: goblin, Position: {x: 2}}
    rat: {$being: goblin}
  fair:
    show: {$being: troupe, Label: {text: Welcome, numbers: [1, 2]}}
    match: {$being: duel}
    wagon: {$being: cart}
    stall: {$being: hoard}
