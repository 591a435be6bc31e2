// The sections of a document, and what they define.
#ifndef TN_BAKE_DEFINITIONS_H
#define TN_BAKE_DEFINITIONS_H

#include "baking.h"

// Adds a shape or a concept with no fields, under a name that is known to be free. An item's name is not entered.
tn_shape_plan *tn_add_shape_plan(tn_baking *bake, tn_shape_plan plan);

// Defines the being or scene that `entry.key` names. `space` says which. Returns false when it reported why not.
bool tn_define(tn_baking *bake, uint32_t space, tn_entry entry);

// The latest of a definition's entries that has `key`, or NULL. Patches that disagree about it are reported.
const tn_entry *tn_latest_with(tn_baking *bake, const tn_entry *first, const char *key);

// Whether two nodes were written alike.
bool tn_same_nodes(const tn_node *one, const tn_node *other);

#endif
