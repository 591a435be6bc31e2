# Nothing here has a Velocity unless it must move, so it stays where it is put.
beings:
  post:
    $concepts: [Combatant]
    Position: {}
    HealthPool: {max: 1000000}
    Collider: {shape: circle, radius: 5, solid: false}
    Side: {name: a}
  rival: {$prototype: post, Side: {name: b}}
  bomb: {$concepts: [Striker], Position: {}, StrikeDef: {range: 100}}
  arrow: {$prototype: bomb, Velocity: {}, Orientation: {}, Projectile: {speed: 1200000}, StrikeDef: {range: 1}}
  lance: {$prototype: arrow, Projectile: {pierces: true}}
  hound: {$concepts: [Mobile], Side: {name: b}, Awareness: {range: 9000}, Seek: {}}
