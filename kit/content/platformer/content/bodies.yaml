# What falls, runs, jumps and climbs. Units are pixels and seconds, and y points down.
aspects:
  # Its velocity. A script may write it, as a spring does.
  Motion:
    x: number = 0
    y: number = 0
    facing: {type: integer, default: 1, min: -1, max: 1, doc: -1 is left and 1 is right}

  Gravity:
    acceleration: {type: number, default: 1000, min: 0}
    top_speed: {type: number, default: 360, min: 0, doc: Of falling}

  Run:
    speed: {type: number, default: 100, min: 0}
    acceleration: {type: number, default: 1000, min: 0}
    friction: {type: number, default: 1400, min: 0, doc: The speed lost in each second in which it does not run}
    air_acceleration: {type: number, default: 700, min: 0}
    air_friction: {type: number, default: 300, min: 0}

  Feet:
    slope: {type: number, default: 1.25, min: 0, max: 8, doc: "The steepest ground, as its rise for each pixel across"}
    step: {type: number, default: 2, min: 0, doc: The highest edge that it walks over}

  Jump:
    height: {type: number, default: 52, min: 0, doc: With the button held}
    time: {type: number, default: 0.35, min: 0.001, doc: The seconds that it takes to get there}
    cut: {type: number, default: 0.45, min: 0, max: 1, doc: The part of its upward speed that an early release leaves}
    grace: {type: number, default: 0.1, min: 0, doc: The seconds after a ledge in which it can still jump}
    buffer: {type: number, default: 0.1, min: 0, doc: The seconds for which a press waits for a chance to jump}
    air_jumps: {type: integer, default: 0, min: 0, doc: How many more it has before it must land}

  WallSlide:
    speed: {type: number, default: 50, min: 0, doc: The most at which it falls while it presses against a wall}

  WallJump:
    push: {type: number, default: 120, min: 0, doc: The speed at which it leaves the wall}
    lock: {type: number, default: 0.15, min: 0, doc: The seconds before it can steer again}

  Climb:
    speed: {type: number, default: 60, min: 0}

components:
  # What it wants to do in this step. Steering writes it, and so may a script.
  Moves:
    x: {type: number, doc: From -1 to 1}
    y: {type: number, doc: "From -1 to 1: up a ladder, or down"}
    jump: {type: flag, doc: A press}
    hold: {type: flag, doc: The jump goes on while this does}

  # What law remembers from one step to the next.
  Stance:
    jumping: {type: flag, doc: On the way up}
    cut: {type: flag, doc: That jump was released}
    climbing: flag
    sliding: {type: flag, doc: Down a wall}
    airborne: flag
    air_jumps: {type: integer, doc: That it has used}
    grace: {type: number, doc: The seconds that are left of each}
    buffer: number
    lock: number
    immunity: {type: number, doc: To hazards}

  # How far law would have it go in this step.
  Stride:
    x: number
    y: number
    drops: {type: flag, doc: Through one-way platforms}
    climbs: {type: flag, doc: Through those that a ladder passes}

  # Measured: what it met in the last step, and what is round it now.
  Surroundings:
    ground: flag
    floor: {type: entity, doc: What it stands on; none for a tile}
    one_way: {type: flag, doc: It could drop through that}
    ceiling: {type: flag, doc: One stopped it}
    blocked: {type: flag, doc: A wall stopped it}
    wall: {type: integer, doc: "-1 for a wall just to its left, 1 for one to its right, and otherwise 0"}
    wall_ahead: flag
    ledge_ahead: flag
    ladder: {type: flag, doc: Its middle is over one}
    ladder_below: {type: flag, doc: One goes on under its feet}
    ladder_offset: {type: number, doc: How far across it must go to be squarely on that}

signals:
  Jumped: {target: entity, from: ground | air | wall | ladder}
  Landed: {target: entity, speed: number}
  BumpedHead: {target: entity, speed: number}

concepts:
  Body: [Position, Collider, Motion, Gravity, Run, Feet, Moves, Stance, Stride, Surroundings]
