# A new creep or tower is a few lines here. The shop lists whatever claims Tower.
beings:
  beetle:
    $concepts: [Creep]
    Health: {max: 10}
    March: {speed: 50, bounty: 4}
    Sprite: {shape: circle, width: 16, tint: [0.55, 0.2, 0.25], layer: 2}
    Meter: {field: Health.current, width: 18, height: 3, offset: [0, -15], hide_when_full: true}
  cricket:
    $prototype: beetle
    Health: {max: 7}
    March: {speed: {$scale: 2}}
    Sprite: {width: 12, tint: [0.85, 0.4, 0.1]}
  stag:
    $prototype: beetle
    Health: {max: 70}
    March: {speed: 34, bounty: 15}
    Sprite: {width: 24, tint: [0.25, 0.15, 0.35]}
    Meter: {width: 26, offset: [0, -19]}

  dart:
    $concepts: [Shot]
    Homing: {speed: 320, damage: 2}
    Sprite: {shape: circle, width: 5, tint: [1, 0.97, 0.8], layer: 3}
  boulder:
    $prototype: dart
    Homing: {speed: 190, damage: 12}
    Sprite: {width: 10, tint: [0.2, 0.2, 0.24]}

  roof:
    Position: {}
    Sprite: {shape: circle, width: 14, tint: [0.25, 0.45, 0.8], layer: 2, visible: false}
    Script: {use: roof.lua}
  archer:
    $concepts: [Tower]
    Gun: {range: 80, reload: 0.45, shot: dart}
    Price: {gold: 20}
    Sprite: {width: 26, corner: 6, tint: [0.85, 0.83, 0.76], layer: 1}
    $children: {roof: {$being: roof}}
  catapult:
    $prototype: archer
    Gun: {range: 120, reload: 1.5, shot: boulder}
    Price: {gold: 45}
    $children: {roof: {Sprite: {shape: box, rotation: 45, tint: [0.75, 0.3, 0.2]}}}

  plot:
    Position: {}
    Sprite: {width: 32, corner: 4, outline: 2, layer: 4}
  reach:
    Position: {}
    Sprite: {shape: circle, opacity: 0.12, layer: 4}
  caption:
    Position: {}
    OnScreen: {anchor: top}
    Label: {size: 15}
