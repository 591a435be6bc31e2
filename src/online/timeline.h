// The game as the ledger has it: running ticks, going back when a guess was wrong, and confirming those that are sure.
#ifndef TN_ONLINE_TIMELINE_H
#define TN_ONLINE_TIMELINE_H

#include "effects.h"
#include "ledger.h"

enum { TN_MOST_MATCH_SNAPSHOTS = 10 };

// Set `player` and the ledger's allocator, and start it.
typedef struct tn_match_timeline {
    tn_player *player;
    tn_ledger ledger;
    int lead; // the most ticks that a peer runs on guesses; hashes are compared as often

    int64_t present;   // the furthest tick that has been run; the runtime may be at an earlier one
    int64_t sound;     // ticks up to this were last run on input that still stands
    int64_t confirmed; // and these have had their effects
    int64_t kept;      // the game must still be able to go back to this
    // The first tick whose input from this guest the host may lack, or 0. If it never gets there, the guest has left
    // by that tick, so until then it is a guess too.
    int64_t unheard;
    // The furthest tick that the host is known to have run. Its input goes further, but it may leave before that acts.
    int64_t hosts_reach;
    int64_t ticks_run_again;
    int64_t wrong_in_a_row; // how many of the last new ticks began with a rollback

    // In order of tick. Those past the count keep their snapshots, as spare memory.
    tn_moment moments[TN_MOST_MATCH_SNAPSHOTS];
    int moment_count;
    tn_encoder released;
    tn_given_reports given;
    tn_status status;  // the first error of a tick that has been confirmed, until the reader resets it
    tn_status failure; // after which the state cannot be trusted
} tn_match_timeline;

// From the runtime's present state, which counts as confirmed.
void tn_start_timeline(tn_match_timeline *timeline, uint32_t seated);
void tn_free_timeline(tn_match_timeline *timeline);

// Takes the runtime to a tick from tn_oldest_tick to the one after the present, by the input that has come.
void tn_go_to_tick(tn_match_timeline *timeline, int64_t tick);
// The hash of a confirmed tick, to which it may have to go.
uint64_t tn_hash_of_tick(tn_match_timeline *timeline, int64_t tick);
// Confirms one more tick, if it can, and says whether a script ended the match in it.
bool tn_confirm_tick(tn_match_timeline *timeline, tn_stop *stop);

// The last tick that is known to be the host's too, once it has been run.
static inline int64_t tn_sure_tick(const tn_match_timeline *timeline) {
    int64_t known = tn_known_tick(&timeline->ledger);
    if (timeline->hosts_reach < known) known = timeline->hosts_reach;
    return timeline->unheard && timeline->unheard <= known ? timeline->unheard - 1 : known;
}

static inline int64_t tn_oldest_tick(const tn_match_timeline *timeline) {
    return timeline->moments[0].tick;
}

static inline bool tn_is_compared_tick(const tn_match_timeline *timeline, int64_t tick) {
    return tick % timeline->lead == 0;
}

#endif
