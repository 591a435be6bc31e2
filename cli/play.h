// The frame loop, headless or in a window. A loop ends after its ticks, on Ctrl-C, or once the game is `over`.
#ifndef CLI_PLAY_H
#define CLI_PLAY_H

#include "game.h"

// Runs the game's `ticks_left` without waiting for the clock.
void play_headless(game *playing);

// Between load_game and start_game. It gives the game its presentation worlds, and a random seed unless one was given.
// TN_NO_DISPLAY, with a note of why, means that the caller may go on headless.
tn_status open_window(game *playing);
void play_in_window(game *playing);
// Before end_game. It does nothing for a game with no window.
void close_window(game *playing);

// ---- For the loops ----

bool goes_on(const game *playing);
// Keeps the present for a rewind.
void remember_present(game *playing);
// Runs a frame of this length, and then does what its scripts asked for.
tn_frame play_frame(game *playing, double seconds);
// Runs exactly one tick, in one frame or in those of --fps.
void play_tick(game *playing);

#endif
