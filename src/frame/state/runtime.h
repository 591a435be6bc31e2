// A runtime from the inside: its runners, and what they share.
#ifndef TN_FRAME_STATE_RUNTIME_H
#define TN_FRAME_STATE_RUNTIME_H

#include "base/threads.h"
#include "bridge.h"
#include "commands.h"
#include "frame/binding.h"
#include "runner.h"
#include "world/changes.h"
#include "world/watching.h"

#include <tenet/input.h>

// Which callbacks any behaviour has.
enum { TN_HAS_SPAWN = 1, TN_HAS_UPDATE = 2, TN_HAS_LATE_UPDATE = 4, TN_HAS_DESTROY = 8 };
// Who hears a message.
enum { TN_HEARD_BY_WORLD = 1, TN_HEARD_BY_BEHAVIOUR = 2 };

typedef struct tn_shape_facts {
    uint64_t key, name_hash;
    uint32_t resource_offset, target_offset;
    uint8_t heard_by;
    bool is_shown;    // a bridge takes it to presentation
    const bool *gate; // of a handler that `heard_by` leaves out, or NULL
} tn_shape_facts;

// Granted, Changed or Revoked.
typedef struct tn_news_signal {
    tn_shape shape; // none in a game that lacks it
    uint32_t target_offset, component_offset;
} tn_news_signal;

// The state of the game as a whole.
typedef struct tn_game_state {
    tn_scene scene;
    bool scene_is_new; // its on_scene is owed
    bool is_suspended;
    bool has_used_chance; // so the seed matters
    uint64_t seed;
    uint32_t players; // a bit for each who is in
} tn_game_state;

// What the game knows of a scene with `$remember`. Saves hold these numbers.
enum {
    TN_SCENE_IS_KEPT = 1,   // it waits as it was left or, if it is being played, was found so
    TN_SCENE_IS_DOOMED = 2, // it is to be forgotten
};

typedef struct tn_failed_request {
    tn_failure kind;
    char name[TN_SAVE_NAME_SIZE];
} tn_failed_request;

typedef TN_ARRAY(tn_choice) tn_choices;

// A bit for each player. One who is in both leaves, and then another takes the number.
typedef struct tn_roster_change {
    uint32_t leaves, joins;
} tn_roster_change;

// How a recording or a replay takes part. Each function may be NULL.
typedef struct tn_recorder {
    void (*before_step)(void *user, tn_runner *runner, float dt); // its input is about to be read
    void (*after_step)(void *user, tn_runner *runner);
    // Steps the worlds that are state as far as the main one's next step, in the frame's stead. False at the end.
    bool (*play)(void *user, tn_runtime *runtime);
    void (*release)(void *user);
    void *user;
} tn_recorder;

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
    tn_shape after;
    tn_news_signal news[TN_NEWS_KINDS];
    tn_shape player_events[2]; // PlayerLeft and PlayerJoined, or none
    uint32_t behaviour_callbacks;

    tn_pool pool;
    tn_game_state game_state;
    uint8_t *scene_marks; // by scene; they are state
    tn_scene next_scene;
    bool has_scenes_to_forget; // at the end of this step
    tn_runner *runners;
    uint32_t runner_count;
    TN_ARRAY(tn_bridge) bridges;

    tn_input_state devices;
    tn_input_state held;                  // what the devices held at the main world's last step, which is state
    TN_ARRAY(tn_failed_request) failures; // input that no step has read yet
    tn_choices pending_choices;           // likewise
    tn_roster_change pending_roster;      // likewise
    tn_choices choices;                   // of the main world's last step
    tn_menu_source menu_source;
    bool shows_options;
    tn_sharing sharing;
    tn_pace pace;
    int64_t leftover; // in fractions of a tick
    tn_frame frame;
    bool is_busy;     // a tick, or a callback between ticks, is running
    bool awaits_host; // the game has asked for something, so the frame ends with this tick
    tn_map reported;  // faults, so that one in a loop is not reported at every turn
    uint64_t last_listener;

    tn_bytes save_list;    // input that stays until the next is pushed; see binding.h
    bool save_list_is_new; // no recording has it yet

    tn_workers *workers;
    tn_task_pool threads;
    TN_ARRAY(tn_context *) jobs;

    tn_recorder recorder;
    uint32_t recordings;    // how many have been started
    bool was_replaced;      // by a load or a reload
    uint32_t loaded_format; // of the save that libraries are given to load
    const tn_saved_package *loaded_packages;
    uint32_t loaded_package_count;
    uint64_t epoch; // tells snapshots of this runtime, since its last load, from all others
};

// Forgets all that was worked out from the worlds' contents, after they were replaced.
void tn_forget_query_caches(tn_runtime *runtime);
// Refuses a call that is only for between ticks.
tn_status tn_check_idle(const tn_runtime *runtime, const char *function);
// Also refuses it in a match, for a call that would change the game on one machine alone.
tn_status tn_check_unshared(const tn_runtime *runtime, const char *function);
// Gives a push to the match, if it is the match's to take.
bool tn_divert_push(const tn_runtime *runtime, tn_push push);

// Zeroed, and lasts as long as the runtime. NULL after failing the set-up.
void *tn_lasting(tn_runtime *runtime, size_t size);

// Marks the runtime as busy or not, and takes or gives the writers' rights. Returns what it was.
bool tn_set_busy(tn_runtime *runtime, bool busy);
// Starts the clock if there is a tracer; then gives it the timing.
uint64_t tn_trace_start(const tn_runtime *runtime);
void tn_trace(const tn_runner *runner, const char *name, uint64_t start);

// Forgets the scenes, and then carries out the change of scene, that were asked for, if any.
void tn_apply_scene_change(tn_runtime *runtime);
void tn_doom_scene(tn_runtime *runtime, tn_scene scene);

// Whether the game is elsewhere, and has the scene's entities.
static inline bool tn_is_scene_away(const tn_runtime *runtime, tn_scene scene) {
    return runtime->scene_marks[scene.id] & TN_SCENE_IS_KEPT && scene.id != runtime->game_state.scene.id;
}

// Presentation goes on while the game is suspended, so that its menu can move.
static inline bool tn_is_paused(const tn_runner *runner) {
    return runner->runtime->game_state.is_suspended && !runner->desc->presentation;
}

static inline void tn_activate_at(tn_context *context, int64_t tick, float dt) {
    context->is_active = true;
    context->has_drawn = false;
    context->step.passes_ = context->passes;
    context->step.tick = tick;
    context->step.dt = dt;
}

static inline void tn_activate(tn_context *context, float dt) {
    tn_activate_at(context, context->runner->tick, dt);
}

// A step that is kept must fail every inline check, so that using it is reported.
static inline void tn_deactivate_with(tn_context *context, const tn_passes_ *no_passes) {
    context->is_active = false;
    context->step.passes_ = no_passes;
    context->step.outbox_.key = 0;
}

static inline void tn_deactivate(tn_context *context) {
    tn_deactivate_with(context, context->runner->runtime->no_passes);
}

static inline size_t tn_action_slots(const tn_runtime *runtime) {
    return (size_t)runtime->knowledge->catalog.actions.count * TN_MOST_PLAYERS;
}

static inline size_t tn_axis_slots(const tn_runtime *runtime) {
    return (size_t)runtime->knowledge->catalog.axes.count * TN_MOST_PLAYERS;
}

#endif
