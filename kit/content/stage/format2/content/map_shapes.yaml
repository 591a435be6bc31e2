aspects:
  # What was drawn in Tiled for this entity, which lies round its Position.
  MapShape:
    kind: rectangle | ellipse | capsule | polygon | polyline | point | text = rectangle
    width: {type: number, default: 0, min: 0, doc: Before it was turned}
    height: {type: number, default: 0, min: 0}
    rotation: {type: number, default: 0, doc: "Degrees, clockwise"}
