// A ring of snapshots.
#include "past.h"

enum { RING = MOST_REWOUND_TICKS + 1 };

static moment *moment_at(past *kept, int index) {
    return &kept->moments[(kept->first + index) % RING];
}

// These two hand over the snapshot of the moment that they drop.
static tn_snapshot *drop_newest(past *kept) {
    tn_snapshot *snapshot = moment_at(kept, --kept->count)->snapshot;
    kept->bytes -= tn_snapshot_size(snapshot);
    return snapshot;
}

static tn_snapshot *drop_oldest(past *kept) {
    tn_snapshot *snapshot = moment_at(kept, 0)->snapshot;
    kept->bytes -= tn_snapshot_size(snapshot);
    kept->first = (kept->first + 1) % RING;
    kept->count--;
    return snapshot;
}

void remember(past *kept, const tn_runtime *runtime, size_t most_bytes) {
    int64_t tick = tn_reader(runtime, NULL)->tick;
    tn_snapshot *spare = NULL;
    if (kept->count && moment_at(kept, kept->count - 1)->tick == tick) spare = drop_newest(kept);
    while (kept->count && (kept->bytes > most_bytes || moment_at(kept, 0)->tick < tick - MOST_REWOUND_TICKS)) {
        tn_snapshot_free(spare);
        spare = drop_oldest(kept);
    }
    if (tn_take_snapshot(runtime, &spare) != TN_OK) {
        tn_snapshot_free(spare);
        forget(kept);
        return;
    }
    kept->bytes += tn_snapshot_size(spare);
    *moment_at(kept, kept->count++) = (moment){tick, spare};
}

int64_t ticks_remembered(const past *kept, const tn_runtime *runtime) {
    int64_t ticks = kept->count ? tn_reader(runtime, NULL)->tick - kept->moments[kept->first].tick : 0;
    return ticks < MOST_REWOUND_TICKS ? ticks : MOST_REWOUND_TICKS;
}

bool return_to(past *kept, tn_runtime *runtime, int64_t tick) {
    while (kept->count > 1 && moment_at(kept, kept->count - 1)->tick > tick) tn_snapshot_free(drop_newest(kept));
    return tn_restore(runtime, moment_at(kept, kept->count - 1)->snapshot) == TN_OK;
}

void forget(past *kept) {
    while (kept->count) tn_snapshot_free(drop_oldest(kept));
}
