// Playing in a window. A build without SDL3 has no_window.c instead.
#ifndef CLI_GAME_WINDOW_H
#define CLI_GAME_WINDOW_H

#include "game.h"

// Between load_game and start_game. It gives the game its presentation worlds, and a random seed unless one was given.
// TN_NO_DISPLAY, with a note of why, means that the caller may go on headless.
tn_status open_window(game *playing);
// After start_game.
void play_in_window(game *playing);

// These two do nothing for a game with no window.

// Moves it on to the game's new Knowledge.
void reload_window(game *playing);
// Before end_game.
void close_window(game *playing);

#endif
