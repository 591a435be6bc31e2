// The names that placements give to entities. Only a scene's can be looked up: a child's is not unique.
#ifndef TN_WORLD_NAMES_H
#define TN_WORLD_NAMES_H

#include "world.h"

// NULL when the entity has none.
static inline const tn_name *tn_name_at(const tn_world *world, uint32_t slot) {
    return tn_set_find(&world->names, slot);
}

// The row that an entity of this being and name was made from. `name` may be NULL.
static inline tn_row_id tn_row_id_for(const tn_catalog *catalog, tn_being being, const tn_name *name) {
    if (!name || !(name->is_child ? name->owner.id : name->scene.id)) return (tn_row_id){.being = being};
    tn_range group = name->is_child ? catalog->beings.items[name->owner.id].children
                                    : catalog->scenes.items[name->scene.id].placements;
    return (tn_row_id){being, group.first, name->text};
}

// The entity has none yet. Returns false when memory runs out.
bool tn_give_name(tn_world *world, uint32_t slot, tn_name name);
void tn_forget_name(tn_world *world, uint32_t slot);
// The entity is in another scene now. It gives up its name if that is taken there.
void tn_move_name(tn_world *world, uint32_t slot, tn_scene from);

// Each remembered scene has names of its own, and none for `away` is the one being played. These give TN_NO_SLOT when
// there is no such entity.
uint32_t tn_slot_named_in(const tn_world *world, tn_scene away, const char *name);
// Also finds a Persistent entity, which will be there when the game comes back.
uint32_t tn_slot_named_for(const tn_world *world, tn_scene away, const char *name);

static inline uint32_t tn_slot_named(const tn_world *world, const char *name) {
    return tn_slot_named_in(world, (tn_scene){0}, name);
}

// Builds the look-up anew, after `names` was filled from outside. It cannot fail once `slots_by_name` has room.
void tn_index_names(tn_world *world);

#endif
