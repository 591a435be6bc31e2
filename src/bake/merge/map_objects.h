// What a Tiled object means once its being is known, which the map's reader cannot tell.
#ifndef TN_BAKE_MERGE_MAP_OBJECTS_H
#define TN_BAKE_MERGE_MAP_OBJECTS_H

#include "merge.h"

// NULL when there is none, and when it is a game's own of that name.
const tn_shape_plan *tn_shape_if_builtin(tn_baking *bake, const char *name);
// Whether the placement in the merger is a platformer's terrain that keeps the outline that was drawn.
bool tn_keeps_outline(tn_baking *bake);
// Fits a placement's finished row to its being's route, pivot and Collider. The merger must still hold it.
void tn_settle_map_object(tn_baking *bake, const tn_row_owner *subject, tn_row row);

#endif
