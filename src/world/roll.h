// A roll: a list of entities that stays as it is while the world changes, and the orders that it can be put in.
#ifndef TN_WORLD_ROLL_H
#define TN_WORLD_ROLL_H

#include "selection.h"

// Its zero value is empty. It keeps its memory from one use to the next.
typedef struct tn_roll {
    TN_ARRAY(tn_entity) entities, spare;
    tn_bytes marks;
    tn_indexes path;
} tn_roll;

void tn_roll_free(const tn_allocator *allocator, tn_roll *roll);

// These return false when memory runs out.

// Adds the entities that match, held ones included.
bool tn_enrol(const tn_world *world, const tn_selection *selection, tn_roll *roll);

// Its entities must be current. One that is on it twice ends up beside itself.
bool tn_sort_by_spawn_order(const tn_world *world, tn_roll *roll);

// Whether any entity may have a prerequisite. `after` is the built-in aspect, or none.
bool tn_has_prerequisites(const tn_world *world, tn_shape after);
// Moves each entity's parent and `After` entity ahead of it, and theirs ahead of them. A cycle is broken where the
// walk from its earliest entity would come back, and `*in_cycle` is then set to the entity that it would come back to.
bool tn_put_prerequisites_first(const tn_world *world, tn_shape after, tn_roll *roll, tn_entity *in_cycle);

#endif
