// The kit: two built-in packages, and their systems. Link tenet::kit.
//
// `stage` has no rules: positions, sprites, colliders, tiles, the camera and sound. `kit` adds a 2D action game's law.
#ifndef TENET_KIT_H
#define TENET_KIT_H

#include "bake.h"
#include "setup.h"

// The presentation world that the stage adds, and that a window or a screenshot draws.
#define TN_VIEW_WORLD "stage_view"

// For a tn_bake_desc's `builtins` and `builtin_count`. The array is static, and any thread may call this.
TN_API const tn_builtin_package *tn_kit_packages(int *count);

typedef struct tn_kit_desc {
    bool all_pairs; // measures by testing every pair instead of with a grid: slower, with the same result
} tn_kit_desc;

// Adds the systems, caches and bridges of whichever of the two packages the game has; for a game with neither, nothing.
// NULL for `desc` gives the defaults.
TN_API tn_status tn_add_kit(tn_setup *setup, const tn_kit_desc *desc);

#endif
