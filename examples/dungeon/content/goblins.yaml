beings:
  goblin:
    $abstract: true
    $concepts: [Mobile, Combatant, Visual]
    Side: {name: monsters}
    Wander: {}
    Silhouette: {palette: [0.4, 0.7, 0.3]}
  grunt: {$prototype: goblin, HealthPool: {max: 30}}
  archer: {$prototype: grunt, HealthPool: {max: 20}}
  captain: {$prototype: grunt, HealthPool: {max: 45}}
