// The command's frame loop. It ends after its ticks, on Ctrl-C, or once the game has quit.
#ifndef CLI_GAME_LOOP_H
#define CLI_GAME_LOOP_H

#include "game.h"

// `frame` is headless_frame, or a window's, or an inspector's.
void play_to_end(game *playing, void (*frame)(game *playing));
// Waits for the clock only in a match.
void headless_frame(game *playing);

bool goes_on(const game *playing);
// Whether the frames that follow are kept for a rewind.
void keep_past(game *playing, bool keeps);
// Runs exactly one tick, in one frame or in those of --fps. In a match it waits for the next to be confirmed.
void play_tick(game *playing);

#endif
