// Tile layers as a reader found them, before they are in the catalog. All of it lies in the document's memory.
#ifndef TN_BAKE_TILES_TILING_H
#define TN_BAKE_TILES_TILING_H

#include "bake/read/formats.h"
#include "data.h"

#define TN_OPAQUE_WHITE 0xFFFFFFFFU

// As tn_asset_finder takes it. `path` is a null for no image.
typedef struct tn_image_plan {
    tn_node path;
    const char *file;
    const uint8_t *embedded; // its bytes, where the map holds them and there is no file
    uint32_t embedded_size;
} tn_image_plan;

typedef struct tn_tileset_plan {
    struct tn_tileset_plan *next;
    tn_tileset_record record;
    tn_image_plan image;
} tn_tileset_plan;

typedef struct tn_tile_plan {
    struct tn_tile_plan *next;
    tn_tile_record record;
    const char *class_name;    // may be NULL
    tn_node class_at, tileset; // on a Tiled map: where its class is written, and its tileset's name
    uint32_t id_in_tileset;
    const struct tn_layer_plan *layer; // whose legend has it; NULL for a tile of a Tiled map
    tn_image_plan image;
    tn_property_list properties;
    const tn_polygon_plan *polygons;
    const tn_tile_frame_record *frames; // as many as its record says
} tn_tile_plan;

// A rectangle of cells. A finite layer has one.
typedef struct tn_block_plan {
    struct tn_block_plan *next;
    int32_t column, row;
    uint32_t columns, rows;
    uint32_t cells[];
} tn_block_plan;

typedef struct tn_layer_plan {
    struct tn_layer_plan *next;
    tn_node name;
    tn_layer_record record; // its size, place, tint and flags
    tn_block_plan *blocks;
    bool infinite;
    tn_property_list properties;
    const struct tn_element *element; // while its map is being read
} tn_layer_plan;

typedef struct tn_stacked_plan {
    struct tn_stacked_plan *next;
    tn_stacked_record record;
    tn_image_plan image;
} tn_stacked_plan;

// What the scene's record takes from a map as it is.
typedef struct tn_map_look {
    uint32_t background, render_order;
    float parallax_origin[2];
} tn_map_look;

typedef struct tn_tiling {
    tn_layer_plan *layers; // back to front
    tn_tileset_plan *tilesets;
    tn_tile_plan *tiles;
    uint32_t last_id;          // no tile has a higher one
    tn_polygon_plan *polygons; // of the objects that are walls
    uint32_t shape_reach;      // as in tn_scene_record
    tn_holder_plan *holders;
    tn_stacked_plan *stack; // back to front
    tn_map_look look;
} tn_tiling;

// NULL after reporting that it is past a limit. `cells_so_far` counts the cells of its layer.
tn_block_plan *tn_new_block(tn_document *document, const tn_node *at, uint64_t columns, uint64_t rows,
                            uint64_t *cells_so_far);

// Reads "#RRGGBB" or "#RRGGBBAA". The # is optional.
bool tn_parse_colour(const char *text, uint32_t *colour);

// Adds a Tiled map to the builder, as a document of one scene. A map of rules, or a tileset or a template in a .json
// file, adds nothing.
void tn_read_map(tn_builder *builder, const tn_source *source, const tn_file_desc *file);

// Reads one layer of a scene's `$tiles`, and adds the tiles of its legend to `tiling`. NULL after reporting a mistake.
tn_layer_plan *tn_read_legend_layer(tn_document *document, const tn_node *name, const tn_node *body, tn_tiling *tiling);

#endif
