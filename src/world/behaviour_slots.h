// Behaviour slots: the aspects that name behaviours, and the data that a behaviour brings to its entity.
#ifndef TN_WORLD_BEHAVIOUR_SLOTS_H
#define TN_WORLD_BEHAVIOUR_SLOTS_H

#include "world.h"

// Fills in the world's `behaviour` and `slot_shapes`.
bool tn_find_slot_shapes(tn_world *world);

// A place among the behaviours that one slot names. Start from zero.
typedef struct tn_slot_cursor {
    uint32_t field, item;
} tn_slot_cursor;

// The next behaviour in a slot's value, or none at the end. The value may change between calls.
tn_being tn_next_behaviour(const tn_world *world, tn_shape slot, const void *value, tn_slot_cursor *cursor);

static inline tn_range tn_behaviour_data(const tn_catalog *catalog, tn_being behaviour) {
    return catalog->layouts.items[catalog->beings.items[behaviour.id].row.layout].parts;
}

// Grants a live entity each aspect of the behaviour that it lacks. These return false when memory runs out.
bool tn_grant_behaviour_data(tn_world *world, uint32_t slot, tn_being behaviour);
// The same for every behaviour in its slots.
bool tn_grant_all_behaviour_data(tn_world *world, uint32_t slot);

#endif
