// A context is a tn_step with the facts behind its rights. Every verb casts its step back to one.
#ifndef TN_FRAME_STATE_CONTEXT_H
#define TN_FRAME_STATE_CONTEXT_H

#include "frame/setup/setup.h"
#include "world/entity_list.h"

typedef struct tn_runner tn_runner;

typedef enum tn_role {
    // These change a world at once.
    TN_WRITER,
    TN_CALLBACK,
    TN_EXCLUSIVE_SYSTEM,
    TN_BRIDGE_DESTINATION,
    // Runs alone on the thread that ticks. It spawns and destroys at once, and queues its grants.
    TN_SERIAL_SYSTEM,
    // These queue everything, so that the result is the same on any thread.
    TN_THREADED_SYSTEM,
    TN_SHARE,
    // These change nothing.
    TN_BRIDGE_SOURCE,
    TN_READER,
} tn_role;

typedef struct tn_context {
    tn_step step;

    // What running a system touches comes first, to lie in few cache lines.
    bool is_active;
    bool has_drawn;     // `random` has been started for this step
    bool has_left_work; // it has queued a command, lost one, or used chance
    bool walks;         // it has no runs laid out, and tn_next gives batches of one
    uint32_t run_count;
    const struct tn_run *runs;
    const struct tn_term *terms;
    const tn_passes_ *passes; // while it is active
    tn_role role;

    const uint8_t *rights; // by shape, and then by cache
    bool has_used_chance;
    bool is_incomplete; // memory ran out, and a command was lost
    tn_runner *runner;
    const char *name;
    uint64_t name_hash;
    const tn_system_desc *system; // or NULL
    struct tn_interval *interval; // NULL unless that has an `every`
    const struct tn_bridge *bridge;
    const struct tn_query_cache *query_cache;
    uint64_t plain_key; // of `plain_home`, while a writer may change that set with no more checks; otherwise 0
    struct tn_home *plain_home;
    tn_fault *catcher;
    uint64_t last_fault; // the hash of the latest that was queued
    tn_random random;
    tn_bytes commands;
    uint32_t open_command; // 1 + the offset of the last, while the outbox may add to its bytes
    tn_arena decoys;       // what a misused batch is given
    void *decoy;
    size_t decoy_size;
    tn_timing timing;
} tn_context;

static inline tn_context *tn_context_of(const tn_step *step) {
    return (tn_context *)(uintptr_t)step; // NOLINT(performance-no-int-to-ptr): no context is itself const
}

static inline bool tn_queues_all(const tn_context *context) {
    return context->role == TN_THREADED_SYSTEM || context->role == TN_SHARE;
}

static inline bool tn_acts_at_once(const tn_context *context) {
    return context->role <= TN_BRIDGE_DESTINATION;
}

void tn_start_context(tn_context *context, tn_runner *runner, tn_role role, const char *name, const uint8_t *rights);
// Lets the context reach inline what its rights allow, once its world has been made. Until then it goes the long way.
void tn_issue_passes(tn_context *context);
void tn_free_context(tn_context *context);

// Puts a list in spawn order, with prerequisites first, and reports a cycle.
bool tn_order_entities(tn_context *context, tn_entity_list *list);

// These report what they refuse. `verb` is the public function's name.
tn_status tn_check_active(const tn_context *context, const char *verb);
// Also refuses a reader and a bridge's source.
tn_status tn_check_may_change(const tn_context *context, const char *verb);
tn_status tn_check_exclusive(const tn_context *context, const char *verb);
// Refuses an id that is no shape of a kind from `first` to `last`.
tn_status tn_check_kind(const tn_context *context, tn_shape shape, tn_shape_kind first, tn_shape_kind last,
                        const char *verb);
tn_status tn_refuse_access(const tn_context *context, const char *name, uint8_t rights, int right);
// For a command: counts an entity that has died, and reports one of another world.
tn_status tn_check_target(tn_context *context, tn_entity entity, const char *verb);
tn_status tn_out_of_memory(const tn_context *context);

#endif
