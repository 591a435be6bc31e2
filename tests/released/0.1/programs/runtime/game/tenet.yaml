{name: game, worlds: {game: FixedUpdate, view: {group: PostFrame, presentation: true}}}
