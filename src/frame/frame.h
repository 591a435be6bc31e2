// A runtime from the inside.
//
// A realm is a world with all that runs it. A context is a tn_step with the facts behind its rights: every verb casts
// its step back to one.
#ifndef TN_FRAME_FRAME_H
#define TN_FRAME_FRAME_H

#include "base/threads.h"
#include "setup.h"
#include "world/changes.h"
#include "world/previous.h"
#include "world/roll.h"

#include <tenet/input.h>
#include <tenet/runtime.h>

enum { TN_MOST_EMIT_DEPTH = 32 };

typedef struct tn_realm tn_realm;

// ---- Contexts ----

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

// What a system or a bridge visits, laid out ahead as runs of plain arrays.
typedef struct tn_survey {
    tn_selection selection;
    tn_term_ *terms;
    tn_shape *shapes; // beside each term
    uint32_t term_count;
    TN_ARRAY(tn_run_) runs;
    TN_ARRAY(void *) columns;
    TN_ARRAY(tn_range) shares; // of the runs
    uint64_t version;          // 1 + the world's when the runs were found
} tn_survey;

typedef struct tn_context {
    tn_step step;
    tn_realm *realm;
    tn_role role;
    bool is_active;
    bool has_drawn; // `random` has been started for this step
    bool has_used_chance;
    bool is_incomplete; // memory ran out, and a command was lost
    const char *name;
    const uint8_t *rights;        // while it is active
    const tn_system_desc *system; // or NULL
    const struct tn_bridge *bridge;
    const tn_survey *survey;
    tn_fault *catcher;
    uint64_t last_fault; // the hash of the latest that was queued
    tn_random random;
    tn_bytes commands;
    tn_arena decoys; // what a misused batch is given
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

// ---- What runs ----

typedef struct tn_system {
    const tn_declared_system *declared;
    tn_context context; // for a parallel system, the pattern of its shares'
    TN_ARRAY(tn_context) shares;
    tn_survey survey;
    uint32_t wave;        // from 1
    bool is_ready;        // false when memory ran out before it could run
    uint64_t nanoseconds; // what it lately took, which decides only whether threads are worth waking
} tn_system;

typedef struct tn_counterpart_pair {
    tn_entity source, counterpart;
    tn_being being; // the source's, since after a restore its handle may come back as another
    uint32_t unused;
} tn_counterpart_pair;

typedef struct tn_bridge {
    const tn_declared_bridge *declared;
    tn_context source, destination;
    tn_survey survey;
    bool keeps_counterparts;
    tn_set pairs;         // by the source's slot
    uint64_t versions[2]; // of its two worlds when the pairs were last right, + 1
} tn_bridge;

typedef struct tn_cache {
    const tn_declared_cache *declared;
    uint32_t id;
    void *value;
} tn_cache;

// ---- Messages ----

typedef struct tn_letter {
    tn_shape shape;
    uint32_t index; // among those of its shape
} tn_letter;

// Messages in the order sent, with those of each shape in one array.
typedef struct tn_mailbag {
    tn_bytes *values; // by shape
    TN_ARRAY(tn_letter) letters;
} tn_mailbag;

typedef struct tn_listening {
    uint64_t id;
    tn_listener_desc desc; // `run` is NULL once it is removed
} tn_listening;

// ---- Input ----

enum { TN_IS_HELD = 1, TN_WAS_PRESSED = 2, TN_WAS_RELEASED = 4 };

// Both by player, then by index.
typedef struct tn_controls {
    uint8_t *actions;
    float *axes;
} tn_controls;

// ---- Realms ----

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
    tn_mailbag later, posted; // signals for the next step, and events for the next drain

    int64_t furthest_tick;
    bool waves_have_begun; // so a callback's signal is for the next step
    bool is_in_interlude;
    tn_mailbag signals, draining;
    tn_controls controls, pending;

    tn_context reader, writer, callbacks;
    uint8_t *rights;             // of callbacks and writers
    TN_ARRAY(tn_system) systems; // in sequence
    tn_indexes running_order;    // by wave, and then in sequence
    TN_ARRAY(tn_cache) caches;
    TN_ARRAY(const tn_hooks_desc *) hooks;
    TN_ARRAY(tn_recalled) recalled;
    TN_ARRAY(tn_listening) listeners;

    tn_entity mourned; // the dead entity whose own callback is running
    uint32_t mourned_graves;
    int callback_depth, emit_depth;
    tn_slot_roll *slot_rolls;
    tn_roll rolls[TN_MOST_EMIT_DEPTH + 1]; // by emit depth
    tn_roll selected;
    TN_ARRAY(tn_walk_list) walks;
    uint32_t walk_stamp;
};

