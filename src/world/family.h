// Parents and children. Only an entity that has been one has links, and no link ever names the dead.
#ifndef TN_WORLD_FAMILY_H
#define TN_WORLD_FAMILY_H

#include "world.h"

// NULL when the entity has neither a parent nor a child.
static inline tn_family *tn_family_at(const tn_world *world, uint32_t slot) {
    return tn_set_find(&world->families, slot);
}

static inline uint32_t tn_parent_at(const tn_world *world, uint32_t slot) {
    const tn_family *family = tn_family_at(world, slot);
    return family ? family->parent : TN_NO_SLOT;
}

// Makes `child` the last child of `parent`, unless it is its child already. A failure changes nothing.
tn_status tn_attach(tn_world *world, uint32_t child, uint32_t parent);
void tn_detach(tn_world *world, uint32_t child);
// Either may wake the child or make it dormant, and so move its components. This leaves it as it is.
void tn_unlink(tn_world *world, uint32_t child);

// Drops the links of an entity that is about to end, with all its descendants. Returns the next of them to end.
uint32_t tn_dissolve_family(tn_world *world, uint32_t slot);

#endif
