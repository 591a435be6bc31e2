# Animations keep time in the game's own world, so the game can hear of them, with or without a screen.
components:
  # A Sprite that plays an animation is given one. Revoke it to start that animation over.
  AnimationClock:
    animation: text
    seconds: {type: number, precise: true, doc: Since it started}
    ended: {type: flag, doc: It does not loop and its last frame has had its time}

signals:
  AnimationFrame:
    target: entity
    animation: text
    frame: {type: integer, doc: "Of the sheet, from 0"}
    index: {type: integer, doc: "Of the animation's own frames, from 0"}
  AnimationEnded: {target: entity, animation: text}
