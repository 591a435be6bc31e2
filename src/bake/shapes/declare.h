// Adding fields to a shape's plan.
#ifndef TN_BAKE_SHAPES_DECLARE_H
#define TN_BAKE_SHAPES_DECLARE_H

#include "bake/common/baking.h"

// Adds a field that has a name and no type yet. NULL after reporting a bad name.
tn_field_plan *tn_add_field_plan(tn_baking *bake, tn_shape_plan *shape, const tn_node *key);

#endif
