# What all that walks and fights has in common.
beings:
  body:
    $abstract: true
    $concepts: [Mobile, Combatant, Vulnerable, Knockable]
    Collider: {width: 10, height: 8}
    SpaceClaim: {radius: 5}
    Sprite: {width: 16, offset: [0, -4], animation: idle}

  monster:
    $abstract: true
    $prototype: body
    $concepts: [Breakable]
    Side: {name: monsters}
    Awareness: {range: 180}
    OnDestroy: {effect: puff}
    Loot: {drops: [{being: coin, chance: 0.7}]}
    Meter: {field: HealthPool.current, width: 12, height: 1.5, offset: [0, -14], hide_when_full: true}

  state: {$abstract: true, $concepts: [State]}

  # Its tier interrupts whatever the agent was in the middle of.
  reeling: {$abstract: true, $prototype: state, StateGroup: {tier: 1}, Sprite: {flash: 0.5}}
