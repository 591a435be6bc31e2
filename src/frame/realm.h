// A realm is a world with all that runs it.
#ifndef TN_FRAME_REALM_H
#define TN_FRAME_REALM_H

#include "controls.h"
#include "messages.h"
#include "schedule.h"
#include "world/changes.h"
#include "world/previous.h"

enum { TN_MOST_EMIT_DEPTH = 32 };

typedef struct tn_cache {
    const tn_declared_cache *declared;
    uint32_t id;
    void *value;
} tn_cache;

typedef struct tn_recalled {
    tn_shape shape;
    tn_previous_values values;
} tn_recalled;

// The entities that one loop over batches of one has still to visit.
typedef struct tn_walk_list {
    const tn_batch *batch; // only its address counts
    uint32_t stamp;        // 0 while it is free
    tn_roll roll;
} tn_walk_list;

typedef struct tn_slot_roll {
    tn_roll roll;
    uint64_t version; // 1 + the world's, while the roll is right
} tn_slot_roll;

struct tn_realm {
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
    tn_mailbag later, posted; // signals for the next waves, and events for the next drain

    int64_t furthest_tick;
    bool is_in_interlude;
    tn_mailbag signals, draining;
    tn_controls controls, pending;

    tn_context reader, writer, callbacks;
    uint8_t *rights;             // of callbacks and writers
    TN_ARRAY(tn_system) systems; // in sequence
    tn_indexes running_order;    // by wave, and then in sequence
    TN_ARRAY(tn_wave) waves;
    TN_ARRAY(tn_cache) caches;
    TN_ARRAY(const tn_hooks_desc *) hooks;
    TN_ARRAY(tn_recalled) recalled;
    TN_ARRAY(tn_listening) listeners;
    bool drain_is_upset;            // the listeners changed, or emits ran away, since a drain cleared it
    uint64_t last_unsaved_listener; // presentation counts its own, since the runtime's count is state

    tn_entity mourned; // the dead entity whose own callback is running
    uint32_t mourned_graves;
    int callback_depth, emit_depth;
    bool emits_ran_away; // one passed the limit, so the rest are refused until the outermost has returned
    tn_slot_roll *slot_rolls;
    struct tn_update_pass *update_pass;    // while one runs
    tn_roll rolls[TN_MOST_EMIT_DEPTH + 1]; // by emit depth
    tn_roll selected;
    TN_ARRAY(tn_walk_list) walks;
    uint32_t walk_stamp;
};

// ---- Steps ----

void tn_run_step(tn_realm *realm, float dt);
// Lets callbacks run on a realm outside its step. Returns what tn_end_interlude needs.
bool tn_begin_interlude(tn_realm *realm);
void tn_end_interlude(tn_realm *realm, bool was_busy);

// ---- Behaviours ----

// Around each call of exclusive code. Rows are held still until the outermost has ended.
static inline void *tn_begin_callback(tn_realm *realm, void *user) {
    void *outer_user = realm->callbacks.step.user;
    realm->callbacks.step.user = user;
    realm->callback_depth++;
    realm->world.holding = true;
    return outer_user;
}

static inline void tn_end_callback(tn_realm *realm, void *outer_user) {
    realm->callbacks.step.user = outer_user;
    if (--realm->callback_depth) return;
    realm->world.holding = false;
    if (tn_is_unsettled(&realm->world)) tn_settle(&realm->world);
}

// For the entities that have not had theirs, and whose serial numbers are below `limit`.
void tn_run_spawn_callbacks(tn_realm *realm, uint64_t limit);
// `which` is TN_HAS_UPDATE or TN_HAS_LATE_UPDATE.
void tn_run_update_callbacks(tn_realm *realm, uint32_t which);
void tn_run_destroy_callbacks(tn_realm *realm);
// Calls the handlers of an entity's behaviours. It may have died in this step.
void tn_tell_behaviours(tn_realm *realm, tn_entity entity, tn_shape message, const void *value);
void tn_tell_all_behaviours(tn_realm *realm, tn_shape event, const void *value);

// ---- Caches ----

void tn_tell_caches(tn_realm *realm);
// Resets each cache, and tells it of all there is.
void tn_refill_caches(tn_realm *realm);

#endif
