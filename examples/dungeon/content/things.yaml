# Furniture, and what can be picked up.
aspects:
  Prize:
    sound: ref Audible
    coins: integer = 0
    vigour: {type: number, default: 0, doc: Added to the most health that its taker can have}
    wins: flag = false

  Lever:
    door: entity
    thrown: flag = false

  Door:
    visitor: {type: ref, doc: Who comes through when it opens}

  Room: {name: text}

concepts:
  Treasure: [Position, Pickup, Prize]

events:
  LeverThrown: {door: entity}
  GameOver: {won: flag}

beings:
  treasure: {$abstract: true, $concepts: [Treasure], Collider: {shape: circle, radius: 6, solid: false}}
  coin:
    $prototype: treasure
    Prize: {sound: chink, coins: 1}
    Sprite: {sheet: coin.png, width: 16, animation: spin, animations: [{name: spin, frames: [0, 1, 2, 3]}]}
  heart:
    $prototype: treasure
    Pickup: {heals: 12}
    Prize: {sound: mend}
    Sprite: {sheet: heart.png, width: 9}
  golden_heart:
    $prototype: heart
    Prize: {vigour: 12}
    Sprite: {frame: 2}
    $children: {glow: {$being: glow, Sprite: {scale: 0.5}}}
  lantern:
    $prototype: treasure
    Prize: {sound: fanfare, wins: true}
    Sprite: {sheet: lantern.png, width: 16, animation: shine, animations: [{name: shine, frames: [0, 1], rate: 5}]}
    $children: {glow: {$being: glow}}

  pot:
    $concepts: [Breakable]
    Position: {}
    Collider: {width: 10, height: 8}
    OnDestroy: {effect: shards}
    Loot: {drops: [{being: coin}]}
    Sprite: {sheet: props.png, width: 16, offset: [0, -3]}
  healing_pot: {$prototype: pot, Loot: {drops: [{being: heart}]}}

  # It is on the monsters' side, so that only the hero's blows throw it.
  lever:
    $concepts: [Vulnerable]
    Position: {}
    Collider: {width: 8, height: 6}
    Side: {name: monsters}
    Lever: {}
    Script: {use: lever.lua}
    Sprite: {sheet: props.png, width: 16, frame: 1, offset: [0, -3]}

  door:
    Position: {}
    Collider: {width: 32, height: 12}
    Door: {visitor: grunt}
    Script: {use: door.lua}
    Sprite:
      sheet: door.png
      width: 32
      height: 24
      offset: [0, -6]
      animations: [{name: open, frames: [0, 1, 2, 3, 4, 5], rate: 5, loop: false}]

  keeper:
    Position: {}
    Collider: {width: 10, height: 8}
    Script: {use: talker.lua}
    Sprite:
      sheet: keeper.png
      width: 16
      offset: [0, -4]
      animation: idle
      animations: [{name: idle, frames: [0, 1], rate: 1.5}]
    Label: {text: E, size: 6, tint: "#ffd966", offset: [0, -18], opacity: 0}
    Dialogue:
      name: Bénézet, the lamp keeper
      lines:
        - {tag: theft, text: The goblin captain stole my lantern. Will you fetch it back?, seconds: 5}
        - {tag: lever, text: Go east. A lever raises the gate there. Mind what is waiting behind it., seconds: 5}
        - {tag: shield, text: "No blade gets past his shield. Dodge his charge, and strike while he pants.", seconds: 6}
        - {tag: ghosts, text: "Don't touch the ghosts. They are terribly shy, and terribly cold.", seconds: 5}

  glow:
    Position: {}
    Attached: {}
    Sprite:
      sheet: glow.png
      width: 96
      layer: 2
      animation: flicker
      animations: [{name: flicker, frames: [0, 1, 2, 0, 2, 1, 2], rate: 7}]
  torch:
    Position: {}
    Sprite: {sheet: torch.png, width: 16, animation: burn, animations: [{name: burn, frames: [0, 1, 2]}]}
    $children: {glow: {$being: glow, Attached: {y: 4}}}
  campfire: {$prototype: torch, Collider: {width: 10, height: 6}, Sprite: {sheet: campfire.png, offset: [0, -4]}}

  room:
    Position: {}
    Collider: {width: 308, height: 182, offset: [0, -8], solid: false}
    Trigger: {side: heroes}
    Room: {name: ""}
