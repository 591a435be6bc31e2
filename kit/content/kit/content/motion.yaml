# How bodies move. Units are pixels and seconds, and y points down.
aspects:
  Velocity:
    x: number = 0
    y: number = 0

  MovementProfile:
    speed: {type: number, default: 60, min: 0, doc: The most that it reaches by itself}
    acceleration: {type: number, default: 600, min: 0}
    friction: {type: number, default: 600, min: 0, doc: The speed lost in each second with no intent}

  # The way it faces.
  Orientation:
    x: number = 1
    y: number = 0

  DepthLayer:
    layer: {type: integer, default: 0, doc: A higher one is nearer to the viewer}

  SpaceClaim:
    radius: {type: number, default: 6, min: 0, doc: The room that it wants; 0 neither pushes nor is pushed}
    stiffness: {type: number, default: 300, min: 0, doc: Its acceleration for each pixel by which it is crowded}

  # A child with this keeps its place beside its parent, and faces the same way.
  Attached:
    x: number = 0
    y: number = 0
    ahead: {type: number, default: 0, doc: How much further it lies in the way that the parent faces}

  # Flies the way it faces, and ends at a wall, or at a solid collider that neither moves nor can be hit.
  Projectile:
    speed: {type: number, default: 120, min: 0}
    pierces: {type: flag, default: false, doc: Flies on through what it hurts}
    owner: {type: entity, doc: "Whoever loosed it, whom it never hits"}

  # What a thing looks like, for a game that has no art for it.
  Silhouette:
    kind: circle | box = circle
    palette: {type: vector3, default: [0.8, 0.8, 0.8], min: 0, max: 1, doc: "Red, green and blue"}

components:
  # Where it wants to go in this step. A length of 1 is full speed.
  Intent: {x: number, y: number}
  # Measured: how far it would have to move to have its room.
  Crowding: {x: number, y: number}
  # Measured: the next point on a seeker's way round walls.
  Waypoint:
    x: number
    y: number
    detour: {type: flag, doc: False while the way is straight}
    far: {type: flag, doc: No way was found nearby}

signals:
  # A wall stopped the target, which was going in that direction.
  Bumped: {target: entity, direction: vector2}

concepts:
  Mobile: [Position, Velocity, MovementProfile, Orientation, DepthLayer, SpaceClaim, Intent, Crowding, Waypoint]
  Visual: [Silhouette]
