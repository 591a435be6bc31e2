// The JSON that Aseprite exports beside a sprite sheet.
#ifndef TN_BAKE_VALUES_ASEPRITE_H
#define TN_BAKE_VALUES_ASEPRITE_H

#include "bake/common/baking.h"

// Call it with each asset that a field names, at `path`. One that is a sprite sheet gets its image, frames and tags.
void tn_read_if_sprite_sheet(tn_baking *bake, const tn_field_plan *field, const tn_node *path, tn_asset asset);

// Warns of names which show that frames were left out, split or reordered. `frames` has some, and `meta` may be NULL.
void tn_check_frame_names(tn_baking *bake, const tn_node *frames, const tn_node *meta);

#endif
