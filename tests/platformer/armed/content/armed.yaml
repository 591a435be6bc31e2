patches:
  hero:
    $concepts: [Combatant, Knockable]
    Side: {name: heroes}
    Collector: {}
beings:
  heart: {Position: {}, Collider: {solid: false}, Pickup: {heals: 2}}
  brute: {$prototype: walker, $concepts: [Striker], Side: {name: brutes}, StrikeDef: {damage: 3, interval: 5}}
