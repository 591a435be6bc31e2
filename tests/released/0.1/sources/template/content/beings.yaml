# yaml-language-server: $schema=../editor/content.schema.json

# An aspect is a shape of plain data. Position, Sprite, Collider and Label come with the `stage` package.
aspects:
  Walker:
    speed: {type: number, min: 0, doc: Pixels a second}
  Worth:
    points: {type: integer, min: 1, doc: What picking it up adds to the score}

resources:
  Score: {points: integer}

# A concept is a role. A being that claims it has every aspect that it lists.
concepts:
  Treasure: [Position, Worth]

beings:
  hero:
    Position: {}
    Walker: {speed: 140}
    Sprite: {width: 20, corner: 5, tint: [0.35, 0.65, 1], layer: 1}
    Collider: {width: 20, height: 20}
    Script: {use: hero.lua}

  coin:
    $concepts: [Treasure]
    Worth: {points: 1}
    Sprite: {shape: circle, width: 12, tint: [1, 0.82, 0.25]}
    Collider: {shape: circle, radius: 6, solid: false}

  # A variant writes only what differs from its prototype.
  ruby:
    $prototype: coin
    Worth: {points: {$scale: 5}}
    Sprite: {shape: box, rotation: 45, tint: [1, 0.3, 0.4]}

  lawn:
    Position: {x: 320, y: 180}
    Sprite: {width: 640, height: 360, tint: [0.16, 0.32, 0.22], layer: -1}
    CameraFocus: {}

  caption:
    Position: {y: 20}
    OnScreen: {anchor: top}
    Label: {text: Pick up the treasure. Walk with the arrow keys., size: 16}
