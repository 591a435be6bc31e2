// What hashes, snapshots, saves, recordings and reload share.
#ifndef TN_HISTORY_HISTORY_H
#define TN_HISTORY_HISTORY_H

#include "frame/assembly/assembly.h"
#include "frame/messages/messages.h"
#include "frame/step/step.h"

#include <tenet/history.h>

// The first runner from `index` on whose world is state or, `with_presentation`, is not omitted. NULL for none.
static inline tn_runner *tn_runner_from(const tn_runtime *runtime, uint32_t index, bool with_presentation) {
    for (; index < runtime->runner_count; index++) {
        tn_runner *runner = &runtime->runners[index];
        if (with_presentation ? !runner->is_omitted : !runner->desc->presentation) return runner;
    }
    return NULL;
}

// NOLINTBEGIN(bugprone-macro-parentheses): `runner` is a name that this declares
#define TN_EACH_RUNNER(runner, runtime, with_presentation)                          \
    for (tn_runner *runner = tn_runner_from(runtime, 0, with_presentation); runner; \
         runner = tn_runner_from(runtime, runner->index + 1, with_presentation))
#define TN_EACH_STATE_RUNNER(runner, runtime) TN_EACH_RUNNER(runner, runtime, false)
// NOLINTEND(bugprone-macro-parentheses)

static inline bool tn_is_resource(const tn_runtime *runtime, tn_shape shape) {
    return tn_shape_record_of(runtime->knowledge, shape)->kind == TN_RESOURCE;
}

// Each world has its own resources, and the profile is the main one's.
static inline bool tn_is_in_profile(const tn_runner *runner, tn_shape shape) {
    return runner->index == 0 && tn_shape_record_of(runner->runtime->knowledge, shape)->flags & TN_SHAPE_PROFILE;
}

static inline uint8_t *tn_resource_in(const tn_runner *runner, tn_shape shape) {
    return runner->resources + runner->runtime->facts[shape.id].resource_offset;
}

static inline bool tn_is_state_bridge(const tn_bridge *bridge) {
    return !bridge->destination.runner->desc->presentation;
}

// Makes a world as it was before its first entity, apart from the profile.
void tn_restart_runner(tn_runner *runner);
// The same for every world that is state, and the bridges into them.
void tn_restart_worlds(tn_runtime *runtime);
bool tn_can_snapshot(const tn_runtime *runtime);
// Brings all that is not state into line with state that has just been replaced. It fails, and says so, only
// when memory runs out.
tn_status tn_refresh_derived_state(tn_runtime *runtime, tn_reset_cause cause);

// 0 for a world that has seen no watched component.
uint64_t tn_hash_watched(const tn_runner *runner);

// How an entity rests, as a save holds it: 0 for one that does not, and is owed nothing for having done so.
uint32_t tn_rest_flags(const tn_world *world, uint32_t slot);

// ---- unsaved.c: the bytes of a program's structs that no field describes ----

// Sets each byte of `mask`, which is of the shape's size, that a field describes.
void tn_mark_described(const tn_catalog *catalog, tn_shape shape, uint8_t *mask);
// For a value that is being saved. Warns, once for each shape, of members that were not marked as not state.
void tn_warn_of_gaps(tn_runtime *runtime, tn_shape shape, const uint8_t *value);
// After a load. Warns of each component whose handles it has reset, and which no cache follows.
void tn_warn_of_unheard_handles(const tn_runtime *runtime, const char *path);

// ---- recording.c ----

// A place in a recording or a replay, which a snapshot keeps.
typedef struct tn_bookmark {
    uint32_t number;     // of the recording; 0 for none
    uint32_t tail, size; // where its last hash lay, and its end
    uint64_t hash;       // of what lay between those
} tn_bookmark;

tn_bookmark tn_recording_mark(const tn_runtime *runtime);
// After a restore. A recording that does not lead to that state any more is ended.
void tn_cut_recording(tn_runtime *runtime, tn_bookmark mark);
// What has been recorded can still be written. A replay stops, and the game goes on from there.
void tn_end_recording(tn_runtime *runtime);
void tn_remove_recorder(tn_runtime *runtime);

// ---- replay.c ----

// As tn_check_unshared, for a call that would end or move a replay, which one of that replay's own edits may not.
tn_status tn_check_may_replace(const tn_runtime *runtime, const char *function);

#endif
