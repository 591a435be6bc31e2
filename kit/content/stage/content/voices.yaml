# What is said and heard. The game only records what it wants, so it runs the same with no screen and no speakers.
aspects:
  Dialogue:
    name: {type: text, default: "", doc: Shown over each line}
    lines:
      type: list
      of:
        tag: text
        text: text
        seconds: {type: number, default: 4, min: 0, doc: How long it shows; 0 is until the next}

  Sound:
    file: {type: asset, doc: A WAV file}
    volume: {type: number, default: 1, min: 0, max: 4}
    wobble: {type: number, default: 0, min: 0, max: 0.5, doc: How far its pitch varies from one playing to the next}

concepts:
  Audible: [Sound]

resources:
  # The dialogue box shows this from the tick `since`, while its text is not empty and its scene lasts.
  SpokenLine:
    speaker: entity
    name: text
    text: text
    since: {type: integer, min: 0, max: 9007199254740991}
    seconds: number
  # It loops until this changes.
  PlayingMusic:
    sound: ref Audible = none

signals:
  SoundCue: {sound: ref Audible}
