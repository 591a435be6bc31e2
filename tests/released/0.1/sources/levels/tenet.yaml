name: yard
requires: [stage]
screen: [320, 176]
scene: yard
