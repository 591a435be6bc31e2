// Values on their way from nodes to the catalog's bytes.
#ifndef TN_BAKE_DRAFTS_H
#define TN_BAKE_DRAFTS_H

#include "baking.h"

// Who wrote a value.
typedef struct tn_author {
    uint32_t package;
    bool in_placement;
} tn_author;

static inline tn_site tn_site_of(const tn_baking *bake, const tn_field_plan *field) {
    return (tn_site){&bake->catalog, {field->shape->id}, &bake->catalog.fields.items[field->id]};
}

// These return false after reporting a mistake.
bool tn_read_draft(tn_baking *bake, const tn_field_plan *field, const tn_node *node, tn_author author, tn_draft *draft);
// As tn_read_draft, for a vector and a list, but without their bounds or capacity.
bool tn_read_axes(tn_baking *bake, const tn_field_plan *field, const tn_node *node, tn_value *value);
bool tn_read_items(tn_baking *bake, const tn_field_plan *field, const tn_node *node, tn_author author, tn_range *cells);
// Reads a plain value or an operator, such as {$add: 5}, into the `verb` and `draft` of `change`.
bool tn_read_change(tn_baking *bake, const tn_field_plan *field, const tn_node *node, tn_author author,
                    tn_change *change);
// Gives `field` the value of the field that its default names. A mistake is reported at `blamed`.
bool tn_follow_default(tn_baking *bake, const tn_field_plan *field, tn_draft named, const tn_node *blamed,
                       tn_draft *draft);
// Applies an operator to `draft`. Bounds are not checked, since a later operator may bring the value back.
bool tn_apply_operator(tn_baking *bake, const tn_field_plan *field, const tn_change *change, tn_draft *draft);
// Checks the bounds of a number, or the capacity of a list.
bool tn_check_draft(tn_baking *bake, const tn_field_plan *field, tn_draft draft, const tn_node *blamed);

bool tn_same_drafts(const tn_baking *bake, const tn_field_plan *field, tn_draft one, tn_draft other);
// Equal for drafts that are the same.
uint64_t tn_hash_draft(const tn_baking *bake, const tn_field_plan *field, tn_draft draft);

// Notes whether a $remove found something.
void tn_note_removal(tn_baking *bake, tn_idle_removal removal, bool found);
// Reports each $remove that never did.
void tn_refuse_idle_removals(tn_baking *bake);

// The asset at `path` under the package's assets/, or at `file` if that is not NULL. None after reporting.
tn_asset tn_use_asset(tn_baking *bake, const tn_node *path, uint32_t package, const char *file);

// What the name in an entity field may stand for.
typedef struct tn_neighbours {
    const tn_placement_group *children, *siblings;
} tn_neighbours;

// Writes a value at `offset` in the catalog's data.
void tn_write_draft(tn_baking *bake, const tn_field_plan *field, tn_draft draft, uint32_t offset, tn_neighbours around);

#endif
