# What gives a Body its Moves. A being may carry these, or a state may grant them. Of several, the last here wins.
aspects:
  # Walks the way it faces, and turns back.
  Patrol:
    pace: {type: number, default: 1, min: 0, max: 1}
    turns_at_walls: flag = true
    turns_at_ledges: flag = true

  Walk:
    pace: {type: number, default: 1, min: -1, max: 1, doc: Below 0 is to the left}

  # Jumps to its full height whenever it stands.
  Hop: {}

  # Obeys a player's axes move_x and move_y, and the action jump.
  PlayerInput:
    player: {type: integer, default: 1, min: 1, max: 8}

# What an agent can know, for the gates and scores of its states. Those of a flag read 1 or 0.
beings:
  on_ground: {$concepts: [Sensor], Probe: {field: Surroundings.ground}}
  wall_ahead: {$concepts: [Sensor], Probe: {field: Surroundings.wall_ahead}}
  ledge_ahead: {$concepts: [Sensor], Probe: {field: Surroundings.ledge_ahead}}
  at_ladder: {$concepts: [Sensor], Probe: {field: Surroundings.ladder}}
  is_climbing: {$concepts: [Sensor], Probe: {field: Stance.climbing}}
  is_sliding: {$concepts: [Sensor], Probe: {field: Stance.sliding}}
  speed_x: {$concepts: [Sensor], Probe: {field: Motion.x}}
  speed_y: {$concepts: [Sensor], Probe: {field: Motion.y}}
  facing_x: {$concepts: [Sensor], Probe: {field: Motion.facing}}
