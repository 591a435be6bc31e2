# How the objects of a Tiled map are drawn.
aspects:
  # Each object has this. Its children are drawn in the same layer.
  MapObject:
    layer: {type: integer, default: 0, min: 0, doc: "Its object layer, from 1 at the back; 0 is with what was spawned"}
    order: {type: integer, default: 0, min: 0, doc: "Its turn in a layer whose order is manual; 0 is after the others"}
    has_foot: {type: flag, default: false, doc: Without one it is sorted by the bottom of its picture}
    foot: {type: number, default: 0, doc: "From Position down to the y that it is sorted by"}
    stretch: {type: vector2, default: [1, 1], min: 0, doc: "Multiplies its Sprite's width and height"}
    flipped: {type: flag, default: false, doc: "Its Sprite.flip_x came from the map, and gives way to its facing"}

  # Text in a rectangle whose middle is at Position. Unlike a Label, it is drawn in its layer.
  TextBox:
    text: {type: text, default: ""}
    width: {type: number, default: 0, min: 0, doc: 0 is as wide as the text}
    height: {type: number, default: 0, min: 0, doc: 0 is as high as the text}
    size: {type: number, default: 16, min: 1, doc: The height of the font}
    font: {type: asset, default: none, doc: "A TrueType file; stage_style's when none"}
    tint: {type: vector3, default: [0, 0, 0], min: 0, max: 1}
    opacity: {type: number, default: 1, min: 0, max: 1}
    align: left | centre | right | justify = left
    anchor: top | centre | bottom = top
    rotation: number = 0
    wrap: flag = false
    bold: flag = false
    italic: flag = false
    underline: flag = false
    strikeout: flag = false
    kerning: flag = true
    visible: flag = true

resources:
  # The presentation world's own.
  ViewTileClock:
    seconds: {type: number, precise: true, doc: For which the tiles of this scene have been animated}
    scene: integer
