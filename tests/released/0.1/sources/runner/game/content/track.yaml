# The cast, in the order in which they spawn and are drawn.
scenes:
  track:
    red:
      $being: ghost
      Position: {x: 150}
      Haunt: {heading: right}
      Stride: {pace: 0.8}
      Tint: {rgba: [1, 0.4, 0.38, 1]}
    green:
      $being: ghost
      Position: {x: 700}
      Haunt: {heading: left}
      Stride: {pace: 1.25}
      Tint: {rgba: [0.45, 0.95, 0.5, 1]}
    blue:
      $being: ghost
      Position: {x: 420}
      Haunt: {heading: left}
      Stride: {pace: 0.6}
      Tint: {rgba: [0.45, 0.62, 1, 1]}
    shadow:
      $being: shadow
      Position: {x: 300}
      Follow: {leader: player}
    player:
      $being: player
      Demo: {other: following}
      Follow: {leader: red}
