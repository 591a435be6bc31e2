beings:
  hero:
    $concepts: [Body]
    Collider: {width: 10, height: 14}
    Jump: {}
    Climb: {}
    PlayerInput: {}
  walker:
    $concepts: [Body]
    Collider: {width: 12, height: 12}
    Patrol: {pace: 0.5}
  lift:
    $concepts: [MovingPlatform]
    Collider: {width: 48, height: 8}
    Path: {}
  low_rise: {Slope: {left: 0, right: 0.5}}
  high_rise: {$prototype: low_rise, Slope: {left: 0.5, right: 1}}
