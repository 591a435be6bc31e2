# A busy scene whose law is pond.c. It has some of every kind of state.
name: pond
version: 1.0.0
worlds:
  game: FixedUpdate
  view: {group: PostFrame, presentation: true}
input:
  feed: [Space]
axes:
  steer: [[Left, Right]]
