// What hashes, snapshots, saves, recordings and reload share.
#ifndef TN_HISTORY_HISTORY_H
#define TN_HISTORY_HISTORY_H

#include "frame/frame.h"

#include <tenet/history.h>

// The first realm from `index` on whose world is state, or NULL.
static inline tn_realm *tn_state_realm(const tn_runtime *runtime, uint32_t index) {
    while (index < runtime->realm_count && runtime->realms[index].desc->presentation) index++;
    return index < runtime->realm_count ? &runtime->realms[index] : NULL;
}

// NOLINTBEGIN(bugprone-macro-parentheses): `realm` is a name that this declares
#define TN_EACH_STATE_REALM(realm, runtime) \
    for (tn_realm *realm = tn_state_realm(runtime, 0); realm; realm = tn_state_realm(runtime, realm->index + 1))
// NOLINTEND(bugprone-macro-parentheses)

static inline bool tn_is_resource(const tn_runtime *runtime, tn_shape shape) {
    return tn_shape_record_of(runtime->knowledge, shape)->kind == TN_RESOURCE;
}

static inline uint8_t *tn_resource_in(const tn_realm *realm, tn_shape shape) {
    return realm->resources + realm->runtime->facts[shape.id].resource_offset;
}

static inline bool tn_is_state_bridge(const tn_bridge *bridge) {
    return !bridge->destination.realm->desc->presentation;
}

// By value and by name, never by id.
uint64_t tn_hash_field(const tn_dictionary *dictionary, const tn_field_record *field, const uint8_t *at);

// Makes a world as it was before its first entity.
void tn_restart_realm(tn_realm *realm);
// The same for every world that is state, and the bridges into them.
void tn_restart_worlds(tn_runtime *runtime);
bool tn_can_snapshot(const tn_runtime *runtime);
// Brings all that is not state into line with state that has just been replaced. It fails, and says so, only
// when memory runs out.
tn_status tn_settle_in(tn_runtime *runtime);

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
void tn_dismiss_witness(tn_runtime *runtime);

// ---- replay.c ----

// As tn_check_idle, for a call that would end or move a replay, which one of that replay's own edits may not.
tn_status tn_check_may_replace(const tn_runtime *runtime, const char *function);

#endif
