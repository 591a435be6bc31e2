beings:
  sound: {$abstract: true, $concepts: [Audible], Sound: {volume: 0.7, wobble: 0.06}}
  leap: {$prototype: sound, Sound: {file: leap.wav}}
  step: {$prototype: sound, Sound: {file: step.wav}}
  thud: {$prototype: sound, Sound: {file: thud.wav}}
  squash: {$prototype: sound, Sound: {file: squash.wav}}
  yelp: {$prototype: sound, Sound: {file: yelp.wav}}

  tune: {$abstract: true, $prototype: sound, Sound: {wobble: 0}}
  chime: {$prototype: tune, Sound: {file: chime.wav}}
  hoist: {$prototype: tune, Sound: {file: hoist.wav}}
  welcome: {$prototype: tune, Sound: {file: welcome.wav}}
  theme: {$prototype: tune, Sound: {file: theme.wav, volume: 0.4}}
