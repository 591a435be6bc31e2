name: course
format: 2
requires: [platformer]
screen: [160, 120]
