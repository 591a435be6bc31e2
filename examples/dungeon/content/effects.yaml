# What is here for a moment: blows, shots and debris.
beings:
  effect:
    $abstract: true
    $concepts: [Effect]
    Position: {}
    Script: {use: noisy.lua}

  puff:
    $prototype: effect
    Lifespan: {seconds: 0.3}
    Noise: {sound: poof}
    Sprite:
      sheet: puff.png
      width: 24
      offset: [0, -4]
      layer: 1
      animation: burst
      animations: [{name: burst, frames: [0, 1, 2, 3], rate: 14, loop: false}]
  shards: {$prototype: puff, Sprite: {sheet: shards.png}, Noise: {sound: smash}}
  sparks: {$prototype: puff, Sprite: {sheet: sparks.png}, Noise: {sound: thump}}
  glance: {$prototype: sparks, Sprite: {tint: "#99ccff"}, Noise: {sound: clang}}
  dust: {$prototype: puff, Sprite: {scale: 0.6, opacity: 0.5, offset: [0, 2], layer: -1}, Noise: {sound: tumble}}

  sword_swing:
    $prototype: effect
    $concepts: [Striker]
    Lifespan: {seconds: 0.2}
    Orientation: {}
    Attached: {y: -2, ahead: 11}
    StrikeDef: {damage: 10, range: 11, knockback: 190}
    Noise: {sound: swish}
    Sprite:
      sheet: slash.png
      width: 40
      facing: turn
      layer: 1
      animation: cut
      animations: [{name: cut, frames: [0, 1, 2, 3], rate: 20, loop: false}]
  club_swing:
    $prototype: sword_swing
    Attached: {ahead: 9}
    StrikeDef: {damage: 6, range: 8, knockback: 160}
    Sprite: {scale: 0.75, tint: "#ff9966"}
  shield_charge:
    $prototype: club_swing
    Lifespan: {seconds: 0.55}
    Attached: {ahead: 6}
    StrikeDef: {damage: 12, knockback: 260, interval: 1}
    Noise: {sound: boom}
    Sprite: {animations: [{name: cut, frames: [2, 3], rate: 16}]}

  arrow:
    $prototype: effect
    $concepts: [Striker]
    Lifespan: {seconds: 3}
    Velocity: {}
    Orientation: {}
    Attached: {ahead: 6}
    Projectile: {speed: 130}
    StrikeDef: {damage: 6, range: 2, knockback: 110}
    Noise: {sound: twang}
    Sprite: {sheet: arrow.png, facing: turn, layer: 1}
  cannonball:
    $prototype: arrow
    Lifespan: {seconds: 6}
    Attached: {y: -2, ahead: 10}
    Projectile: {speed: 60}
    StrikeDef: {damage: 12, range: 3, knockback: 200}
    Noise: {sound: boom}
    Sprite: {sheet: bolt.png, width: 16, animation: burn, animations: [{name: burn, frames: [0, 1], rate: 12}]}
