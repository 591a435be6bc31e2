// The matches of a game that a person runs: the one that its flags ask for, and those that its scripts ask for from a
// menu. The command and the players share this.
//
//     if (!tn_open_lobby(&lobby)) return;
//     while (tn_is_playing(play)) {
//         ...one frame, by tn_run_paced_frame if there is a match and no window...
//         tn_tend_lobby(&lobby);
//     }
//     tn_close_lobby(&lobby);
#ifndef TN_LOBBY_LOBBY_H
#define TN_LOBBY_LOBBY_H

#include "own_game.h"

#include <tenet/online.h>

// Zero, false or NULL where a flag was not given.
typedef struct tn_match_flags {
    const char *host, *join;
    bool spectate, has_input_delay;
    int players, input_delay;
    int64_t ticks;
} tn_match_flags;

enum { TN_LOBBY_TEXT_SIZE = 512 };

// Set the first four. The play's log points at it, so it must not move once it is open.
typedef struct tn_lobby {
    tn_play *play;
    struct tn_window *window;  // or NULL
    const char *desync_folder; // as in a tn_match_desc
    tn_match_flags flags;

    tn_match *match; // NULL on one machine
    bool is_from_menu, is_guest;
    tn_match_phase shown_phase;
    uint64_t last_frame_at;
    tn_own_game own_game;           // a guest's
    tn_log log;                     // the play's own
    char cause[TN_LOBBY_TEXT_SIZE]; // why a match from a menu failed
} tn_lobby;

// What makes the flags a wrong call, or NULL.
static inline const char *tn_wrong_with_match(const tn_match_flags *flags, bool has_replay, bool has_input) {
    bool is_match = flags->host || flags->join;
    if (flags->host && flags->join) return "a peer takes --host or --join, and not both";
    if (flags->spectate && !flags->join) return "--spectate goes with --join INVITE";
    if (has_replay && is_match) return "--replay plays on one machine, so it takes no --host or --join";
    return flags->spectate && has_input ? "a spectator is no player, so it takes no --input" : NULL;
}

// Starts the flags' match, if they ask for one. A host prints its invite. False after reporting why not.
bool tn_open_lobby(tn_lobby *lobby);
// With no window, a match's frame waits for the clock. 0 is the usual rate.
void tn_run_paced_frame(tn_lobby *lobby, double frames_a_second);
// After each frame: starts or leaves a match as scripts have asked, and tells the person how it stands. This and
// the next do nothing to a lobby that is all zeros.
void tn_tend_lobby(tn_lobby *lobby);
// Leaves the game at its last confirmed tick. False if this peer was never let in, and so has no game to show.
bool tn_close_lobby(tn_lobby *lobby);

#endif
