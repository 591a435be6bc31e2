// A ring of snapshots.
#include "past.h"

enum { RING = TN_MOST_PAST_TICKS + 1 };

static tn_moment *moment_at(tn_past *past, int index) {
    return &past->moments[(past->first + index) % RING];
}

// These two hand over the snapshot of the moment that they drop.
static tn_snapshot *drop_newest(tn_past *past) {
    tn_snapshot *snapshot = moment_at(past, --past->count)->snapshot;
    past->bytes -= tn_snapshot_size(snapshot);
    return snapshot;
}

static tn_snapshot *drop_oldest(tn_past *past) {
    tn_snapshot *snapshot = moment_at(past, 0)->snapshot;
    past->bytes -= tn_snapshot_size(snapshot);
    past->first = (past->first + 1) % RING;
    past->count--;
    return snapshot;
}

void tn_keep_present(tn_past *past, const tn_runtime *runtime, size_t most_bytes) {
    int64_t tick = tn_reader(runtime, NULL)->tick;
    tn_snapshot *spare = NULL;
    if (past->count && moment_at(past, past->count - 1)->tick == tick) spare = drop_newest(past);
    while (past->count && (past->bytes > most_bytes || moment_at(past, 0)->tick < tick - TN_MOST_PAST_TICKS)) {
        tn_snapshot_free(spare);
        spare = drop_oldest(past);
    }
    if (tn_take_snapshot(runtime, &spare) != TN_OK) {
        tn_snapshot_free(spare);
        tn_forget_past(past);
        return;
    }
    past->bytes += tn_snapshot_size(spare);
    *moment_at(past, past->count++) = (tn_moment){tick, spare};
}

int64_t tn_ticks_kept(const tn_past *past, const tn_runtime *runtime) {
    int64_t ticks = past->count ? tn_reader(runtime, NULL)->tick - past->moments[past->first].tick : 0;
    return ticks < TN_MOST_PAST_TICKS ? ticks : TN_MOST_PAST_TICKS;
}

tn_status tn_return_to(tn_past *past, tn_runtime *runtime, int64_t tick) {
    while (past->count > 1 && moment_at(past, past->count - 1)->tick > tick) tn_snapshot_free(drop_newest(past));
    return tn_restore(runtime, moment_at(past, past->count - 1)->snapshot);
}

void tn_forget_past(tn_past *past) {
    while (past->count) tn_snapshot_free(drop_oldest(past));
}
