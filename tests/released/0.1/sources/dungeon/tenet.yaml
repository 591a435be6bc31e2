name: dungeon
version: 1.0.0
format: 1
requires: [kit]
scene: dungeon
screen: [640, 384]
input:
  attack: [Space, J, pad.west]
  roll: [Left Shift, Right Shift, K, pad.east]
  use: [E, Return, pad.south]
  pause: [Escape, P, pad.start]
