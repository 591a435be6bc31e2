// The shapes in which the stage keeps what play has done to tiles, found by name.
#ifndef TN_FRAME_STATE_STAGE_H
#define TN_FRAME_STATE_STAGE_H

#include "runtime.h"

enum { TN_TILE_PATCH_SIDE = 16 };

typedef struct tn_stage {
    tn_shape patch, blank, changes, entry, image;
    const tn_field_record *layer, *column, *row, *cells; // of a patch
    const tn_field_record *blank_layer, *tile;
    const tn_field_record *layers, *entries, *count; // of the changes
    const tn_field_record *entry_layer, *entry_column, *entry_row, *entry_patch;
} tn_stage;

// False for a game that has no stage.
bool tn_find_stage(const tn_runtime *runtime, tn_stage *found);

static inline int32_t *tn_integer_in(const void *value, const tn_field_record *field) {
    return (int32_t *)((const uint8_t *)value + field->offset);
}

// Has TileChanges list the patches and blank layers of the scene being played, and no other's. The main world must be
// committed. Returns false when memory runs out.
bool tn_list_tile_changes(tn_runtime *runtime);

#endif
