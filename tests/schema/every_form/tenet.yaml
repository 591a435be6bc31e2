name: every_form
version: 1.0.0
format: 1
requires: ["stage >= 0.1"]
after: [night]
infer: false
conflicts: error
tick_rate: 30
scene: vault
worlds: {game: FixedUpdate, view: {group: PostFrame, presentation: true}}
input: {jump: [Space, pad.south]}
axes: {move: [[A, D], pad.left_x]}
screen: [640, 360]
title: Every form
fullscreen: false
