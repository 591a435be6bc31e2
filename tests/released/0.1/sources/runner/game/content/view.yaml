# What is seen and heard. Law reads none of it.
aspects:
  Art:
    sheet: {type: asset, doc: "One row of frames: standing, jumping, then the stride"}
    frame_width: {type: integer, min: 1}
    frame_height: {type: integer, min: 1}
    hips: {type: number, doc: How far into a frame they are}
    thud: asset
  Puff:
    x: number = 0
    y: number = 0
    age: number = 0
    lifespan: {type: number, min: 0.01}

components:
  Figure:
    from: {type: vector2, doc: Where she was a tick ago}
    to: vector2
    frame: {type: integer, doc: In the sheet}
    mirrored: flag
    rgba: vector4

resources:
  Thuds: {count: {type: integer, doc: Since the start}}

beings:
  art:
    Art: {sheet: runner.png, frame_width: 112, frame_height: 128, hips: 60, thud: thud.wav}
  dust:
    Puff: {lifespan: 0.45}
