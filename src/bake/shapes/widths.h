// The keys of a field's long form that give it the width of a member of a C struct.
#ifndef TN_BAKE_SHAPES_WIDTHS_H
#define TN_BAKE_SHAPES_WIDTHS_H

#include "bake/common/baking.h"

// What was written under each key, or NULL.
typedef struct tn_widths {
    const tn_node *length, *bits, *is_unsigned, *values, *bytes;
} tn_widths;

// `length` is the field's own, and the others are those of `held`, which is what it holds. False after a mistake.
bool tn_read_widths(tn_baking *bake, tn_field_plan *field, tn_field_plan *held, tn_widths given);

// Whether a map has one of these keys, with a value that could not be the type of a field of that name.
bool tn_gives_width(const tn_node *map);

#endif
