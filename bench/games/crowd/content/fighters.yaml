# Two sides that wander, chase, collide and strike. Nobody dies, so a crowd keeps its size.
beings:
  roaming:
    $concepts: [State]
    StateLinks: {links: [{to: chasing, when: foe_distance < 24}]}
    Wander: {}
  chasing:
    $concepts: [State]
    StateLinks: {links: [{to: roaming, when: foe_distance > 32 or state_time > 1}]}
    Seek: {}

  red:
    $concepts: [Mobile, Combatant, Striker, Vulnerable, Knockable, Agent]
    Side: {name: red}
    Brain: {state: roaming}
    Awareness: {range: 48}
    Collider: {shape: circle, radius: 5}
    HealthPool: {max: 100000}
    StrikeDef: {range: 10}
  blue: {$prototype: red, Side: {name: blue}}
