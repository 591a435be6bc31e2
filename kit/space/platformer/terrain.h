// All that a body can meet: the scene's tiles and shapes, and its fixtures. Each thread has its own tn_terrain.
#ifndef KIT_TERRAIN_H
#define KIT_TERRAIN_H

#include "fixtures.h"
#include "walls.h"

// What one tile is, in one layer.
typedef struct tn_tile_matter {
    uint32_t tile;
    int layer;
    tn_matter matter;
    const Slope *slope;
    bool has_shapes;
} tn_tile_matter;

enum { TN_REMEMBERED_TILES = 64, TN_MOST_NEARBY = 48 };

typedef struct tn_terrain {
    const tn_step *step;
    const tn_walls *walls;
    const tn_fixtures *fixtures;
    tn_tile_matter tiles[TN_REMEMBERED_TILES];

    // A body asks many times about one small area, so its pieces are listed once.
    tn_entity self;
    tn_zone nearby_area;
    int nearby_count; // above TN_MOST_NEARBY, the list is of no use
    tn_convex nearby[TN_MOST_NEARBY];
} tn_terrain;

// The system reads tn_walls, tn_fixtures, TileChanges, TilePatch and BlankLayer.
void tn_open_terrain(tn_terrain *terrain, const tn_step *step);
// Turns to a body, which meets neither itself nor its children, and will ask mostly about this area.
void tn_turn_terrain_to(tn_terrain *terrain, tn_entity self, tn_zone area);
// Visits each piece whose trail meets the area, in no promised order.
void tn_visit_terrain(tn_terrain *terrain, tn_zone area, tn_piece_visitor *visit, void *user);

// The same for the map alone, where it may visit a few more.
void tn_visit_map(tn_terrain *terrain, tn_zone area, tn_piece_visitor *visit, void *user);

// ---- Tracing ----

typedef struct tn_trace {
    tn_box box;
    tn_xy way;
    tn_entity ignored;
    bool drops; // through one-way platforms
} tn_trace;

typedef struct tn_stop {
    bool is_hit;
    tn_impact impact; // its time is 1 when nothing is hit
    bool is_one_way;
    tn_entity entity;
} tn_stop;

// The first thing in the box's way. Of several at once it is the flattest, and then the firmest.
tn_stop tn_first_stop(tn_terrain *terrain, tn_trace trace);

#endif
