// A list of entities that stays as it is while the world changes, and the orders that it can be put in.
#ifndef TN_WORLD_ENTITY_LIST_H
#define TN_WORLD_ENTITY_LIST_H

#include "selection.h"

// Its zero value is empty. It keeps its memory from one use to the next.
typedef struct tn_entity_list {
    TN_ARRAY(tn_entity) entities, spare;
    tn_bytes marks;
    tn_indexes path;
} tn_entity_list;

void tn_entity_list_free(const tn_allocator *allocator, tn_entity_list *list);

// These return false when memory runs out.

// Adds the entities that match, held ones included.
bool tn_list_matches(const tn_world *world, const tn_selection *selection, tn_entity_list *list);

// Adds the entities whose slots are in the set.
bool tn_list_members(const tn_world *world, const tn_set *set, tn_entity_list *list);
// Its entities must be current. One that is on it twice ends up beside itself.
bool tn_sort_by_spawn_order(const tn_world *world, tn_entity_list *list);
// The same for a list that holds birth keys in place of handles.
bool tn_sort_birth_keys(const tn_allocator *allocator, tn_entity_list *list);

// An insertion sort of birth keys, which is the quickest for up to this many.
enum { TN_FEW_KEYS = 48 };
void tn_sort_few_keys(tn_entity *keys, uint32_t count);

// Whether any entity may have a prerequisite. `after` is the built-in aspect, or none.
bool tn_has_prerequisites(const tn_world *world, tn_shape after);
// Moves each entity's parent and `After` entity ahead of it, and theirs ahead of them. A cycle is broken where the
// walk from its earliest entity would come back, and `*in_cycle` is then set to the entity that it would come back to.
bool tn_put_prerequisites_first(const tn_world *world, tn_shape after, tn_entity_list *list, tn_entity *in_cycle);

#endif
