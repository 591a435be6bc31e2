// The names that placements give to entities. Only a scene's can be looked up: a child's is not unique.
#ifndef TN_WORLD_NAMES_H
#define TN_WORLD_NAMES_H

#include "world.h"

// NULL when the entity has none.
static inline const tn_name *tn_name_at(const tn_world *world, uint32_t slot) {
    return tn_set_find(&world->names, slot);
}

// The entity has none yet. Returns false when memory runs out.
bool tn_give_name(tn_world *world, uint32_t slot, tn_name name);
void tn_forget_name(tn_world *world, uint32_t slot);
// TN_NO_SLOT when there is none.
uint32_t tn_slot_named(const tn_world *world, const char *name);

// Builds the look-up anew, after `names` was filled from outside. It cannot fail once `slots_by_name` has room.
void tn_index_names(tn_world *world);

#endif
