// A runner is a world with all that runs it.
#ifndef TN_FRAME_STATE_RUNNER_H
#define TN_FRAME_STATE_RUNNER_H

#include "input_state.h"
#include "message_queue.h"
#include "shown.h"
#include "system.h"
#include "world/changes.h"
#include "world/previous.h"

enum { TN_MOST_EMIT_DEPTH = 32 };

typedef struct tn_listening {
    uint64_t id;
    tn_listener_desc desc; // `run` is NULL once it is removed
} tn_listening;

typedef struct tn_cache {
    const tn_declared_cache *declared;
    uint32_t id;
    void *value;
} tn_cache;

// The entities that one loop over batches of one has still to visit.
typedef struct tn_walk_list {
    const tn_batch *batch; // only its address counts
    uint32_t stamp;        // 0 while it is free
    tn_entity_list visits;
} tn_walk_list;

typedef struct tn_slot_list {
    tn_entity_list list;
    uint64_t version; // 1 + the world's, while the list is right
} tn_slot_list;

struct tn_runner {
    tn_runtime *runtime;
    const tn_world_desc *desc;
    uint32_t index;
    uint32_t mark;              // in its handles
    const tn_store_desc *store; // the game's own, or NULL
    bool is_omitted;

    // State, in a world that is not presentation.
    tn_world world;
    int64_t tick;
    double seconds;
    uint8_t *resources;
    tn_message_queue later, posted; // signals for the next waves, and events for the next drain

    int64_t furthest_tick;
    bool has_audience; // it is state, and a bridge takes signals from it to presentation
    tn_shown shown;
    bool is_in_callback_scope;
    tn_message_queue signals, draining;
    tn_input_state controls, pending;

    tn_context reader, writer, callbacks;
    uint8_t *rights;             // of callbacks and writers
    TN_ARRAY(tn_system) systems; // in sequence
    tn_indexes running_order;    // by wave, and then in sequence
    tn_indexes slow_systems;     // those that have an interval
    TN_ARRAY(tn_wave) waves;
    TN_ARRAY(tn_cache) caches;
    TN_ARRAY(const tn_hooks_desc *) hooks;
    tn_previous_values *previous;       // by shape
    tn_indexes recalled;                // the shapes whose previous values are declared, and so always kept
    bool has_all_previous;              // in this step the others are kept too
    tn_previous_tables previous_tables; // the dense ones among those
    TN_ARRAY(tn_listening) listeners;
    bool drain_is_upset;            // the listeners changed, or emits ran away, since a drain cleared it
    uint64_t last_unsaved_listener; // presentation counts its own, since the runtime's count is state

    tn_entity dying; // the dead entity whose own callback is running
    uint32_t dying_graves;
    int callback_depth, emit_depth;
    bool emits_ran_away; // one passed the limit, so the rest are refused until the outermost has returned
    tn_slot_list *slot_lists;
    struct tn_update_pass *update_pass;           // while one runs
    tn_entity_list lists[TN_MOST_EMIT_DEPTH + 1]; // by emit depth
    tn_entity_list selected;
    TN_ARRAY(tn_walk_list) walks;
    uint32_t walk_stamp;
};

static inline tn_context *tn_slow_system(const tn_runner *runner, uint32_t index) {
    return &runner->systems.items[runner->slow_systems.items[index]].context;
}

// ---- Previous values ----

bool tn_wants_all_previous(const tn_runner *runner);
// Copies those that are declared or in demand. False when memory ran out, which leaves some with none.
bool tn_keep_previous(tn_runner *runner);
// For a component that this step has kept. NULL when the entity did not have it.
const void *tn_find_previous(const tn_runner *runner, tn_entity entity, tn_shape shape);

// ---- Links ----

// Carries out `when_gone` for each link to the dead. If that destroys entities it stops there and returns true, and
// must be called again.
bool tn_end_dead_links(tn_runner *runner, tn_farewell farewell);

// ---- Caches ----

void tn_tell_caches(tn_runner *runner);
// Resets each cache that has `reset_for` or `hear`, and tells it of all there is. False when memory ran out.
bool tn_rebuild_caches(tn_runner *runner, tn_reset_cause cause);
// The same for every cache. A restore calls the function above first, since those caches come before the libraries'
// state and the others after it.
void tn_refill_caches(tn_runner *runner, tn_reset_cause cause);

#endif
