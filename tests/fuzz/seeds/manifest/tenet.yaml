name: stage
version: 1.0.0
format: 1
requires: ["library >= 1.2, < 2"]
after: [night]
infer: true
conflicts: error
tick_rate: 30
scene: none
worlds: {game: FixedUpdate, view: {group: PostFrame, presentation: true}}
input: {jump: [Space, pad.south]}
axes: {move: [[A, D], pad.left_x]}
screen: [640, 360]
