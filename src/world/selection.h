// Selecting entities by their components and concepts, in runs whose components lie in plain arrays.
#ifndef TN_WORLD_SELECTION_H
#define TN_WORLD_SELECTION_H

#include "world.h"

enum { TN_MOST_REQUIRED = 64 };

// Start from zero. Every shape in it is one that worlds store.
typedef struct tn_selection {
    uint32_t with_count, without_count, optional_count, role_count;
    tn_shape with[TN_MOST_REQUIRED], without[TN_MOST_TYPES], optional[TN_MOST_TYPES];
    tn_concept roles[TN_MOST_TYPES];
} tn_selection;

bool tn_is_among(tn_shape shape, const tn_shape *shapes, uint32_t count);

// These return false when the selection is full.
bool tn_require_shape(tn_selection *selection, tn_shape shape);
// Also requires all that the concept reveals.
bool tn_require_role(tn_selection *selection, const tn_knowledge *knowledge, tn_concept role);

// For a live entity, at rest or not. No selection matches a dormant one.
bool tn_matches(const tn_world *world, const tn_selection *selection, uint32_t slot);

// Start from zero.
typedef struct tn_cursor {
    uint32_t source, row;
} tn_cursor;

// Gives the next run of matching entities that are at rest and returns its length, or 0 at the end. In a run, the
// values of each `with` or `optional` component follow that of the first entity. The order follows from state alone.
uint32_t tn_next_run(const tn_world *world, const tn_selection *selection, tn_cursor *cursor, const uint32_t **slots);

// The same for every entity of a committed world, dormant ones too.
uint32_t tn_next_of_all(const tn_world *world, tn_cursor *cursor, const uint32_t **slots);

// Whether, as the world stands, only an entity's table and its being decide if it matches.
bool tn_goes_by_tables(const tn_world *world, const tn_selection *selection);
// For such a selection: the tables that match, empty ones too, in the order of tn_next_run. The list holds until the
// world's `tables_version` changes. `tables` has room for them all. False when some table matches only in part.
bool tn_list_tables(const tn_world *world, const tn_selection *selection, uint32_t *tables, uint32_t *count);

// Whether any entity might have the component.
bool tn_is_in_use(const tn_world *world, tn_shape shape);

#endif
