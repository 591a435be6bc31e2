// What the parts that draw a map share.
#ifndef TN_DRAW_MAP_MAP_H
#define TN_DRAW_MAP_MAP_H

#include "draw/painter.h"

#include <tenet/tiles.h>

// ---- tiles.c ----

// The picture of a tileset, a tile or an image layer, from its file or from the map itself.
uint32_t tn_find_map_picture(tn_painter *painter, tn_asset image, uint32_t clear_colour);

// A tile as it looks in this frame.
typedef struct tn_tile_look {
    uint32_t id;
    tn_region region; // of the white picture, for a tile with no art
    tn_colour tint;
    tn_point size; // of its own picture, whichever frame shows; 0 when it has none
    tn_point offset;
    bool takes_cell_size, keeps_proportions;
} tn_tile_look;

tn_tile_look tn_look_of_tile(tn_painter *painter, uint32_t id);
// Where its picture goes when it is drawn at `size`, from the middle of that size. A diagonal flip turns the picture
// about its bottom left corner.
tn_area tn_fit_tile(const tn_tile_look *look, tn_point size, uint32_t flips);

// ---- layers.c ----

void tn_gather_changed_tiles(tn_painter *painter);
// The scene's layer of that index, if it is visible.
void tn_paint_tile_layer(tn_painter *painter, int index, tn_projection world);

#endif
