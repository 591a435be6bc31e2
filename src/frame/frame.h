// A runtime from the inside: its realms, and what they share.
#ifndef TN_FRAME_FRAME_H
#define TN_FRAME_FRAME_H

#include "base/threads.h"
#include "bridges.h"
#include "commands.h"
#include "realm.h"
#include "world/changes.h"

#include <tenet/input.h>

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

typedef struct tn_failed_request {
    tn_failure kind;
    char name[TN_SAVE_NAME_SIZE];
} tn_failed_request;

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
    uint8_t *reading_rights;
    const tn_passes_ *no_passes;
    tn_shape after, persistent;
    uint32_t behaviour_callbacks;

    tn_pool pool;
    tn_course course;
    tn_scene next_scene;
    tn_realm *realms;
    uint32_t realm_count;
    TN_ARRAY(tn_bridge) bridges;

    tn_controls devices;
    tn_controls held;                     // what the devices held at the main world's last step, which is state
    TN_ARRAY(tn_failed_request) failures; // input that no step has read yet
    tn_pace pace;
    int64_t leftover; // in fractions of a tick
    tn_frame frame;
    bool is_busy;       // a tick, or a callback between ticks, is running
    bool awaits_host;   // the game has asked for something, so the frame ends with this tick
    bool hides_signals; // bridges are running again, on a step that they have seen
    tn_map reported;    // faults, so that one in a loop is not reported at every turn
    uint64_t last_listener;

    tn_workers *workers;
    tn_task_pool threads;
    TN_ARRAY(tn_context *) jobs;

    tn_witness witness;
    uint32_t recordings; // how many have been started
    bool was_replaced;   // by a load or a reload
    uint64_t epoch;      // tells snapshots of this runtime, since its last load, from all others
};

// As tn_runtime_new, but with empty worlds: no scene is spawned, and no cache or bridge has run.
tn_runtime *tn_build_runtime(tn_setup *setup, tn_status *failure);
// Forgets all that was worked out from the worlds' contents, after they were replaced.
void tn_forget_surveys(tn_runtime *runtime);
// Refuses a call that is only for between ticks.
tn_status tn_check_idle(const tn_runtime *runtime, const char *function);

// Zeroed, and lasts as long as the runtime. NULL after failing the set-up.
void *tn_lasting(tn_runtime *runtime, size_t size);

// Marks the runtime as busy or not, and takes or gives the writers' rights. Returns what it was.
bool tn_set_busy(tn_runtime *runtime, bool busy);
// Starts the clock if there is a tracer; then gives it the timing.
uint64_t tn_trace_start(const tn_runtime *runtime);
void tn_trace(const tn_realm *realm, const char *name, uint64_t start);

// Carries out a change of scene that was asked for, if any.
void tn_turn_scene(tn_runtime *runtime);

// Presentation goes on while the game is suspended, so that its menu can move.
static inline bool tn_stands_still(const tn_realm *realm) {
    return realm->runtime->course.is_suspended && !realm->desc->presentation;
}

static inline void tn_activate_at(tn_context *context, int64_t tick, float dt) {
    context->is_active = true;
    context->has_drawn = false;
    context->step.passes_ = context->passes;
    context->step.tick = tick;
    context->step.dt = dt;
}

static inline void tn_activate(tn_context *context, float dt) {
    tn_activate_at(context, context->realm->tick, dt);
}

// A step that is kept must fail every inline check, so that using it is reported.
static inline void tn_deactivate_with(tn_context *context, const tn_passes_ *no_passes) {
    context->is_active = false;
    context->step.passes_ = no_passes;
    context->step.outbox_.key = 0;
}

static inline void tn_deactivate(tn_context *context) {
    tn_deactivate_with(context, context->realm->runtime->no_passes);
}

static inline size_t tn_action_slots(const tn_runtime *runtime) {
    return (size_t)runtime->knowledge->catalog.actions.count * TN_MOST_PLAYERS;
}

static inline size_t tn_axis_slots(const tn_runtime *runtime) {
    return (size_t)runtime->knowledge->catalog.axes.count * TN_MOST_PLAYERS;
}

#endif
