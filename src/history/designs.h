// What content says that a live value should be. New fields take it, and so do untouched ones when they follow the
// design.
#ifndef TN_HISTORY_DESIGNS_H
#define TN_HISTORY_DESIGNS_H

#include "history.h"
#include "knowledge/value_save.h"

// The placement that a name stands for in this Knowledge, or NULL.
const tn_placement_record *tn_find_placement(const tn_runtime *runtime, const tn_map *index, tn_name name);
// Makes the index for that. Returns false when memory runs out.
bool tn_index_placements(const tn_runtime *runtime, tn_map *index);

typedef struct tn_design {
    tn_row row;     // its placement's, or else its being's
    tn_being state; // that it is in, if it is an agent
} tn_design;

// NULL when the row has no such part.
const uint8_t *tn_part_in_row(const tn_catalog *catalog, tn_row row, tn_shape shape);
// The designed bytes of one field of a component, under the grants of the state; NULL when nothing designs it.
const uint8_t *tn_designed_field(const tn_knowledge *knowledge, tn_design design, tn_shape shape,
                                 const tn_field_record *field);
// The design of one component. What the entity's row lacks may be the data of one of these behaviours.
tn_design tn_design_of_part(const tn_catalog *catalog, tn_design design, const tn_indexes *behaviours, tn_shape shape);
// Those in an entity's slots that bring data. Returns false when memory runs out.
bool tn_list_behaviours(const tn_world *world, uint32_t slot, tn_indexes *behaviours);

// Those among a state and its ancestors that grant one aspect, from the root down.
typedef struct tn_granters {
    uint32_t count;
    const tn_being_record *items[TN_MOST_STATE_DEPTH];
} tn_granters;

void tn_find_granters(const tn_catalog *catalog, tn_being state, tn_shape aspect, tn_granters *granters);
// Every aspect that a state or an ancestor grants, ascending. Returns false when memory runs out.
bool tn_list_grants(const tn_runtime *runtime, tn_being state, tn_indexes *aspects);
// Where an agent keeps what lies under a grant of the aspect. Levels count from 1.
tn_shape tn_held_shape(const tn_knowledge *knowledge, tn_shape aspect, uint32_t level);
// Copies the fields of the aspect that this state writes.
void tn_copy_granted(const tn_catalog *catalog, const tn_being_record *granter, tn_shape aspect, uint8_t *to,
                     const uint8_t *from);

// ---- The live entities that a design's links stand for. Each slot may be TN_NO_SLOT. ----

// The entity that one of the `$children` of the owner's being made.
uint32_t tn_placed_child(const tn_world *world, uint32_t owner, const tn_placement_record *placement);
// The parent that an entity would have, were its placement spawned now.
uint32_t tn_designed_parent(const tn_world *world, uint32_t slot, const tn_placement_record *placement);
// A designed field of an entity's component, with handles for its links. It lies in the world's scratch, and is NULL
// when memory runs out.
const uint8_t *tn_linked_field(tn_world *world, uint32_t slot, tn_shape shape, const tn_field_record *field,
                               const uint8_t *designed);

#endif
