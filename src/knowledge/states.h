// Finding one's way among the compiled states.
#ifndef TN_KNOWLEDGE_STATES_H
#define TN_KNOWLEDGE_STATES_H

#include "catalog.h"

#include "base/buffer.h"

// The index of this being's state, or TN_NO_STATE.
uint32_t tn_find_state(const tn_catalog *catalog, tn_being being);

// Whether `inner` is `outer`, or lies below it.
static inline bool tn_is_within(const tn_catalog *catalog, uint32_t inner, uint32_t outer) {
    const tn_state_record *states = catalog->states.items;
    while (states[inner].depth > states[outer].depth) inner = states[inner].parent;
    return inner == outer;
}

// How many slots the state and its ancestors read.
static inline uint32_t tn_slot_count(const tn_state_record *state) {
    return state->first_slot + state->sources.count;
}

// Whose value lies in one of those slots.
tn_being tn_source_in(const tn_catalog *catalog, uint32_t state, uint32_t slot);

// Whether an agent is granted this part of a state's row. The rest describe the state itself.
bool tn_is_granted(const tn_catalog *catalog, tn_shape shape);

// The name of the TN_SHAPE_HELD component that keeps what this state's grant of `aspect` lies over.
void tn_put_held_name(tn_buffer *name, const tn_catalog *catalog, uint32_t state, tn_shape aspect);

// Whether a sensor's Probe can read this field of this shape.
bool tn_can_probe(const tn_catalog *catalog, tn_shape shape, const tn_field_record *field);

#endif
