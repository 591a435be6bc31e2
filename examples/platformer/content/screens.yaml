# What is drawn over the rooms, and what is counted through them.
resources:
  Journey:
    coins: integer
    coins_seen: {type: integer, doc: In the rooms so far}
    tumbles: integer
    seconds: number
    is_over: flag

events:
  RoomLeft: {to: text}
  HomeReached: {}

beings:
  words: {Position: {}, Label: {size: 16, tint: "#fff8e8"}}
  purse:
    $prototype: words
    Position: {x: 22, y: 22}
    OnScreen: {}
    Sprite: {sheet: coin.json, scale: 2}
    Label: {text: "0", size: 18, align: left, offset: [16, -1]}
  room_name: {$prototype: words, Position: {y: 48}, OnScreen: {anchor: top}, Label: {size: 28}}
  veil:
    Position: {}
    OnScreen: {anchor: centre, layer: 1}
    Sprite: {width: 640, height: 384, tint: "#1a1226"}
  ending:
    $prototype: words
    Position: {y: 76}
    OnScreen: {anchor: top}
    Sprite: {width: 460, height: 116, corner: 10, tint: "#1a1226", opacity: 0.75}
    $children:
      heading: {$being: words, Position: {y: 46}, Label: {text: Home at last!, size: 32, tint: "#ffd866"}}
      prompt: {$being: words, Position: {y: 114}, Label: {text: Jump to set out again, size: 12, tint: "#b9bfd0"}}
    Label: {offset: [0, 8]}

patches:
  menu_style: {MenuStyle: {pick_sound: chime, move_sound: step}}
