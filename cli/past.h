// The last ticks of a game, kept so that `rewind` can go back to them.
#ifndef CLI_PAST_H
#define CLI_PAST_H

#include <tenet/history.h>

enum { MOST_REWOUND_TICKS = 600 };

typedef struct moment {
    int64_t tick;
    tn_snapshot *snapshot;
} moment;

// A ring, in order of tick. The zero value is empty.
typedef struct past {
    moment moments[MOST_REWOUND_TICKS + 1];
    int first, count;
    size_t bytes;
} past;

// Keeps the present. It forgets what is over 600 ticks old, and sooner where that would take more than `most_bytes`.
void remember(past *kept, const tn_runtime *runtime, size_t most_bytes);
// How far back the game can go.
int64_t ticks_remembered(const past *kept, const tn_runtime *runtime);
// Restores the last moment at or before `tick`, which is within ticks_remembered, and forgets all that came after.
bool return_to(past *kept, tn_runtime *runtime, int64_t tick);
// Frees it all, as after a load or a reload.
void forget(past *kept);

#endif
