// The last ticks of a game, kept so that a rewind can go back to them.
#ifndef TN_PLAY_PAST_H
#define TN_PLAY_PAST_H

#include <tenet/play.h>

typedef struct tn_moment {
    int64_t tick;
    tn_snapshot *snapshot;
} tn_moment;

// A ring, in order of tick. The zero value is empty.
typedef struct tn_past {
    tn_moment moments[TN_MOST_PAST_TICKS + 1];
    int first, count;
    size_t bytes;
} tn_past;

// It forgets what is over 600 ticks old, and sooner where that would take more than `most_bytes`. When memory runs out,
// it forgets all.
void tn_keep_present(tn_past *past, const tn_runtime *runtime, size_t most_bytes);
// How far back the game can go.
int64_t tn_ticks_kept(const tn_past *past, const tn_runtime *runtime);
// Restores the last moment at or before `tick`, which is within tn_ticks_kept, and forgets all that came after.
tn_status tn_return_to(tn_past *past, tn_runtime *runtime, int64_t tick);
// Frees it all, as after a load or a reload.
void tn_forget_past(tn_past *past);

#endif
