# A new monster, with no code: it moves in hops, and splits in two when it dies.
beings:
  slimelet:
    $prototype: monster
    $concepts: [Agent, Striker]
    Brain: {state: slime_rest}
    HealthPool: {max: 10}
    MovementProfile: {speed: 90}
    StrikeDef: {damage: 3, range: 4, interval: 1}
    Sprite:
      sheet: slime.png
      scale: 0.75
      animations: [{name: idle, frames: [0, 1], rate: 4}, {name: hop, frames: [2]}]

  slime:
    $prototype: slimelet
    HealthPool: {max: 20}
    StrikeDef: {damage: 6, range: 6}
    Loot: {drops: [{being: slimelet}, {being: slimelet}]}
    Sprite: {scale: 1.25}

  slime_rest:
    $prototype: state
    StateGroup: {min_time: 0.8}
    StateLinks: {links: [{to: slime_hop, when: foe_distance < 110 and foe_visible == 1}]}
  slime_hop:
    $prototype: state
    StateGroup: {min_time: 0.3}
    StateLinks: {links: [{to: slime_rest}]}
    Seek: {}
    Sprite: {animation: hop, offset: [0, -8]}

scene_patches:
  dungeon:
    hall_slime: {$being: slime, Position: {x: 200, y: 490}}
    store_slime: {$being: slime, Position: {x: 420, y: 140}}
