// What a tick does outside the state: prints, reports and requests. A tick that was run on a guess may be undone, so
// these are held until it is confirmed.
#ifndef TN_ONLINE_EFFECTS_H
#define TN_ONLINE_EFFECTS_H

#include "base/map.h"
#include "play/player.h"

// How scripts end the match in a tick. Of two in one tick, the later in this list holds.
typedef enum tn_stop { TN_NO_STOP, TN_HOST_LEAVES, TN_ALL_LEAVE, TN_ALL_QUIT, TN_STOP_COUNT } tn_stop;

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
// Lets them take effect, all but an end of the match, which is for the caller. A request may run ticks again.
tn_status tn_release_effects(tn_player *player, tn_given_reports *given, tn_decoder effects, tn_stop *stop);
// Says how often each mistake in a script was repeated.
void tn_close_given_reports(const tn_player *player, tn_given_reports *given);

#endif
