beings:
  idle: {$concepts: [State], StateLinks: {links: [{to: run, when: state_time > 1 until 2 and not state_time < 0}]}}
  run: {$concepts: [State], Stats: {speed: 2}, StateGroup: {parent: idle}, Desirability: {weights: [{sensor: state_time, weight: 1}]}}
scenes:
  cave:
    $tiles: {floor: {rows: ["#.", " ."], legend: {"#": {solid: true, frame: 2}, ".": {color: "#102030"}}, cell: [8, 4]}}
    a: {$being: gem, Links: {aim: b}, Brain: {state: idle}}
    b: {$being: gem, Stats: {hp: {$add: 2}}}
    c: {$being: none}
scene_patches: {cave: {c: $remove, a: {$parent: b}}}
