// A scene's tile layers, as designed. They are Knowledge: read-only, and safe from any thread.
#ifndef TENET_TILES_H
#define TENET_TILES_H

#include "knowledge.h"

// A cell is a tile id, unique in its scene and 0 for no tile, under three flips. The diagonal flip applies first.
#define TN_TILE_ID 0x0FFFFFFFU
#define TN_TILE_FLIP_X 0x80000000U
#define TN_TILE_FLIP_Y 0x40000000U
#define TN_TILE_FLIP_DIAGONAL 0x20000000U

typedef struct tn_tile_layer {
    const char *name;
    int first_column, first_row, columns, rows; // the bounds of its cells
    float cell_width, cell_height;
    float x, y;    // where the top left corner of cell (0, 0) lies
    uint32_t tint; // 0xRRGGBBAA, with the layer's opacity in it
    bool visible;
    bool solid; // every tile in it is a wall
    bool above; // it is drawn over the entities
} tn_tile_layer;

typedef struct tn_tile {
    tn_asset image; // none when the tile has no picture
    int index;      // its place in the image, along the rows; -1 when it is the whole image
    int width, height;
    int columns; // 0 when only the image's width can tell
    int margin, spacing;
    int offset_x, offset_y; // it is drawn with its bottom left corner at its cell's, plus this
    uint32_t tint;          // 0xRRGGBBAA: the colour of a tile with no picture
    uint32_t clear_colour;  // 0xRRGGBBFF: the colour in the image that stands for nothing; 0 for none
    bool solid;
    const char *class_name; // "" when it has none
} tn_tile;

// Layers count from 0, back to front.
TN_API int tn_tile_layer_count(const tn_knowledge *knowledge, tn_scene scene);
// All zero when there is no such layer.
TN_API tn_tile_layer tn_tile_layer_at(const tn_knowledge *knowledge, tn_scene scene, int layer);
// 0 outside the layer.
TN_API uint32_t tn_tile_cell(const tn_knowledge *knowledge, tn_scene scene, int layer, int column, int row);
// Ignores the cell's flips. Returns false, and leaves `tile` alone, for 0 or an id before the scene's first tileset.
TN_API bool tn_describe_tile(const tn_knowledge *knowledge, tn_scene scene, uint32_t cell, tn_tile *tile);

#endif
