// --host and --join: the match round a game.
#ifndef CLI_GAME_MATCH_H
#define CLI_GAME_MATCH_H

#include "game.h"

static inline bool asks_for_match(const options *given) {
    return given->host || given->join;
}

// After start_game. A host prints its invite.
bool start_match(game *playing);
// With no window, a frame waits for the clock.
void headless_match_frame(game *playing);
// Until the next frame, the game is at its last confirmed tick.
void show_confirmed(game *playing);
// Leaves the game at that tick for good.
void end_match(game *playing);

#endif
