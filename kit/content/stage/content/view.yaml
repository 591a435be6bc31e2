# The presentation world's own shapes. Bridges write them and hosts read them; a game has no use for them.
components:
  # Where a counterpart is drawn: between `from`, as of the tick before, and `to`.
  ViewPose:
    from: vector2
    to: vector2
    order: {type: integer, min: 0, max: 9007199254740991, doc: Its source's place in spawn order}
    layer: integer
    hidden: flag
    anchor: {type: vector2, doc: "On screen: the point that it is measured from, in fractions of the screen"}
    panel_order: {type: integer, min: 0, max: 9007199254740991, doc: Of the entity with OnScreen; 0 in the world}
    panel_layer: integer

  ViewPlayback:
    animation: text
    seconds: number
    faces_left: flag

  ViewGauge:
    value: number
    full: number

resources:
  ViewCamera:
    from: vector2
    to: {type: vector2, doc: The point of the world at the middle of the screen}
    zoom: {type: number, doc: 0 until the first bridge has run}
    whole_map: flag
    scene: integer
    followed: {type: flag, doc: It has had a focus in this scene}

  ViewShake:
    offset: vector2
    strength: number
    seconds: number
    seconds_left: number

  # Meter fields that were reported as wrong, so that each is reported once.
  ViewMistakes:
    fields: {type: list, of: text, capacity: 32}

  ViewDialogue:
    name: text
    text: text

  # Cue number n, counting from 0, is at n modulo the capacity. A host plays those that it has not yet.
  ViewSounds:
    cues: {type: list, of: ref Audible, capacity: 64}
    cue_count: {type: integer, min: 0, max: 9007199254740991}
    music: ref Audible = none
