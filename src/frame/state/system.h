// A system as it runs, and the waves that systems run in.
#ifndef TN_FRAME_STATE_SYSTEM_H
#define TN_FRAME_STATE_SYSTEM_H

#include "message_queue.h"
#include "query_cache.h"

// What has passed since a system with an `every` last ran. It is state.
typedef struct tn_interval {
    uint32_t steps;
    double seconds;
    tn_message_queue signals; // of those that it consumes
} tn_interval;

// For a system that has an interval, once this step has been counted.
static inline bool tn_is_due(const tn_context *context) {
    return context->interval->steps >= (uint32_t)context->system->every;
}

static inline void tn_restart_interval(tn_interval *interval) {
    interval->steps = 0;
    interval->seconds = 0;
    tn_empty_message_queue(&interval->signals);
}

typedef struct tn_system {
    void (*run)(tn_step *step);
    uint64_t version;   // 1 + the world's while its contexts have their runs
    tn_context context; // for a parallel system, the pattern of its shares'
    TN_ARRAY(tn_context) shares;
    uint32_t share_count; // of those, how many run in this step
    uint32_t wave;        // from 1
    const tn_declared_system *declared;
    tn_query_cache query_cache;
} tn_system;

typedef struct tn_wave {
    tn_range members; // in the runner's running order
    bool all_queue;   // no member needs the thread that ticks

    // These follow from what it lately took, and decide only whether threads are woken.
    bool is_small, is_worth_threads;
} tn_wave;

#endif