// Which callbacks any behaviour has.
enum { TN_HAS_SPAWN = 1, TN_HAS_UPDATE = 2, TN_HAS_LATE_UPDATE = 4, TN_HAS_DESTROY = 8 };
// Who hears a message.
enum { TN_HEARD_BY_WORLD = 1, TN_HEARD_BY_BEHAVIOUR = 2 };

typedef struct tn_shape_facts {
    uint64_t key, name_hash;
    uint32_t resource_offset, target_offset;
    uint8_t heard_by;
} tn_shape_facts;

// The state of the game as a whole.
typedef struct tn_course {
    tn_scene scene;
    bool scene_is_new; // its on_scene is owed
    bool is_suspended;
    bool has_used_chance; // so the seed matters
    uint64_t seed;
} tn_course;

// How a recording or a replay takes part. Each function may be NULL.
typedef struct tn_witness {
    void (*before_step)(void *user, tn_realm *realm, float dt); // its input is about to be read
    void (*after_step)(void *user, tn_realm *realm);
    // Steps the worlds that are state as far as the main one's next step, in the frame's stead. False at the end.
    bool (*play)(void *user, tn_runtime *runtime);
    void (*release)(void *user);
    void *user;
} tn_witness;

struct tn_runtime {
    tn_setup *setup;
    const tn_knowledge *knowledge;
    const tn_allocator *allocator;
    const tn_log *log;
    tn_arena arena;
    int tick_rate;
    uint32_t shape_count, id_count; // ids are shapes, then caches
    uint32_t resources_size;
    tn_shape_facts *facts;
    uint8_t *no_rights, *reading_rights;
    tn_shape after, persistent;
    uint32_t behaviour_callbacks;

    tn_pool pool;
    tn_course course;
    tn_scene next_scene;
    tn_realm *realms;
    uint32_t realm_count;
    TN_ARRAY(tn_bridge) bridges;

    tn_controls devices;
    tn_controls held; // what the devices held at the main world's last step, which is state
    tn_pace pace;
    int64_t leftover; // in fractions of a tick
    tn_frame frame;
    bool is_busy;       // a tick, or a callback between ticks, is running
    bool hides_signals; // bridges are running again, on a step that they have seen
    tn_map reported;    // faults, so that one in a loop is not reported at every turn
    uint64_t last_listener;

    tn_workers *workers;
    tn_task_pool threads;
    TN_ARRAY(tn_context *) jobs;

    tn_witness witness;
    uint32_t recordings; // how many have been started
    uint64_t epoch;      // tells snapshots of this runtime, since its last load, from all others
};

// Presentation goes on while the game is suspended, so that its menu can move.
static inline bool tn_stands_still(const tn_realm *realm) {
    return realm->runtime->course.is_suspended && !realm->desc->presentation;
}

// ---- contexts.c ----

// Zeroed, and lasts as long as the runtime. NULL after failing the set-up.
void *tn_lasting(tn_runtime *runtime, size_t size);
void tn_start_context(tn_context *context, tn_realm *realm, tn_role role, const char *name, const uint8_t *rights);
void tn_free_context(tn_context *context);

static inline void tn_activate(tn_context *context, float dt) {
    context->is_active = true;
    context->has_drawn = false;
    context->step.rights_ = context->rights;
    context->step.tick = context->realm->tick;
    context->step.dt = dt;
}

static inline void tn_deactivate(tn_context *context) {
    context->is_active = false;
    context->step.rights_ = context->realm->runtime->no_rights;
    context->step.run_count_ = 0;
    context->step.needs_walk_ = true; // so that tn_next on a step that was kept is reported
}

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

// ---- access.c ----

// Binds a declaration's names, checks their kinds, and gives its rights by id. NULL after failing the set-up.
uint8_t *tn_bind_access(tn_realm *realm, tn_access *access, const char *user);
void tn_plan_survey(tn_realm *realm, const tn_access *access, const char *user, tn_survey *survey);

// ---- schedule.c ----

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

// ---- surveys.c and queries.c ----

// Finds the runs again if the world has changed, in shares of at most `share_size`. False when memory runs out.
bool tn_refresh_survey(const tn_realm *realm, tn_survey *survey, uint32_t share_size);
void tn_show_share(tn_context *context, uint32_t share);
void tn_free_survey(const tn_allocator *allocator, tn_survey *survey);
// Puts a roll in spawn order, with prerequisites first, and reports a cycle.
bool tn_order_roll(tn_context *context, tn_roll *roll);

// ---- commands.c ----

typedef enum tn_command_kind {
    TN_DO_GRANT,
    TN_DO_REVOKE,
    TN_DO_DESTROY,
    TN_DO_SPAWN,
    TN_DO_OVERRIDE,
    TN_DO_PARENT,
    TN_DO_PUBLISH,
    TN_DO_POST,
    TN_DO_SCENE,
    TN_DO_SUSPEND,
    TN_DO_FAULT,
    TN_DO_NOTHING
} tn_command_kind;

