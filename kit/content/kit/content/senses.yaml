# What an agent can know, for the gates and scores of its states.
aspects:
  # Measures the nearest living foe in range.
  Awareness:
    range: {type: number, default: 160, min: 0}
    foe: entity
    distance: {type: number, default: 1000000, doc: A million while there is no foe}
    visible: {type: flag, default: false, doc: No wall is in between}

  # Makes a Sensor read 1 or 0 for an action of the player who controls the agent, or else of the first.
  ActionProbe:
    action: text
    when: pressed | held | released = pressed

  # Makes a Sensor read a figure that no one field holds.
  Gauge:
    of: health | speed | stick

beings:
  foe_distance: {$concepts: [Sensor], Probe: {field: Awareness.distance}}
  foe_visible: {$concepts: [Sensor], Probe: {field: Awareness.visible}}
  stagger_time: {$concepts: [Sensor], Probe: {field: StaggerTimer.seconds}}
  health_fraction: {$concepts: [Sensor], Gauge: {of: health}}
  own_speed: {$concepts: [Sensor], Gauge: {of: speed}}
  stick_tilt: {$concepts: [Sensor], Gauge: {of: stick}}
