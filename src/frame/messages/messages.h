// Calling exclusive code: listeners, the handlers and callbacks of behaviours, and the scopes that they run in.
#ifndef TN_FRAME_MESSAGES_MESSAGES_H
#define TN_FRAME_MESSAGES_MESSAGES_H

#include "frame/state/runtime.h"

// ---- Messages ----

void tn_deliver_signals(tn_runner *runner);
void tn_drain_events(tn_runner *runner);
void tn_forget_ended_listeners(tn_runner *runner);

// ---- Behaviours ----

// Around each call of exclusive code. Rows are held still until the outermost has ended.
static inline void *tn_begin_callback(tn_runner *runner, void *user) {
    void *outer_user = runner->callbacks.step.user;
    runner->callbacks.step.user = user;
    runner->callback_depth++;
    runner->world.holding = true;
    return outer_user;
}

static inline void tn_end_callback(tn_runner *runner, void *outer_user) {
    runner->callbacks.step.user = outer_user;
    if (--runner->callback_depth) return;
    runner->world.holding = false;
    if (tn_is_unsettled(&runner->world)) tn_settle(&runner->world);
}

// For the entities that have not had theirs, and whose serial numbers are below `limit`.
void tn_run_spawn_callbacks(tn_runner *runner, uint64_t limit);
// `which` is TN_HAS_UPDATE or TN_HAS_LATE_UPDATE.
void tn_run_update_callbacks(tn_runner *runner, uint32_t which);
void tn_run_destroy_callbacks(tn_runner *runner);
// Calls the handlers of an entity's behaviours. It may have died in this step.
void tn_tell_behaviours(tn_runner *runner, tn_entity entity, tn_shape message, const void *value);
void tn_tell_all_behaviours(tn_runner *runner, tn_shape event, const void *value);

// ---- Scopes ----

// Lets callbacks run on a runner outside its step. Returns what tn_end_callback_scope needs.
bool tn_begin_callback_scope(tn_runner *runner);
void tn_end_callback_scope(tn_runner *runner, bool was_busy);

// Runs the last callbacks of the dead, and ends the links to them, until that brings no more deaths.
void tn_finish_deaths(tn_runner *runner);
// Ends a step or a scope: the dead go, the newborn join their tables, and caches are told.
void tn_commit_step(tn_runner *runner);

#endif
