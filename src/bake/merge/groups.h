// The placements of one scene, or the children of one being, gathered by name from every map that speaks of them.
#ifndef TN_BAKE_MERGE_GROUPS_H
#define TN_BAKE_MERGE_GROUPS_H

#include "bake/common/baking.h"

// The children of the being in the merger. NULL for none. A variant that leaves them alone shares its prototype's.
const tn_placement_group *tn_gather_children(tn_baking *bake);
const tn_placement_group *tn_gather_scene(tn_baking *bake, const tn_definition *scene);

// The placement that a scalar names, or NULL. `group` may be NULL.
const tn_member *tn_find_member(tn_baking *bake, const tn_placement_group *group, const tn_node *name);
// Reports that there is none of that name.
void tn_refuse_member(tn_baking *bake, const tn_placement_group *group, const tn_node *name, bool among_siblings);

#endif
