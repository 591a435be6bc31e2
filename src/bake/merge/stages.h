// The stages that merge beings and scenes.
#ifndef TN_BAKE_MERGE_STAGES_H
#define TN_BAKE_MERGE_STAGES_H

#include "bake/common/baking.h"

// Finds each being's prototypes, and numbers the beings.
void tn_find_prototypes(tn_baking *bake);
// Reads each field's default.
void tn_settle_defaults(tn_baking *bake);
// Merges each being, and writes its row.
void tn_resolve_beings(tn_baking *bake);
// Writes the rows of scenes' placements, and of beings' children.
void tn_resolve_placements(tn_baking *bake);
// Finds the object layer of each Tiled map that takes the entities that the map did not place.
void tn_choose_sprites_layers(tn_baking *bake);
// Checks what could not be told before every being was merged.
void tn_check_uses(tn_baking *bake);

#endif
