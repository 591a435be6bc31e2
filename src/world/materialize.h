// Materializing: from beings and placements in Knowledge to entities, one way.
#ifndef TN_WORLD_MATERIALIZE_H
#define TN_WORLD_MATERIALIZE_H

#include "slots.h"
#include "storage.h"

// One entity of those that are being spawned together, and the others that its links may name.
typedef struct tn_birth {
    tn_entity entity;
    const tn_placement_record *placement; // NULL for the being that was asked for, and for one that was there before
    uint32_t layout;
    tn_range siblings, children; // in the world's `spawned`
    tn_entity owner;
} tn_birth;

// These fail when memory or slots run out, and then leave no entity behind. A being is none, or is in range.

// Spawns a being and its children. None after a failure.
tn_entity tn_materialize(tn_world *world, tn_being being);

// Its zero value takes every placement.
typedef struct tn_placement_filter {
    bool (*takes)(const void *user, const tn_placement_record *placement);
    const void *user;
    uint32_t (*finds)(const void *user, const tn_placement_record *placement); // the slot of a child that is there
    tn_scene away; // the remembered scene that they are spawned in, if the game is elsewhere
} tn_placement_filter;

// Spawns a scene's placements, except those whose names are taken.
bool tn_materialize_scene(tn_world *world, tn_scene scene, tn_placement_filter filter);

// Spawns the `$children` of a live entity, except those that the filter finds.
bool tn_materialize_children(tn_world *world, uint32_t slot, tn_placement_filter filter);

// The placing of a being that needs nothing but its row copied, when that may be done now; otherwise NULL.
static inline const tn_placing *tn_simple_placing(const tn_world *world, const tn_being_record *being) {
    const tn_placing *placing = &world->placings[being->row.layout];
    return placing->is_plain && placing->stands_alone && !being->children.count && !world->in_step ? placing : NULL;
}

// Spawns `count` of a being that has a simple placing. `entities` may be NULL.
bool tn_materialize_many(tn_world *world, tn_being being, uint32_t count, tn_entity *entities);

// What the links in a row stand for. Each gives none for an index that names no entity.
typedef struct tn_link_resolver {
    tn_pool *pool;
    tn_entity (*resolve)(const void *user, tn_link_scope scope, uint32_t index);
    const void *user;
} tn_link_resolver;

bool tn_holds_entities(const tn_knowledge *knowledge, const tn_field_record *field);
// Replaces each link in a copy of a designed value with a handle. Returns false when memory runs out.
bool tn_resolve_links(const tn_link_resolver *resolver, tn_shape shape, void *value);

#endif
