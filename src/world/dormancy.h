// Dormant entities: those that are disabled, lie below one that is, or belong to a scene that the game has left and
// remembers. Their components lie in tables and sets of their own, so no query so much as passes over them.
#ifndef TN_WORLD_DORMANCY_H
#define TN_WORLD_DORMANCY_H

#include "world.h"

// None for an entity that is in the scene being played.
static inline tn_scene tn_away_at(const tn_world *world, uint32_t slot) {
    const tn_dormancy *dormancy = tn_set_find(&world->dormant, slot);
    return dormancy ? dormancy->away : (tn_scene){0};
}

// Whether any entity may be dormant, or be owed its first step for having been so. It is one load, for hot paths.
static inline bool tn_has_rested(const tn_world *world) {
    return world->dormant.room;
}

// Whether it has had its first step. One that was dormant by then has it once it wakes.
static inline bool tn_has_started(const tn_world *world, uint32_t slot) {
    return tn_serial_at(world, slot) < world->started && !tn_set_has(&world->late_starters, slot) &&
           !(tn_is_dormant(world, slot) && ((const tn_dormancy *)tn_set_find(&world->dormant, slot))->is_unstarted);
}

// These take a live entity, and reach its descendants. Memory that runs out is noted in the world.

void tn_set_disabled(tn_world *world, uint32_t slot, bool is_disabled);
// For an entity with no parent. None brings it back, and it loses its name if another has that now.
void tn_set_away(tn_world *world, uint32_t slot, tn_scene away);
// Its parent has changed. It takes the new one's scene, and with none stays where it is.
void tn_inherit_dormancy(tn_world *world, uint32_t slot);

// Notes that an entity which is awake is owed its first step. False when memory runs out.
bool tn_add_late_starter(tn_world *world, uint32_t slot);
// For a load: makes one entity dormant, before it has a name or a family. False when memory runs out.
bool tn_restore_dormancy(tn_world *world, uint32_t slot, tn_dormancy dormancy);
// The entity is about to end, and has given up its name.
void tn_forget_dormancy(tn_world *world, uint32_t slot);

#endif
