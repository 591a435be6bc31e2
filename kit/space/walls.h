// The scene's walls, as a bit for each cell of each layer that has any.
#ifndef KIT_WALLS_H
#define KIT_WALLS_H

#include "space.h"

#include <tenet/tiles.h>

enum { TN_PATCH_SIDE = 16 };

typedef struct tn_wall_layer {
    tn_tile_layer layer;
    int index;
    tn_room bits; // empty for a layer too vast for them, whose designed cells are then asked one by one
} tn_wall_layer;

typedef struct tn_walls {
    void *allocator;
    const tn_knowledge *knowledge;
    const tn_step *asked; // in a stand-in that has no bits, whose cells are asked of this step one by one
    tn_room room;         // of layers
    int count;
    bool is_known;
    tn_scene scene;
    int32_t changes, patches;
    tn_room scratch;  // for a path, or a list that is being lengthened
    tn_room requests; // of seekers that are far from their goal
} tn_walls;
TN_DESCRIBE_AS(tn_walls, "Walls", TN_RESOURCE, TN_NO_FIELDS);

static inline const tn_wall_layer *tn_wall_layer_at(const tn_walls *walls, int index) {
    return (const tn_wall_layer *)walls->room.items + index;
}

// A cell's number from a coordinate. It is never so large that sums of a few overflow.
static inline int tn_cell_at(float coordinate, float origin, float size) {
    const float most = 0x1p29F;
    return (int)floorf(tn_most(tn_least((coordinate - origin) / size, most), -most));
}

bool tn_is_wall(const tn_walls *walls, const tn_wall_layer *layer, int column, int row);
bool tn_is_in_wall(const tn_walls *walls, tn_vector point);
// Whether no wall lies on the line between two points.
bool tn_is_clear(const tn_walls *walls, tn_vector from, tn_vector to);

// The walls as they are now, for exclusive code. NULL after a fault.
tn_walls *tn_fresh_walls(tn_step *step);

#endif
