# What a Body meets. These act on an entity with a Collider, and on each tile whose class is a being that has them.
aspects:
  # It is ground. As it moves, by whatever means, it carries and pushes.
  Platform:
    one_way: {type: flag, default: false, doc: It stops only what comes from above}
    tracked: {type: flag, default: false, doc: "Set it to false with a change of Position, and nothing is swept along"}
    last: {type: vector2, default: [0, 0], doc: Where it was in the step before}

  # Cuts off the top of its box, along a line between two heights. Each is a fraction of the box's own.
  Slope:
    left: {type: number, default: 0, min: 0, max: 1}
    right: {type: number, default: 1, min: 0, max: 1}

  # It stops nothing, but its top is a one-way platform.
  Ladder: {}

  Hazard:
    damage: {type: number, default: 1, min: 0}
    interval: {type: number, default: 0.5, min: 0, doc: The seconds before a hazard harms the same body again}

  # Terrain that was drawn in Tiled as no upright box has this shape in place of its Collider's.
  MapOutline:
    corners: {type: list, of: vector2, doc: "Of its convex pieces, one piece after another"}
    counts: {type: list, of: integer, doc: "How many each piece has, from 2 to 8"}
    offset: {type: vector2, default: [0, 0], doc: From Position to where they are measured from}

  # Goes along a Path and back, through anything.
  Shuttle:
    path: {type: entity, doc: Whose Path; by default its own}
    speed: {type: number, default: 40, min: 0}
    wait: {type: number, default: 0, min: 0, doc: The seconds for which it rests at each end}
    loop: {type: flag, default: false, doc: From the last point it goes on to the first}
    next: {type: integer, default: 0, min: 0, doc: "The point that it makes for, from 0"}
    returning: flag = false
    waiting: {type: number, default: 0, min: 0, doc: The seconds of rest that are left}

signals:
  # The target is against a hazard of that being, as it is in each such step. The source is none for a tile.
  HazardTouch: {target: entity, source: entity, being: ref = none, damage: number, interval: number}
  # That touch counted.
  Harmed: {target: entity, source: entity, being: ref = none, damage: number}
  # The source, a platform, squeezed the target against something.
  Crushed: {target: entity, source: entity}

concepts:
  MovingPlatform: [Position, Collider, Platform, Shuttle]

# Classes for tiles and for a map's objects.
beings:
  one_way: {Position: {}, Collider: {}, Platform: {one_way: true}}
  ladder: {Position: {}, Collider: {solid: false}, Ladder: {}}
  hazard: {Position: {}, Collider: {solid: false}, Hazard: {}}
  slope_up: {Position: {}, Collider: {}, Slope: {left: 0, right: 1}}
  slope_down: {Position: {}, Collider: {}, Slope: {left: 1, right: 0}}