// `size` bytes follow it in the queue.
typedef struct tn_command {
    uint32_t kind; // a tn_command_kind
    uint32_t id;   // a shape, a being, a scene, a status or a flag
    uint32_t size;
    uint32_t count;
    tn_entity entity, other;
} tn_command;

tn_status tn_queue(tn_context *context, tn_command command, const void *bytes);
// Carries out what a system queued, in order.
void tn_replay(tn_context *context);

// ---- lifetimes.c. These act at once, on what has been checked. ----

tn_status tn_spawn_now(tn_context *context, const tn_spawn_desc *desc);
void tn_destroy_now(tn_realm *realm, tn_entity entity);
tn_status tn_set_parent_now(tn_context *context, tn_entity child, tn_entity parent);

// ---- messages.c ----

// NULL for `value` sends the defaults. Returns the copy, or NULL when memory runs out.
void *tn_send(const tn_runtime *runtime, tn_mailbag *bag, tn_shape shape, const void *value);
void tn_empty_mailbag(tn_mailbag *bag);
void tn_swap_mailbags(tn_mailbag *one, tn_mailbag *other);

static inline void *tn_open_letter(const tn_runtime *runtime, const tn_mailbag *bag, tn_letter letter) {
    return bag->values[letter.shape.id].items +
           (size_t)letter.index * tn_shape_record_of(runtime->knowledge, letter.shape)->size;
}

void tn_deliver_signals(tn_realm *realm);
void tn_drain_events(tn_realm *realm);
void tn_forget_ended_listeners(tn_realm *realm);

// ---- behaviours.c ----

// Around each call of exclusive code. Rows are held still until the outermost has ended.
void *tn_begin_callback(tn_realm *realm, void *user);
void tn_end_callback(tn_realm *realm, void *outer_user);

void tn_run_spawn_callbacks(tn_realm *realm);
// `which` is TN_HAS_UPDATE or TN_HAS_LATE_UPDATE.
void tn_run_update_callbacks(tn_realm *realm, uint32_t which);
void tn_run_destroy_callbacks(tn_realm *realm);
// Calls the handlers of an entity's behaviours. It may have died in this step.
void tn_tell_behaviours(tn_realm *realm, tn_entity entity, tn_shape message, const void *value);
void tn_tell_all_behaviours(tn_realm *realm, tn_shape event, const void *value);

// ---- waves.c, stepping.c, scenes.c, caches.c, bridges.c and input.c ----

void tn_run_waves(tn_realm *realm, float dt);

void tn_run_step(tn_realm *realm, float dt);
// Lets callbacks run on a realm outside its step. Returns what tn_end_interlude needs.
bool tn_begin_interlude(tn_realm *realm);
void tn_end_interlude(tn_realm *realm, bool was_busy);
// Marks the runtime as busy or not, and takes or gives the writers' rights. Returns what it was.
bool tn_set_busy(tn_runtime *runtime, bool busy);
// Starts the clock if there is a tracer; then gives it the timing.
uint64_t tn_trace_start(const tn_runtime *runtime);
void tn_trace(const tn_realm *realm, const char *name, uint64_t start);

// Carries out a change of scene that was asked for, if any.
void tn_turn_scene(tn_runtime *runtime);

void tn_tell_caches(tn_realm *realm);
// Resets each cache, and tells it of all there is.
void tn_refill_caches(tn_realm *realm);

void tn_run_bridges(tn_realm *source);
// Runs the bridges to presentation worlds, or all of them, again and with no signals.
void tn_refresh_bridges(tn_runtime *runtime, bool all);

bool tn_make_controls(tn_runtime *runtime, tn_controls *controls);
void tn_copy_controls(const tn_runtime *runtime, tn_controls to, tn_controls from);
void tn_clear_controls(const tn_runtime *runtime, tn_controls controls);
void tn_read_input(tn_realm *realm);

static inline size_t tn_action_slots(const tn_runtime *runtime) {
    return (size_t)runtime->knowledge->catalog.actions.count * TN_MOST_PLAYERS;
}

static inline size_t tn_axis_slots(const tn_runtime *runtime) {
    return (size_t)runtime->knowledge->catalog.axes.count * TN_MOST_PLAYERS;
}

// ---- runtime.c ----

// As tn_runtime_new, but with empty worlds: no scene is spawned, and no cache or bridge has run.
tn_runtime *tn_build_runtime(tn_setup *setup, tn_status *failure);
// Forgets all that was worked out from the worlds' contents, after they were replaced.
void tn_forget_surveys(tn_runtime *runtime);
// Refuses a call that is only for between ticks.
tn_status tn_check_idle(const tn_runtime *runtime, const char *function);

#endif
