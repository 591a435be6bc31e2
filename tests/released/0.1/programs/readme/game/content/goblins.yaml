beings:
  grunt: {$concepts: [Mobile, Combatant], HealthPool: {max: 30}, Wander: {}}
  captain: {$prototype: grunt, HealthPool: {max: {$scale: 1.5}}}
patches:
  grunt: {MovementProfile: {speed: 70}}
