// A shipped game: a tn_play, its window, and a report of what goes wrong. Each platform finds the content and keeps the
// loop:
//
//     tn_shipped game = {0};
//     tn_prepare_shipped(&game, &flags);
//     game.desc.setup.knowledge = ...;
//     if (tn_start_shipped(&game)) {
//         while (tn_run_shipped_frame(&game)) continue;
//     }
//     return tn_end_shipped(&game);
#ifndef TN_PLAYER_SHIPPED_H
#define TN_PLAYER_SHIPPED_H

#include "flags.h"

#include "base/buffer.h"

#include <tenet/play.h>
#include <tenet/window.h>

// Its log points at it, so it must not move once it is prepared.
typedef struct tn_shipped {
    tn_player_flags flags;
    // A platform may change these two before the start. The Knowledge stays the platform's.
    tn_play_desc desc;
    tn_window_desc window_desc;

    tn_play *play;
    tn_window *window; // NULL when headless
    tn_lobby lobby;
    tn_buffer saves;    // the folder's path, once it has been asked for
    tn_buffer settings; // likewise
    tn_buffer log;      // what has been reported so far, up to a limit
    int64_t errors;     // how many have been
    int64_t errors_on_file;
} tn_shipped;

// Fills the descriptors from the flags. From now on `desc.log` prints to standard error, and counts for the report.
void tn_prepare_shipped(tn_shipped *game, const tn_player_flags *flags);
// That of --saves, or else this game's folder among its player's data, which may not be there yet. Lasts until the end.
const char *tn_shipped_saves(tn_shipped *game, const tn_knowledge *knowledge);
// The file in that folder that keeps the player's options. NULL when memory runs out.
const char *tn_shipped_settings(tn_shipped *game, const tn_knowledge *knowledge);
// Opens the window, unless it is headless or there is no display, and starts the game. False after reporting why not.
bool tn_start_shipped(tn_shipped *game);
// False once the game has ended, or its window has been closed.
bool tn_run_shipped_frame(tn_shipped *game);
// Writes now what would wait for the end, for a platform that may give no warning of that.
void tn_keep_shipped(tn_shipped *game);
// Writes what the flags ask for, frees all, and gives the exit status. The game need not have started.
int tn_end_shipped(tn_shipped *game);

#endif
