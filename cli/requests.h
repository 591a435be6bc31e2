// What the command does to a game between ticks: loads, reloads, and saves by name.
#ifndef CLI_REQUESTS_H
#define CLI_REQUESTS_H

#include "game.h"

// Each of these reports its own failure, after which the game is as it was.

bool load_from(game *playing, const char *path);
// Reads the content and the scripts again. The game's `runtime` and `knowledge` are new objects afterwards.
bool reload_game(game *playing);

// A save in the game's own folder for them, as save_game, load_game, F5 and F9 use.
bool save_named(game *playing, const char *name);
bool load_named(game *playing, const char *name);

// Under --watch. The first never waits, and the second lets an edit in progress end.
void reload_if_edited(game *playing);
void reload_once_settled(game *playing);

// Carries out the calls of save_game, load_game and quit that scripts have made.
void serve_requests(game *playing);

#endif
