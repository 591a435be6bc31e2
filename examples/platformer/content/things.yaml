# The classes that the maps give to their objects and tiles, and what those leave behind.
aspects:
  Exit:
    to: {type: text, default: "", doc: The next room}

beings:
  coin:
    Position: {}
    Collider: {shape: circle, radius: 7, solid: false}
    Sprite: {sheet: coin.json, animation: spin}
    Pickup: {}
    Script: {use: coin.lua}

  beetle:
    $concepts: [Body, Combatant]
    Collider: {width: 12, height: 9, offset: [0, -4.5]}
    Sprite: {sheet: beetle.json, animation: walk}
    Patrol: {pace: 0.28}
    HealthPool: {max: 1, remains: true}
    Script: {use: beetle.lua}

  lift:
    $concepts: [MovingPlatform]
    Collider: {width: 48, height: 8}
    Sprite: {sheet: lift.png}
    Platform: {one_way: true}
    Shuttle: {speed: 45, wait: 0.7}

  landmark: {$abstract: true, Position: {}, Collider: {solid: false}, Trigger: {side: fox, once: true}}
  checkpoint:
    $prototype: landmark
    Collider: {width: 16, height: 80, offset: [0, -40]}
    Sprite: {sheet: flag.json, animation: down}
    Script: {use: checkpoint.lua}
  # The rectangle in the map gives it its size.
  exit: {$prototype: landmark, Exit: {}, Script: {use: exit.lua}}
  home:
    $prototype: landmark
    Collider: {width: 1, height: 96, offset: [0, -48]}
    Sprite: {sheet: home.json, animation: shut}
    Script: {use: home.lua}

  # Only the bottom of such a tile harms.
  spikes: {Hazard: {}, Slope: {left: 0.35, right: 0.35}}
  water: {Hazard: {}, Slope: {left: 0.3, right: 0.3}}

  sparkle: {Position: {}, Sprite: {sheet: effects.json, animation: sparkle}, Script: {use: fleeting.lua}}
  puff: {$prototype: sparkle, Sprite: {animation: puff}}
  dust: {$prototype: sparkle, Sprite: {animation: dust}}
