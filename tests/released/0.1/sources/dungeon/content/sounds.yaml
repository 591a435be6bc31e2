aspects:
  # With the behaviour noisy.lua, this sounds when its entity appears.
  Noise: {sound: ref Audible}

beings:
  sound: {$abstract: true, $concepts: [Audible], Sound: {volume: 0.7, wobble: 0.08}}
  swish: {$prototype: sound, Sound: {file: swish.wav}}
  tumble: {$prototype: sound, Sound: {file: tumble.wav}}
  thump: {$prototype: sound, Sound: {file: thump.wav}}
  ouch: {$prototype: sound, Sound: {file: ouch.wav}}
  clang: {$prototype: sound, Sound: {file: clang.wav}}
  smash: {$prototype: sound, Sound: {file: smash.wav}}
  poof: {$prototype: sound, Sound: {file: poof.wav}}
  twang: {$prototype: sound, Sound: {file: twang.wav}}
  boom: {$prototype: sound, Sound: {file: boom.wav}}
  rumble: {$prototype: sound, Sound: {file: rumble.wav}}
  giggle: {$prototype: sound, Sound: {file: giggle.wav}}
  chink: {$prototype: sound, Sound: {file: chink.wav}}
  mend: {$prototype: sound, Sound: {file: mend.wav}}

  tune: {$abstract: true, $prototype: sound, Sound: {wobble: 0}}
  blip: {$prototype: tune, Sound: {file: blip.wav}}
  fanfare: {$prototype: tune, Sound: {file: fanfare.wav}}
  dirge: {$prototype: tune, Sound: {file: dirge.wav}}
  theme: {$prototype: tune, Sound: {file: theme.wav, volume: 0.45}}
