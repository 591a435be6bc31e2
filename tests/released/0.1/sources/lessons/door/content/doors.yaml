aspects:
  Door: {doing: shut | opening | open | closing = shut}

beings:
  goblin: {}
  scripted_door: {Door: {}}

  # The same door with no code. Each state grants its Door.doing, and leaves when its time is up.
  door_opening:
    $concepts: [State]
    Door: {doing: opening}
    StateLinks: {links: [{to: door_open, when: state_time >= 1}]}
  door_open:
    $concepts: [State]
    Door: {doing: open}
    SpawnOnEnter: {beings: [goblin], attached: false}
    StateLinks: {links: [{to: door_closing, when: state_time >= 1.5}]}
  door_closing:
    $concepts: [State]
    Door: {doing: closing}
    StateLinks: {links: [{to: door_shut, when: state_time >= 1}]}
  door_shut: {$concepts: [State]}
  stateful_door: {$concepts: [Agent], Door: {}, Brain: {state: door_opening}}

scenes:
  hall:
    sequence: {$being: scripted_door}
    states: {$being: stateful_door}
