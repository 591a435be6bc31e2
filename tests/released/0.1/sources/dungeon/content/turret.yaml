beings:
  turret:
    $concepts: [Agent, Breakable]
    Brain: {state: turret_watch}
    Position: {}
    Orientation: {x: -1}
    Collider: {width: 12, height: 10}
    Side: {name: monsters}
    Awareness: {range: 300}
    FaceFoe: {}
    DestructibleConfig: {hits: 3}
    OnDestroy: {effect: puff}
    Loot: {drops: [{being: heart}]}
    Meter: {field: DestructibleConfig.hits, full: "3", width: 12, height: 1.5, offset: [0, -14], hide_when_full: true}
    Sprite: {sheet: props.png, width: 16, frame: 3, offset: [0, -3]}
    $children:
      barrel: {$being: turret_barrel}

  turret_barrel:
    Position: {}
    Orientation: {}
    Attached: {y: -3}
    Sprite: {sheet: barrel.png, offset: [3, 0], facing: turn, layer: 1}

  # Loading and firing add up to a shot every 2 s.
  turret_watch:
    $prototype: state
    StateLinks: {links: [{to: turret_load, when: foe_visible == 1}]}
  turret_load:
    $prototype: state
    StateGroup: {min_time: 0.5}
    StateLinks: {links: [{to: turret_fire}]}
    Sprite: {tint: [1, 0.6, 0.5]}
  turret_fire:
    $prototype: turret_watch
    StateGroup: {min_time: 1.5}
    StateLinks: {links: {$append: [{to: turret_watch}]}}
    SpawnOnEnter: {beings: [cannonball], attached: false}
