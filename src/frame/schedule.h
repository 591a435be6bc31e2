// A world's systems: their sequence, their waves, and why one waits for another.
#ifndef TN_FRAME_SCHEDULE_H
#define TN_FRAME_SCHEDULE_H

#include "survey.h"

typedef struct tn_system {
    const tn_declared_system *declared;
    tn_context context; // for a parallel system, the pattern of its shares'
    TN_ARRAY(tn_context) shares;
    tn_survey survey;
    uint32_t wave;        // from 1
    bool is_ready;        // false when memory ran out before it could run
    uint64_t nanoseconds; // what it lately took, which decides only whether threads are worth waking
} tn_system;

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
// Puts the realm's systems in sequence and in waves, or fails the set-up.
void tn_derive_schedule(tn_realm *realm);

void tn_run_waves(tn_realm *realm, float dt);

#endif
