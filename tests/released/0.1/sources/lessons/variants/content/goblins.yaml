aspects:
  Health: {max: integer}
  Legs: {speed: number}

concepts:
  Monster: [Health, Legs]

beings:
  grunt: {$concepts: [Monster], Health: {max: 30}, Legs: {speed: 40}}
  archer: {$prototype: grunt, Health: {max: 20}}
  scout: {$prototype: archer, Legs: {speed: 70}}
  # It is never spawned. It changes whatever it is mixed into.
  veteran: {$abstract: true, Health: {max: {$scale: 1.5}}}
  captain: {$prototype: [grunt, veteran]}
