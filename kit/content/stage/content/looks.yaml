# What is seen. A tint is red, green and blue, each from 0 to 1. Angles are degrees, clockwise.
aspects:
  Sprite:
    sheet: {type: asset, default: none, doc: "A PNG of frames, counted from 0 along the rows"}
    width: {type: number, default: 0, min: 0, doc: "Of a frame or a shape; 0 is the whole sheet, or 16 for a shape"}
    height: {type: number, default: width, min: 0}
    frame: {type: integer, default: 0, min: 0, doc: Shown while no animation plays}
    animation: {type: text, default: "", doc: The one that plays; it starts over when this changes}
    animations:
      type: list
      of:
        name: text
        frames: list of integer
        rate: {type: number, default: 8, min: 0, doc: Frames a second}
        loop: {type: flag, default: true, doc: False holds the last frame}
    shape: {type: box | circle, default: box, doc: What is drawn where there is no sheet}
    corner: {type: number, default: 0, min: 0, doc: The radius of a box's corners}
    outline: {type: number, default: 0, min: 0, doc: Draws only this much of a shape's edge; 0 fills it}
    tint: {type: vector3, default: [1, 1, 1], min: 0, max: 1}
    opacity: {type: number, default: 1, min: 0, max: 1}
    flash: {type: number, default: 0, min: 0, max: 1, doc: How far it is washed with white}
    offset: {type: vector2, default: [0, 0], doc: From Position to its centre; mirrored and turned with it}
    scale: {type: number, default: 1, min: 0}
    rotation: {type: number, default: 0, doc: About Position}
    flip_x: flag = false
    flip_y: flag = false
    facing: {type: mirror | turn | ignore, default: mirror, doc: "What Orientation does to art that faces right"}
    layer: {type: integer, default: 0, doc: "A higher one is drawn on top; within one, what is lower on the screen is"}
    visible: flag = true

  # A tile of the scene's map, drawn where the entity has no Sprite.
  TileImage:
    tile: {type: integer, min: 0}
    width: {type: number, default: 0, min: 0, doc: 0 is the tile's own}
    height: {type: number, default: 0, min: 0}
    opacity: {type: number, default: 1, min: 0, max: 1}
    layer: {type: integer, default: 0, doc: As a Sprite's}
    rotation: number = 0
    flip_x: flag = false
    flip_y: flag = false

  Label:
    text: {type: text, default: ""}
    size: {type: number, default: 12, min: 1, doc: The height of the font}
    tint: {type: vector3, default: [1, 1, 1], min: 0, max: 1}
    opacity: {type: number, default: 1, min: 0, max: 1}
    align: {type: left | centre | right, default: centre, doc: The part of each line that lies at Position}
    width: {type: number, default: 0, min: 0, doc: Longer lines are wrapped; 0 wraps none}
    offset: {type: vector2, default: [0, 0]}
    shadow: flag = true
    font: {type: asset, default: none, doc: A TrueType file; stage_style's when none}

  Meter:
    field: {type: text, doc: "The number that it shows, as Aspect.field or Resource.field"}
    full: {type: text, default: "", doc: "A field, or a number, that fills it; by default the same aspect's max"}
    source: {type: entity, doc: "Whose field; by default this entity's, or else its nearest ancestor's"}
    icon: {type: ref Icon, default: none, doc: Draws a row of these in place of a bar}
    per_icon: {type: number, default: 1, min: 0.001, doc: How much one icon stands for}
    width: {type: number, default: 24, min: 0, doc: Of a bar}
    height: {type: number, default: 4, min: 0, doc: Of a bar}
    tint: {type: vector3, default: [0.86, 0.25, 0.28], min: 0, max: 1, doc: Of a bar}
    align: left | centre | right = centre
    offset: {type: vector2, default: [0, 0]}
    hide_when_full: flag = false

  # The Position of this entity, and of all below it, is measured from a point of the screen.
  OnScreen:
    anchor: top_left | top | top_right | left | centre | right | bottom_left | bottom | bottom_right = top_left
    layer: {type: integer, default: 0, doc: A higher one is drawn on top}
    visible: {type: flag, default: true, doc: False hides its children too}

  # The camera follows the entity that has this; of several, the one spawned last.
  CameraFocus:
    zoom: {type: number, default: 1, min: 0.01}
    lag: {type: number, default: 0, min: 0, doc: About how many seconds the camera takes to catch up}
    room: {type: vector2, default: [0, 0], min: 0, doc: Cuts the map into rooms of this size and keeps to one}
    confined: {type: flag, default: true, doc: Keeps the camera inside the map}

  StageStyle:
    background: {type: vector3, default: [0.07, 0.07, 0.1], min: 0, max: 1}
    font: {type: asset, default: none, doc: A TrueType file; one of the system's when none}
    dialogue_size: {type: number, default: 12, min: 1, doc: The height of the dialogue box's font}

concepts:
  Icon: [Sprite]

signals:
  CameraShake: {strength: number, seconds: number}

beings:
  # A game patches this one.
  stage_style:
    StageStyle: {}
