// The frame loop, headless or in a window. A loop ends after its ticks, on Ctrl-C, or once the game is `over`.
#ifndef CLI_PLAY_H
#define CLI_PLAY_H

#include "game.h"

enum { UNTIL_STOPPED = -1 };

// Runs `ticks` more ticks without waiting for the clock: one a frame, or as --fps says.
void play_headless(game *playing, int64_t ticks);

// Between load_game and start_game. It gives the game its presentation worlds, and a random seed unless one was given.
// TN_NO_DISPLAY, with a note of why, means that the caller may go on headless.
tn_status open_window(game *playing);
void play_in_window(game *playing, int64_t ticks);
// Before end_game. It does nothing for a game with no window.
void close_window(game *playing);

// For the two loops. The first returns the tick to stop at, and keeps a long frame from running past it.
int64_t stop_after(game *playing, int64_t ticks);
bool goes_on(const game *playing, int64_t last_tick);
// All that the host does between two frames.
void after_frame(game *playing, tn_frame frame);

#endif
