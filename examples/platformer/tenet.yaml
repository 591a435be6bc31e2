name: homeward
title: Homeward
version: 1.0.0
format: 2
requires: [platformer, kit]
scene: meadow
screen: [640, 384]
icon: icon.png
input:
  pause: [Escape, P, pad.start]
