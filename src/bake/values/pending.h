// Values on their way from nodes to the catalog's bytes.
#ifndef TN_BAKE_VALUES_PENDING_H
#define TN_BAKE_VALUES_PENDING_H

#include "bake/common/baking.h"

// Who wrote a value.
typedef struct tn_author {
    uint32_t package;
    bool in_placement;
} tn_author;

static inline tn_site tn_site_of(const tn_baking *bake, const tn_field_plan *field) {
    return (tn_site){&bake->catalog, {field->shape->id}, &bake->catalog.fields.items[field->id]};
}

static inline tn_field_plan *tn_plan_of(const tn_baking *bake, const tn_shape_plan *shape,
                                        const tn_field_record *field) {
    return shape->fields.items[(uint32_t)(field - bake->catalog.fields.items) - shape->record.fields.first];
}

// Whether a follower can have no value, since it or the field that it names has none. Nothing more is said about it.
static inline bool tn_inherit_unknown(tn_field_plan *follower) {
    follower->is_unknown |= follower->broken || follower->default_field->is_unknown;
    return follower->is_unknown;
}

// An item may hold lists of its own, so its cell is taken before it is read.
bool tn_take_cells(tn_baking *bake, uint32_t count, tn_range *cells);

// These return false after reporting a mistake.
bool tn_read_pending(tn_baking *bake, const tn_field_plan *field, const tn_node *node, tn_author author,
                     tn_pending_value *pending);
// As tn_read_pending, for a vector and a list, but without their bounds or capacity.
bool tn_read_axes(tn_baking *bake, const tn_field_plan *field, const tn_node *node, tn_value *value);
bool tn_read_items(tn_baking *bake, const tn_field_plan *field, const tn_node *node, tn_author author, tn_range *cells);

// What one value in content does to a field: one thing, or two where it has two operators.
typedef struct tn_field_changes {
    tn_content_change items[2];
    uint32_t count;
} tn_field_changes;

// Reads `change.node`: a plain value, `$remove`, operators such as {$add: 5}, or some parts of a record or a map. After
// a mistake there is one change, which is broken.
tn_field_changes tn_read_changes(tn_baking *bake, const tn_field_plan *field, tn_content_change change,
                                 tn_author author);
// What tn_apply_arithmetic takes for an operator on a number or an integer.
tn_bound tn_operand_of(const tn_field_plan *field, const tn_content_change *change);
// Applies an operator to `pending`. Bounds are not checked, since a later operator may bring the value back.
bool tn_apply_operator(tn_baking *bake, const tn_field_plan *field, const tn_content_change *change,
                       tn_pending_value *pending);
// Checks the bounds of a number, or the capacity of a list.
bool tn_check_pending(tn_baking *bake, const tn_field_plan *field, tn_pending_value pending, const tn_node *blamed);

bool tn_same_pending(const tn_baking *bake, const tn_field_plan *field, tn_pending_value one, tn_pending_value other);
// Equal for values that are the same.
uint64_t tn_hash_pending(const tn_baking *bake, const tn_field_plan *field, tn_pending_value pending);

// Notes whether a $remove found something.
void tn_note_removal(tn_baking *bake, tn_unmatched_removal removal, bool found);
// Reports each $remove that never did.
void tn_refuse_unmatched_removals(tn_baking *bake);

// Whether the node is a Tiled property that was left unset, and so changes nothing in this field.
bool tn_is_unset_property(const tn_baking *bake, const tn_field_plan *field, const tn_node *node);
// A Tiled property as this field takes it. Any other node comes back as it is. NULL after reporting a mistake.
const tn_node *tn_fit_property(tn_baking *bake, const tn_field_plan *field, const tn_node *node, uint32_t package);

// The asset at `path` under the package's assets/, or at `file` if that is not NULL. None after reporting.
tn_asset tn_use_asset(tn_baking *bake, const tn_node *path, uint32_t package, const char *file);

#endif
