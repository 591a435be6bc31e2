// What a language binding, or a layer above the frame, needs beyond the public API. It knows shapes by id, not by
// struct, and turns misuse into errors of its own.
#ifndef TN_FRAME_BINDING_H
#define TN_FRAME_BINDING_H

#include "base/report.h"
#include "knowledge/knowledge.h"
#include "knowledge/value.h"

#include <tenet/runtime.h>

// ---- Faults ----

typedef struct tn_fault {
    tn_status status; // the first since it was last set to TN_OK
    char message[512];
} tn_fault;

// From now on this step's misuse goes to `fault`, and not to the log or the frame's status. NULL ends that. Returns
// the catcher that it replaces. Not for a reader.
tn_fault *tn_catch_faults(tn_step *step, tn_fault *fault);

// Reports misuse, as the verbs do. Returns `status`.
tn_status tn_fault_in(const tn_step *step, tn_status status, const char *format, ...) TN_PRINTF(3, 4);

// Makes `status` the frame's, if it has none yet, for an error that the caller has reported itself.
void tn_fail_frame(tn_step *step, tn_status status);

// ---- Where a step is ----

tn_runtime *tn_runtime_of(const tn_step *step);
// The world that it acts on: 0 for the main one.
uint32_t tn_world_index_of(const tn_step *step);
bool tn_is_presentation(const tn_step *step);
// Whether this tick has been run before, and was undone by a restore.
bool tn_is_rerun(const tn_step *step);
// Ends the frame with this tick, so that the host can do what the game has asked for. Only on the thread that ticks.
void tn_await_host(const tn_step *step);
int tn_tick_rate_of(const tn_step *step);
// Whether the world is in FixedUpdate.
bool tn_is_fixed(const tn_step *step);

// The seconds of all this world's steps, this one included.
double tn_seconds_of(const tn_step *step);

// Calls `work` with a step of its own on the same world, which can only read, and whose chance is not the game's. Its
// faults may be caught. `name` is for messages.
void tn_run_as_reader(const tn_step *step, const char *name, void (*work)(tn_step *step, void *user), void *user);

// ---- Values ----

// Stands for the texts and lists of content and of play. It lasts as long as the runtime.
const tn_dictionary *tn_dictionary_of(const tn_step *step);

// Like tn_alive, but also true for the dead entity whose own signal or destroy callback is running.
bool tn_is_readable(const tn_step *step, tn_entity entity);
// Whether it is alive, its being claims the concept, and it still has all that the concept reveals.
bool tn_plays_role(const tn_step *step, tn_entity entity, tn_concept role);
// The name of its placement, or NULL.
const char *tn_entity_name(const tn_step *step, tn_entity entity);

// ---- Queries by id ----

typedef struct tn_filter {
    tn_shape with[TN_MOST_TYPES];
    tn_concept roles[TN_MOST_TYPES];
    uint32_t with_count, role_count;
} tn_filter;

// The entities that match, in spawn order and without the newborn. The runtime keeps the array until the next call,
// so copy it. Each shape counts as a read. Only on the thread that ticks. NULL after a fault, and never otherwise.
const tn_entity *tn_select(tn_step *step, const tn_filter *filter, uint32_t *count);
// Whether an entity that was selected still matches.
bool tn_still_matches(const tn_step *step, const tn_filter *filter, tn_entity entity);

// ---- Behaviours ----

// Only for a behaviour's on_update or on_late_update, once it is done with `self`. If the call that comes next is to
// the same function, this begins it, gives the step its `user` and returns its `self`, so that a binding can prepare
// once for many calls. Otherwise it returns none, and the callback must return without using the step again.
tn_entity tn_next_update(tn_step *step);

// ---- Set-up ----

// Has each step keep this component's previous values for callbacks and exclusive systems; with none, every
// component's. Each costs a copy a step.
tn_status tn_keep_previous(tn_setup *setup, const char *world, tn_shape shape);

// Marks the set-up as failed, for a mistake that the caller has reported itself.
void tn_fail_setup(tn_setup *setup, tn_status status);

// A library's own part of a set-up, such as its registry of sensors.
typedef struct tn_extension {
    const char *name; // must outlive the runtime
    void *user;
    void (*finish)(tn_setup *setup, void *user); // at the head of tn_runtime_new, when all else has been declared
    void (*release)(void *user);
    void (*built)(tn_runtime *runtime, void *user); // once the set-up has become a runtime, whose worlds are empty
} tn_extension;

// `release` is called even when this fails.
tn_status tn_add_extension(tn_setup *setup, const tn_extension *extension);
// Its `user`, or NULL.
void *tn_find_extension(const tn_setup *setup, const char *name);
const tn_setup *tn_setup_of(const tn_step *step);

// Adds a read to a system that has been declared, and nothing to what it visits. With `main_thread`, the system stops
// being parallel.
tn_status tn_widen_system(tn_setup *setup, const char *system, const tn_type *read, bool main_thread);

#endif
