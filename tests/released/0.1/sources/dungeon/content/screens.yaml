# What is drawn over the world. scripts/game.lua shows and hides it.
beings:
  words: {Position: {}, Label: {size: 14, tint: [0.96, 0.93, 0.86]}}
  heading: {$prototype: words, Label: {size: 40, tint: [1, 0.82, 0.38]}}
  hint: {$prototype: words, Label: {size: 11, tint: [0.74, 0.74, 0.86]}}
  heart_icon:
    $concepts: [Icon]
    Sprite: {sheet: heart.png, width: 9, scale: 2, animations: [{name: empty, frames: [1]}]}

  gloom: {Position: {}, OnScreen: {anchor: centre}, Sprite: {sheet: gloom.png, scale: 2}}

  hearts:
    Position: {x: 10, y: 16}
    OnScreen: {layer: 1}
    Meter: {field: HealthPool.current, icon: heart_icon, per_icon: 12, align: left}
  purse:
    $prototype: words
    Position: {x: -20, y: 16}
    OnScreen: {anchor: top_right, layer: 1}
    Sprite: {sheet: coin.png, width: 16, scale: 2}
    Label: {text: "0", align: right, offset: [-14, -1]}
  room_name: {$prototype: hint, Position: {y: -16}, OnScreen: {anchor: bottom, layer: 1}}

  veil:
    Position: {}
    OnScreen: {anchor: centre, layer: 2, visible: false}
    Sprite: {width: 640, height: 384, tint: [0.04, 0.02, 0.09], opacity: 0.7}

  title_screen:
    $prototype: veil
    OnScreen: {visible: true}
    Sprite: {opacity: 0.3}
    $children:
      name: {$being: heading, Position: {y: -80}, Label: {text: The Stolen Lantern}}
      prompt: {$being: words, Position: {y: 96}, Label: {text: Press Space to begin}}
      keys:
        $being: hint
        Position: {y: 124}
        Label: {text: "Arrows  walk   ·   Space  swing   ·   Shift  roll   ·   E  talk   ·   Esc  pause"}

  pause_screen:
    $prototype: [veil, heading]
    Label: {text: Paused, offset: [0, -72]}
  pause_choice: {$prototype: words, Label: {size: 18}}

  win_screen:
    $prototype: [veil, heading]
    Label: {text: The lantern is lit!, offset: [0, -48]}
    $children:
      prompt: {$being: hint, Position: {y: 72}, Label: {text: Press Space to play again}}
  loss_screen:
    $prototype: win_screen
    Label: {text: The dark has won, tint: [0.9, 0.32, 0.36]}

patches:
  stage_style: {StageStyle: {dialogue_size: 13}}
