// What a tick does outside the state: prints, reports and requests. A tick that was run on a guess may be undone, so
// these are held until it is confirmed.
#ifndef TN_ONLINE_EFFECTS_H
#define TN_ONLINE_EFFECTS_H

#include "base/map.h"
#include "play/player.h"

typedef struct tn_repeated_report {
    char *file; // NULL where it has no place
    int line;
    uint64_t count;
} tn_repeated_report;

// The reports that have been given, so that one in a loop is given once. The zero value is empty.
typedef struct tn_given_reports {
    tn_map numbers; // from a report's hash to 1 + its index
    TN_ARRAY(tn_repeated_report) repeats;
} tn_given_reports;

// Runs one tick, and puts its effects in `effects`, in place of what that held.
tn_status tn_run_tick_and_hold(tn_player *player, tn_encoder *effects);
// Lets them take effect, all but a quit, which is for the caller. A request may run ticks again.
tn_status tn_release_effects(tn_player *player, tn_given_reports *given, tn_decoder effects, bool *quits);
// Says how often each mistake in a script was repeated.
void tn_close_given_reports(const tn_player *player, tn_given_reports *given);

#endif
