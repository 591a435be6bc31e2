name: profile_game
format: 2
