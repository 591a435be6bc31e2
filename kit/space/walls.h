// The scene's walls: a bit for each cell that is all wall, and polygons for tiles with shapes and for objects.
#ifndef KIT_WALLS_H
#define KIT_WALLS_H

#include "space.h"

#include <tenet/tiles.h>

enum { TN_PATCH_SIDE = 16 };

typedef struct tn_wall_layer {
    tn_tile_layer layer; // as play has left it
    int index;
    // Two planes of bits over its designed bounds: the cells that are all wall, and those that have solid shapes. Other
    // cells, and all of a layer too vast for bits, are asked one by one.
    int first_column, first_row, columns, rows;
    tn_room bits;
    size_t plane_size;
    bool has_shapes;
} tn_wall_layer;

// Part of a tree of the boxes round the objects that are walls. Each is followed by those inside it.
typedef struct tn_wall_box {
    tn_vector low, high;
    int polygon; // -1 unless it is a leaf
    int next;    // the first that is not inside it
} tn_wall_box;

typedef struct tn_walls {
    void *allocator;
    const tn_knowledge *knowledge;
    const tn_step *asked; // in a stand-in that has no bits, whose cells are asked of this step one by one
    tn_room room;         // of layers
    int count;
    tn_room changed; // a copy of each TilePatch, by layer, row and column
    int changed_count;
    tn_room boxes;
    int box_count;
    bool has_polygons; // of either kind
    bool is_known, is_exact;
    tn_scene scene;
    int32_t changes, patches;
    uint64_t edition; // goes up whenever they are found anew, or forgotten
    tn_room scratch;  // for a path, or a list that is being lengthened
    tn_room requests; // of seekers that are far from their goal
} tn_walls;
TN_DESCRIBE_AS(tn_walls, "Walls", TN_RESOURCE, TN_NO_FIELDS);

static inline const tn_wall_layer *tn_wall_layer_at(const tn_walls *walls, int index) {
    return (const tn_wall_layer *)walls->room.items + index;
}

static inline bool tn_has_cells(const tn_tile_layer *layer) {
    return layer->cell_width > 0 && layer->cell_height > 0;
}

// One with no bits.
tn_wall_layer tn_bare_wall_layer(const tn_step *step, int index);

// A cell's number from a coordinate. It is never so large that sums of a few overflow.
static inline int tn_cell_at(float coordinate, float origin, float size) {
    const float most = 0x1p29F;
    return (int)floorf(tn_most(tn_least((coordinate - origin) / size, most), -most));
}

typedef enum tn_cell_kind { TN_OPEN_CELL, TN_WHOLE_WALL, TN_SHAPED_WALL } tn_cell_kind;

// As tn_live_cell, and quicker where play has changed much.
uint32_t tn_cell_now(const tn_walls *walls, int layer, int column, int row);
tn_cell_kind tn_kind_of_cell(const tn_walls *walls, const tn_wall_layer *layer, int column, int row);
// Whether all of the cell is.
bool tn_is_wall(const tn_walls *walls, const tn_wall_layer *layer, int column, int row);
bool tn_is_in_wall(const tn_walls *walls, tn_vector point);
// Whether no wall lies on the line between two points.
bool tn_is_clear(const tn_walls *walls, tn_vector from, tn_vector to);

// ---- Polygons ----

typedef struct tn_polygon_search {
    const tn_walls *walls;
    tn_vector low, high;
    int layer; // of the polygon last found, or -1 for an object's
    int wall_layer, last_wall_layer, first_column, last_column, last_row, column, row, index, box;
} tn_polygon_search;

// Finds the solid polygons whose bounds touch a box: those of cells that are not all wall, and those of objects.
tn_polygon_search tn_polygons_near(const tn_walls *walls, tn_vector low, tn_vector high);
// The same for one of the walls' layers alone, or with -1 for the objects alone.
tn_polygon_search tn_polygons_in(const tn_walls *walls, int wall_layer, tn_vector low, tn_vector high);
bool tn_next_polygon(tn_polygon_search *search, tn_polygon *polygon);
// Its edge counts as part of it, so that nothing slips between two pieces.
bool tn_line_meets(const tn_polygon *polygon, tn_vector from, tn_vector to);
// Fills `boxes`. False when memory runs out.
bool tn_index_solid_objects(tn_walls *walls);

// The walls as they are now, for exclusive code. NULL after a fault.
tn_walls *tn_fresh_walls(tn_step *step);

#endif
