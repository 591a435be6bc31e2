# Quicker, frailer goblins. A patch reaches each variant that does not set the field itself.
patches:
  goblin: {MovementProfile: {speed: {$scale: 1.25}}}
  grunt: {HealthPool: {max: 20}}
  archer: {HealthPool: {max: 10}}
  club_swing: {StrikeDef: {damage: {$add: 3}}}
