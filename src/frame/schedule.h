// A world's systems: their sequence, their waves, and why one waits for another.
#ifndef TN_FRAME_SCHEDULE_H
#define TN_FRAME_SCHEDULE_H

#include "survey.h"

typedef struct tn_system {
    void (*run)(tn_step *step);
    uint64_t version;   // 1 + the world's while its contexts have their runs
    tn_context context; // for a parallel system, the pattern of its shares'
    TN_ARRAY(tn_context) shares;
    uint32_t share_count; // of those, how many run in this step
    uint32_t wave;        // from 1
    const tn_declared_system *declared;
    tn_survey survey;
} tn_system;

typedef struct tn_wave {
    tn_range members; // in the realm's running order
    bool all_queue;   // no member needs the thread that ticks

    // These follow from what it lately took, and decide only whether threads are woken.
    bool is_small, is_worth_threads;
} tn_wave;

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
