# What is drawn over the world. scripts/game.lua shows and hides it.
beings:
  words: {Position: {}, Label: {size: 14, tint: "#f5eddb"}}
  heading: {$prototype: words, Label: {size: 40, tint: "#ffd161"}}
  hint: {$prototype: words, Label: {size: 11, tint: "#bdbddb"}}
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
  notice: {$prototype: words, Position: {y: 44}, OnScreen: {anchor: top, layer: 3}}

  veil:
    Position: {}
    OnScreen: {anchor: centre, layer: 2, visible: false}
    Sprite: {width: 640, height: 384, tint: "#0a0517", opacity: 0.7}

  title_screen:
    $prototype: veil
    OnScreen: {visible: true}
    Sprite: {opacity: 0.3}
    $children:
      name: {$being: heading, Position: {y: -100}, Label: {text: The Stolen Lantern}}
      keys:
        $being: hint
        Position: {y: 152}
        Label: {text: "Arrows  walk   ·   Space  swing   ·   Shift  roll   ·   E  talk   ·   Esc  pause"}

  title_menu: {$prototype: menu_style, MenuStyle: {place: [0.5, 0.72], opacity: 0.85, veil: 0}}

  win_screen:
    $prototype: [veil, heading]
    Label: {text: The lantern is lit!, offset: [0, -48]}
    $children:
      prompt: {$being: hint, Position: {y: 72}, Label: {text: "Space  play again   ·   Esc  title"}}
  loss_screen:
    $prototype: win_screen
    Label: {text: The dark has won, tint: "#e6525c"}

patches:
  stage_style: {StageStyle: {dialogue_size: 13}}
  menu_style: {MenuStyle: {accent: [1, 0.82, 0.38], veil: 0.55, move_sound: blip, pick_sound: chink}}
