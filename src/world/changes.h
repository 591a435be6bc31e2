// Changing a world. Each change shows at once to whoever looks. While the world is `holding` or `in_step`, a draft
// stands in for whatever would move memory, until the world is settled or committed.
#ifndef TN_WORLD_CHANGES_H
#define TN_WORLD_CHANGES_H

#include "world.h"

// These take live entities and stored shapes, and fail only when memory runs out.

// Makes an entity with exactly this row's components. TN_NO_SLOT after a failure.
uint32_t tn_add_entity(tn_world *world, tn_being being, tn_row row);
// With NULL, a new component has its defaults and an old one is left alone.
bool tn_add_component(tn_world *world, uint32_t slot, tn_shape shape, const void *value);
bool tn_remove_component(tn_world *world, uint32_t slot, tn_shape shape);
// The entity has fallen dormant or woken, and its components are to move as soon as they may.
bool tn_follow_dormancy(tn_world *world, uint32_t slot);

typedef enum tn_farewell { TN_NO_GRAVES, TN_WITH_GRAVES } tn_farewell;

// Ends an entity and its descendants. Those that have behaviours, and have had their first step, may get graves.
void tn_remove_entity(tn_world *world, uint32_t slot, tn_farewell farewell);

// The grave of an entity that died in this step, or NULL. It is good until the next death.
const tn_grave *tn_grave_of(const tn_world *world, tn_entity entity);
void *tn_buried_value(const tn_grave *grave, tn_shape shape);

static inline bool tn_is_newborn_of(const tn_world *world, uint32_t slot, const void *spawner) {
    return tn_table_at(world, slot) == TN_NURSERY_TABLE &&
           world->newborn.items[tn_row_at(world, slot)].spawner == spawner;
}

static inline bool tn_is_unsettled(const tn_world *world) {
    return world->is_unsettled;
}

// Moves the rows that were held, and removes those of the dead.
void tn_settle(tn_world *world);
// Brings the newborn to rest, in a settled world.
void tn_deliver_newborn(tn_world *world);
// Does both, and frees the graves and slots of the dead.
void tn_commit(tn_world *world);

#endif
