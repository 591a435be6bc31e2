// The kit: three built-in packages, and their systems. Link tenet::kit.
//
// `stage` has no rules: positions, sprites, colliders, tiles, the camera and sound. `kit` adds a 2D action game's law,
// and `platformer` that of a game seen from the side.
#ifndef TENET_KIT_H
#define TENET_KIT_H

#include "bake.h"
#include "setup.h"
#include "sprites.h"
#include "tiles.h"

// The presentation world that the stage adds, and that a window or a screenshot draws.
#define TN_VIEW_WORLD "stage_view"

// The packages, for a tn_bake_desc's `builtins` and `builtin_count`. The array is static, and any thread may ask.
TN_API const tn_builtin_package *tn_kit_packages(int *count);

// No choice changes a result. The first two are slower, and are there for tests and comparisons.
typedef struct tn_kit_desc {
    bool all_pairs;  // measures by testing every pair, instead of with a grid
    bool no_avx2;    // keeps to the vector code that every processor runs
    bool is_checked; // the content has been through `tenet check`, so its mistakes are not reported again
} tn_kit_desc;

// Adds the systems, caches and bridges of whichever of the packages the game has; for a game with none, nothing.
// NULL for `desc` gives the defaults. It reports mistakes as the functions of setup.h do. A being's Sprite.animation
// or Meter that names nothing is reported and returned too, but the set-up can still be used.
TN_API tn_status tn_add_kit(tn_setup *setup, const tn_kit_desc *desc);

// Gives the scripts of a game that has the stage its helpers: set_animation, say, within, tile_at and the rest. Call it
// before tn_add_scripts. Link tenet::kit_script.
struct tn_scripts;
TN_API tn_status tn_add_kit_helpers(struct tn_scripts *scripts);

// ---- Tiles as play has left them, for a game that has the stage ----

// A system that calls these four declares reads of TileChanges, TilePatch and BlankLayer.
// Layers count from 0, and those that play has made follow the scene's own.
TN_API int tn_live_layer_count(const tn_step *step);
// It has no columns and no rows when there is no such layer. Its name is good until the step ends.
TN_API tn_tile_layer tn_live_layer_at(const tn_step *step, int layer);
// A cell as tiles.h describes it; 0 outside the layer.
TN_API uint32_t tn_live_cell(const tn_step *step, int layer, int column, int row);

// A point of the world, in pixels.
typedef struct tn_spot {
    float x, y;
} tn_spot;

// Whether no wall lies between two points. False after a fault.
TN_API bool tn_sees(tn_step *step, tn_spot from, tn_spot to);

// The rest are for exclusive code, and the program between ticks. They report faults as the verbs of step.h do.

// The change is state, and ends with the scene. A place outside a layer that is not infinite is
// TN_OUT_OF_RANGE.
TN_API tn_status tn_set_cell(tn_step *step, int layer, int column, int row, uint32_t cell);
// Adds an empty layer, which ends with the scene. Of `desc` it copies the name, the counts, the size of a cell, `solid`
// and `above`. Returns its number, or -1 after a fault.
TN_API int tn_add_blank_layer(tn_step *step, const tn_tile_layer *desc);

// A shortest way round walls: the middles of the cells after the first, and then `to`. Returns how many points it has,
// or 0 when there is none. The kit owns them, until the next tick or load, or the next call of tn_sees or these three.
TN_API int tn_find_path(tn_step *step, tn_spot from, tn_spot to, const tn_spot **points);

#endif
