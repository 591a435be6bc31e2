name: runner
version: 1.0.0
format: 2
scene: track
screen: [960, 540]
worlds:
  game: FixedUpdate
  view: {group: PostFrame, presentation: true}
input:
  jump: [Space, W, Up]
  demo: [Tab]
axes:
  run: [[Left, Right], [A, D]]
