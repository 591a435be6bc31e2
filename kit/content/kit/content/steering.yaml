# What gives a Mobile its Intent. A being may carry these, or a state may grant them. Of several, the last here wins.
aspects:
  Wander:
    pace: {type: number, default: 0.5, min: 0, max: 1}
    interval: {type: number, default: 1.5, min: 0, doc: About how many seconds it keeps to one choice}
    rest: {type: number, default: 0.3, min: 0, max: 1, doc: The chance that it chooses to stand}
    heading: {type: vector2, default: [0, 0], doc: Its present choice}
    seconds: {type: number, default: 0, doc: Until its next choice}

  FollowPath:
    path: {type: entity, doc: Whose Path; by default its own}
    pace: {type: number, default: 1, min: 0, max: 1}
    loop: flag = false
    next: {type: integer, default: 0, min: 0, doc: "The point that it makes for, from 0"}

  Seek:
    target: {type: entity, doc: By default the foe of its Awareness}
    pace: {type: number, default: 1, min: 0, max: 1}
    gap: {type: number, default: 0, min: 0, doc: It stops this far away}

  Flee:
    target: {type: entity, doc: By default the foe of its Awareness}
    pace: {type: number, default: 1, min: 0, max: 1}

  # Goes where a player's axes move_x and move_y point.
  Controlled:
    player: {type: integer, default: 1, min: 1, max: 8}
    pace: {type: number, default: 1, min: 0, max: 1, doc: 0 roots it to the spot}

  # Goes straight on, the way it faces.
  Dash: {}

  # Faces the foe of its Awareness, wherever it goes.
  FaceFoe: {}

signals:
  # The target reached the last point of its path.
  Arrived: {target: entity}
