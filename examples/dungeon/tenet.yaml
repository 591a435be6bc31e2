name: dungeon
title: The Stolen Lantern
version: 1.0.0
format: 2
requires: [kit]
scene: dungeon
screen: [640, 384]
icon: icon.png
input:
  attack: [Space, J, pad.west]
  roll: [Left Shift, Right Shift, K, pad.east]
  use: [E, Return, pad.south]
  pause: [Escape, P, pad.start]
