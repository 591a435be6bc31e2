# Where things are, and what they touch. Units are pixels and seconds, and y points down.
aspects:
  Position:
    x: number = 0
    y: number = 0

  Collider:
    shape: box | circle = box
    width: {type: number, default: 16, min: 0, doc: Of a box}
    height: {type: number, default: 16, min: 0, doc: Of a box}
    radius: {type: number, default: 8, min: 0, doc: Of a circle}
    offset: {type: vector2, default: [0, 0], doc: From Position to its centre}
    solid: {type: flag, default: true, doc: "False makes a trigger, which stops nothing and is not stopped"}

  Path:
    points: {type: list, of: vector2, doc: In the world's units}

signals:
  Touch: {target: entity, other: entity}
  # Publish it with a change of Position, and the target is never drawn on its way there.
  Teleported: {target: entity}
