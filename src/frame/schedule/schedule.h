// A world's systems: their sequence, their waves, and why one waits for another.
#ifndef TN_FRAME_SCHEDULE_SCHEDULE_H
#define TN_FRAME_SCHEDULE_SCHEDULE_H

#include "frame/state/runtime.h"

// Binds a declaration's names, checks their kinds, and gives its rights by id. NULL after failing the set-up.
uint8_t *tn_bind_access(tn_runner *runner, tn_access *access, const char *user);
void tn_plan_query_cache(tn_runner *runner, const tn_access *access, const char *user, tn_query_cache *query_cache);

typedef enum tn_reason_kind {
    TN_NO_REASON,
    TN_BY_SIGNAL,
    TN_BY_AFTER,
    TN_BY_CONFLICT,
    TN_BY_SPAWNING,
    TN_BY_EXCLUSION,
    TN_BY_BARRIER
} tn_reason_kind;

typedef struct tn_reason {
    tn_reason_kind kind;
    const tn_use *use; // the earlier system's, for a signal or a conflict
} tn_reason;

// Why `later` must be in a later wave than `earlier`, which precedes it in sequence.
tn_reason tn_reason_between(const tn_system *earlier, const tn_system *later);
void tn_put_reason(tn_buffer *out, const tn_system *earlier, const tn_system *later, tn_reason reason);
// Puts the runner's systems in sequence and in waves, or fails the set-up.
void tn_derive_schedule(tn_runner *runner);

#endif
