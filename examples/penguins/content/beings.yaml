beings:
  part: {Position: {}, Part: {}, Sprite: {shape: circle, layer: 6}}
  flipper: {$prototype: part, Sprite: {shape: box, width: 17, height: 8, corner: 4, tint: [0.1, 0.13, 0.22], layer: 5}}
  eye: {$prototype: part, Sprite: {width: 3.5, tint: [0.05, 0.06, 0.1], layer: 9}}

  # Seen from above, and facing right. Its own sprite is the scarf.
  penguin:
    Penguin: {}
    Skates: {}
    Dash: {}
    Position: {}
    Sprite: {shape: circle, width: 25, offset: [1.5, 0], tint: [0.6, 0.62, 0.68], layer: 7}
    $children:
      shadow: {$being: part, Sprite: {width: 38, tint: [0.1, 0.3, 0.5], opacity: 0.16, layer: 4}}
      left: {$being: flipper, Sprite: {offset: [-4, -14]}}
      right: {$being: flipper, Sprite: {offset: [-4, 14]}}
      body: {$being: part, Sprite: {width: 31, tint: [0.13, 0.17, 0.28]}}
      beak: {$being: part, Sprite: {shape: box, width: 11, height: 6, corner: 3, offset: [15, 0], tint: [1, 0.6, 0.15], layer: 8}}
      head: {$being: part, Sprite: {width: 17, offset: [4, 0], tint: [0.98, 0.98, 1], layer: 9}}
      left_eye: {$being: eye, Sprite: {offset: [7, -3.6], layer: 10}}
      right_eye: {$being: eye, Sprite: {offset: [7, 3.6], layer: 10}}
  rival: {$prototype: penguin, Skates: {push: 220}, Dash: {seconds: 2.2}}

  # ForPlayer gives the camera and the card to one player. Online, nobody else's screen has them.
  hero: {$prototype: penguin, ForPlayer: {}}
  plate: {Sprite: {corner: 8, tint: [0.03, 0.1, 0.19], opacity: 0.85}}
  card:
    $prototype: plate
    Position: {y: -28}
    OnScreen: {anchor: bottom}
    Sprite: {width: 132, height: 34, offset: [0, 5]}
    Label: {size: 12}
    Meter: {field: Dash.charge, full: "1", width: 84, height: 5, offset: [0, 14]}
  score: {$prototype: plate, Position: {y: 18}, OnScreen: {anchor: top}, Sprite: {width: 92, height: 22}, Label: {size: 14}}

  spray: {Position: {}, Puff: {}, Script: {use: puff.lua}, Sprite: {shape: circle, width: 9, tint: [0.72, 0.86, 0.95], layer: 3}}
  knock: {$prototype: spray, Puff: {seconds: 0.25, growth: 9}, Sprite: {width: 16, outline: 2, tint: [1, 0.85, 0.4], layer: 11}}
  splash: {$prototype: spray, Puff: {seconds: 1, growth: 3}, Sprite: {width: 26, outline: 3, tint: [1, 1, 1], layer: 0}}
  ripple: {$prototype: splash, Puff: {seconds: 2.5, growth: 1.6}, Sprite: {width: 12, outline: 1, opacity: 0.45, layer: -2}}
  shelf: {Position: {}, Shelf: {}, Sprite: {shape: circle}}

  beep: {$concepts: [Audible], Sound: {file: blip.wav}}
  swish: {$concepts: [Audible], Sound: {file: swish.wav, wobble: 0.1}}
  thump: {$concepts: [Audible], Sound: {file: thump.wav, wobble: 0.1}}
  plunge: {$concepts: [Audible], Sound: {file: poof.wav}}
  fanfare: {$concepts: [Audible], Sound: {file: fanfare.wav}}

patches:
  stage_style: {StageStyle: {background: [0.07, 0.22, 0.37]}}
  menu_style: {MenuStyle: {panel: [0.05, 0.14, 0.25], border: [0.72, 0.86, 0.95]}}

scenes:
  bay:
    shallows: {$being: shelf, Shelf: {margin: 44}, Sprite: {tint: [0.09, 0.29, 0.45], layer: -4}}
    surf: {$being: shelf, Shelf: {margin: 20}, Sprite: {offset: [0, 4], tint: [0.14, 0.42, 0.58], layer: -3}}
    cliff: {$being: shelf, Shelf: {margin: 4}, Sprite: {offset: [0, 8], tint: [0.48, 0.73, 0.87], layer: -1}}
    # Whoever has no penguin up watches the floe.
    snow: {$being: shelf, Shelf: {margin: 4}, Sprite: {tint: [0.98, 0.99, 1], layer: 1}, CameraFocus: {lag: 0.8, zoom: 0.85}}
    ice: {$being: shelf, Shelf: {margin: -10}, Sprite: {tint: [0.87, 0.94, 0.98], layer: 2}}
    ring: {$being: shelf, Shelf: {margin: -95}, Sprite: {outline: 2, tint: [0.76, 0.88, 0.96], layer: 3}}
    banner: {$being: plate, Position: {y: 60}, OnScreen: {anchor: top}, Sprite: {height: 40}, Label: {size: 24}}
