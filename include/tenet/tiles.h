// A scene's tile layers, walls and Tiled properties, as designed. They are Knowledge: read-only, and safe from any
// thread.
#ifndef TENET_TILES_H
#define TENET_TILES_H

#include "knowledge.h"

// A cell is a tile id, unique in its scene and 0 for no tile, under three flips. The diagonal flip applies first.
#define TN_TILE_ID 0x0FFFFFFFU
#define TN_TILE_FLIP_X 0x80000000U
#define TN_TILE_FLIP_Y 0x40000000U
#define TN_TILE_FLIP_DIAGONAL 0x20000000U

// The custom properties of something on a Tiled map, or the parts of a property. All zero is none.
typedef struct tn_properties {
    uint32_t first;
    int count;
} tn_properties;

typedef struct tn_tile_layer {
    const char *name;
    int first_column, first_row, columns, rows; // the bounds of its cells
    float cell_width, cell_height;
    float x, y;    // where the top left corner of cell (0, 0) lies
    uint32_t tint; // 0xRRGGBBAA, with the layer's opacity in it
    bool visible;
    bool solid;               // every tile in it is a wall
    bool above;               // it is drawn over the entities
    bool passable;            // its `solid` is false, so a tile's shapes alone make no wall
    bool infinite;            // a cell may be set anywhere, and the bounds then grow
    tn_properties properties; // its own, then its groups'
    int shape_reach; // 0 if no tile of the scene has collision shapes; else they lie within one cell fewer of their own
} tn_tile_layer;

typedef struct tn_tile {
    tn_asset image; // none when the tile has no picture
    int index;      // its place in the image, along the rows; -1 when it has an image of its own
    int width, height;
    int columns; // 0 when only the image's width can tell
    int margin, spacing;
    int offset_x, offset_y; // it is drawn with its bottom left corner at its cell's, plus this
    uint32_t tint;          // 0xRRGGBBAA: the colour of a tile with no picture
    uint32_t clear_colour;  // 0xRRGGBBFF: the colour in the image that stands for nothing; 0 for none
    bool solid;
    const char *class_name; // "" when it has none
    bool passable;          // its `solid` is false, so it is no wall even in a solid layer
    int polygon_count;      // of its collision shapes
    tn_properties properties;
    bool is_part; // of its own image, it is only the `width` by `height` pixels from (`part_x`, `part_y`)
    int part_x, part_y;
    bool takes_cell_size;   // in a layer it is drawn as large as its cell
    bool keeps_proportions; // where it is drawn at another size, it is fitted into the middle and not stretched
} tn_tile;

// Layers count from 0, back to front.
TN_API int tn_tile_layer_count(const tn_knowledge *knowledge, tn_scene scene);
// All zero when there is no such layer.
TN_API tn_tile_layer tn_tile_layer_at(const tn_knowledge *knowledge, tn_scene scene, int layer);
// 0 outside the layer.
TN_API uint32_t tn_tile_cell(const tn_knowledge *knowledge, tn_scene scene, int layer, int column, int row);
// Ignores the cell's flips. Returns false, and leaves `tile` alone, for 0 or an id before the scene's first tileset.
TN_API bool tn_describe_tile(const tn_knowledge *knowledge, tn_scene scene, uint32_t cell, tn_tile *tile);

// ---- Walls ----

enum { TN_MOST_CORNERS = 8 };

// A convex piece of a tile's collision shape, or of an object that is a wall.
typedef struct tn_polygon {
    int count;                        // 2 for a stretch of a polyline
    float points[TN_MOST_CORNERS][2]; // x and y in the world, clockwise as they are seen
    bool solid;
    const char *class_name;   // its shape's, or else its tile's, or ""
    tn_properties properties; // its shape's, then its tile's; for an object, then its layer's
} tn_polygon;

// These two count from 0. Past the last they return false, and leave `polygon` alone.

// Of `cell`, where it lies at that place in `layer`. A tile with no collision shapes has one, which fills the cell.
TN_API bool tn_cell_polygon(const tn_knowledge *knowledge, tn_scene scene, const tn_tile_layer *layer, int column,
                            int row, uint32_t cell, int index, tn_polygon *polygon);
// Of the scene's objects that are walls.
TN_API bool tn_scene_polygon(const tn_knowledge *knowledge, tn_scene scene, int index, tn_polygon *polygon);

// ---- Properties ----

typedef enum tn_property_kind {
    TN_NO_PROPERTY,
    TN_FLAG_PROPERTY,    // `number` is 0 or 1
    TN_INTEGER_PROPERTY, // for an enum that is kept as a number, `text` has its name
    TN_NUMBER_PROPERTY,
    TN_TEXT_PROPERTY,
    TN_COLOUR_PROPERTY, // `text` is "#RRGGBBAA"
    TN_FILE_PROPERTY,   // `text` is its path under assets/, or else from the map's folder
    TN_OBJECT_PROPERTY, // `text` is its placement's name
    TN_CLASS_PROPERTY,  // `parts` has its members, and `text` is the class's name
    TN_LIST_PROPERTY,   // `parts` has its items, whose names are ""
} tn_property_kind;

// Its texts are never NULL, and last as long as the Knowledge.
typedef struct tn_property {
    tn_property_kind kind;
    const char *name, *text;
    double number;
    tn_properties parts;
} tn_property;

typedef enum tn_property_holder { TN_OF_MAP, TN_OF_LAYER, TN_OF_OBJECT, TN_OF_TILESET } tn_property_holder;

// `name` is that of a layer of any kind, of a placement or of a tileset, and is ignored for the map.
TN_API tn_properties tn_properties_of(const tn_knowledge *knowledge, tn_scene scene, tn_property_holder holder,
                                      const char *name);
// Where there is none, these give the kind TN_NO_PROPERTY.
TN_API tn_property tn_find_property(const tn_knowledge *knowledge, tn_properties properties, const char *name);
TN_API tn_property tn_property_at(const tn_knowledge *knowledge, tn_properties properties, int index);

#endif
