name: towers
version: 0.1.0
format: 2
requires: [stage]
scene: valley
screen: [640, 384]
input:
  build: [mouse.left]
  choose: [mouse.right, Tab]
axes:
  pointer_x: [mouse.x]
  pointer_y: [mouse.y]
