// Merging what content wrote about one being or placement.
//
// A topic is anything that content can change: a field, the presence of a shape, a claim, the children or a function.
// The merger holds the latest change to each. A field's topic is its id, and the rest follow in that order.
#ifndef TN_BAKE_MERGE_MERGE_H
#define TN_BAKE_MERGE_MERGE_H

#include "bake/values/pending.h"

bool tn_start_merger(tn_baking *bake);
void tn_free_merger(tn_baking *bake);

// NULL when nothing has changed it.
static inline const tn_content_change *tn_latest(const tn_baking *bake, uint32_t topic) {
    uint32_t index = bake->merger.latest.items[topic];
    return index ? &bake->changes.items[index] : NULL;
}

// Leaves the merger empty.
void tn_clear_merger(tn_baking *bake);
// Merges a being: its ancestors, its definition and its patches. Its first prototype has been merged and kept.
void tn_merge_being(tn_baking *bake, uint32_t index);
// Keeps what the merger holds as this being's merged form.
void tn_keep_merged(tn_baking *bake, tn_being_plan *being);
// Puts a being in the merger, once every being has been resolved.
void tn_load_merged(tn_baking *bake, uint32_t index);
// Whether what the merger holds has the shape, by name or by a claim.
bool tn_has_shape_so_far(const tn_baking *bake, const tn_shape_plan *shape);
// Applies one map of a being or of a placement.
void tn_apply_entry(tn_baking *bake, const tn_entry *entry, bool in_placement);
// Marks a field as one whose value cannot be known, so that nothing more is said about it.
void tn_give_up_on(tn_baking *bake, const tn_field_plan *field, const tn_node *node);

// ---- What it comes to ----

// What the name in an entity field may stand for.
typedef struct tn_neighbours {
    const tn_placement_group *children, *siblings;
} tn_neighbours;

// Writes a value at `offset` in the catalog's data.
void tn_write_pending(tn_baking *bake, const tn_field_plan *field, tn_pending_value pending, uint32_t offset,
                      tn_neighbours around);

// Lists the merger's claims and shapes, and refuses the removal of a shape that a claim reveals.
void tn_list_shapes_and_claims(tn_baking *bake);
bool tn_is_claimed(const tn_baking *bake, const tn_shape_plan *concept);

typedef struct tn_row_owner {
    const tn_node *key; // where a missing field is reported
    tn_neighbours around;
    tn_row_id id;
    uint32_t first_change; // those before it are the being's, and not its placement's
    tn_being behaviour;    // the one that its functions became
    bool lacks_a_field;    // set by tn_write_row
} tn_row_owner;

// The behaviour that a being's functions became, or none.
static inline tn_being tn_behaviour_of(const tn_baking *bake, const tn_being_plan *being) {
    return (tn_being){being->behaviour ? bake->beings.items[being->behaviour - 1].definition.id : 0};
}

// Works out each field of the shapes that tn_list_shapes_and_claims listed.
tn_row tn_write_row(tn_baking *bake, tn_row_owner *subject);

// Notes the merger's last change to each topic, for the source map.
tn_row_source tn_note_row_source(tn_baking *bake, const tn_node *key);
// Goes back to these counts of changes and cells, once a row that nothing builds on has been written.
void tn_forget_changes(tn_baking *bake, uint32_t changes, uint32_t cells);

#endif
