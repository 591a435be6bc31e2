beings:
  crate: {Position: {}, Sprite: {width: 16, tint: [0.7, 0.5, 0.3]}}
  lamp: {Position: {}, Sprite: {width: 12, shape: circle, tint: [1, 0.9, 0.4]}}
