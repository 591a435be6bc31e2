# What a runner is made of. Units are pixels and seconds, and y points down.
aspects:
  # Three slots, which run in this order.
  Input: {use: ref Behaviour}
  Physics: {use: ref Behaviour}
  Graphics: {use: ref Behaviour}

  Position:
    x: number = 480
    y: {type: number, default: 440, doc: Where her feet are}
  Stride:
    pace: {type: number, default: 1, min: 0}
    edge: {type: stop | wrap | free, default: stop, doc: What she does at the sides}
    air_jumps: {type: integer, default: 0, min: 0, doc: 1 gives a double jump}
  Tint: {rgba: {type: vector4, default: [1, 1, 1, 1], min: 0, max: 1}}
  Demo:
    other: {type: ref Behaviour, doc: The input that she is not using}
    playing: flag = false

  # The data of behaviours.
  Haunt:
    heading: left | right = right
    jump_rate: {type: number, default: 0.5, min: 0, doc: Tries in a second}
  Follow:
    leader: entity
    gap: {type: number, default: 70, min: 0, doc: She rests when she is this near}
  Forces: {run_speed: number, jump_speed: number, gravity: number}
  Gait:
    frames: {type: integer, min: 1, doc: In one whole stride}
    frame_rate: {type: number, min: 0, doc: Frames in a second at a pace of 1}

components:
  Intent:
    run: {type: number, doc: From -1 to 1}
    jump: flag
  Motion:
    speed_x: number
    speed_y: number
    airborne: flag
    air_jumps_used: integer
    jumped: {type: flag, doc: In her last tick}
    wrapped: {type: flag, doc: In her last tick}
  Pose:
    stance: standing | jumping | running
    frame: {type: integer, doc: Of the stride}
    phase: {type: number, doc: The same with its fraction}
    faces_left: flag

resources:
  Track:
    width: number = 960
    ground: number = 440
    stop_short: number = 40
    wrap_beyond: number = 120

signals:
  Landed: {target: entity, x: number, y: number, speed: number}

concepts:
  Runner: [Input, Physics, Graphics, Position, Stride, Tint, Intent, Motion, Pose]
