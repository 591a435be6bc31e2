// The sections of a document, and what they define.
#ifndef TN_BAKE_PACKAGES_DEFINITIONS_H
#define TN_BAKE_PACKAGES_DEFINITIONS_H

#include "bake/common/baking.h"

// Adds a shape or a concept with no fields, under a name that is known to be free. An item's name is not entered.
tn_shape_plan *tn_add_shape_plan(tn_baking *bake, tn_shape_plan plan);

// Defines the being or scene that `entry.key` names. `space` says which. Returns false when it reported why not.
bool tn_define(tn_baking *bake, uint32_t space, tn_entry entry);

#endif
