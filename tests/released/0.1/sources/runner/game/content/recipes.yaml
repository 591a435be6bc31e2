# Every pair of an input and an edge rule. None of them needs a line of C.
beings:
  runner:
    $abstract: true
    $concepts: [Runner]
    Physics: {use: running}
    Graphics: {use: posing}

  player: {$prototype: runner, Input: {use: keyboard}}
  wrapping_player: {$prototype: player, Stride: {edge: wrap}}
  free_player: {$prototype: player, Stride: {edge: free}}

  ghost: {$prototype: runner, Input: {use: haunting}, Stride: {edge: wrap}}
  stopping_ghost: {$prototype: ghost, Stride: {edge: stop}}
  free_ghost: {$prototype: ghost, Stride: {edge: free}}

  shadow: {$prototype: runner, Input: {use: following}, Stride: {edge: free}, Tint: {rgba: [0.1, 0.1, 0.2, 0.55]}}
  stopping_shadow: {$prototype: shadow, Stride: {edge: stop}}
  wrapping_shadow: {$prototype: shadow, Stride: {edge: wrap}}

  leaping_ghost: {$prototype: ghost, Stride: {air_jumps: 1}}
