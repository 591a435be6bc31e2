// The source map: where content wrote each value, and the text of its files as they were baked.
//
// A bake with `keep_sources` leaves it in `knowledge->sources`, which is otherwise NULL. It never changes, so any
// thread may read it, and all that these functions give lasts as long as the Knowledge.
#ifndef TN_BAKE_SOURCE_MAP_SOURCE_MAP_H
#define TN_BAKE_SOURCE_MAP_SOURCE_MAP_H

#include "bake/read/document.h"
#include "base/buffer.h"
#include "knowledge/knowledge.h"

typedef struct tn_source_map tn_source_map;

// The text of a file that the bake read, by the path that diagnostics give it. NULL for any other.
const char *tn_mapped_text(const tn_source_map *map, const char *path);

// The format of the package that holds such a file.
uint32_t tn_mapped_format(const tn_source_map *map, const char *path);

// Where an asset was first named, and where one of the catalog's bindings was written.
tn_location tn_locate_asset(const tn_source_map *map, tn_asset asset);
tn_location tn_locate_binding(const tn_source_map *map, uint32_t binding);

// ---- Beings and placements ----

typedef struct tn_row_source tn_row_source;

const tn_row_source *tn_being_source(const tn_source_map *map, tn_being being);
// `placement` is an index into the catalog's placements, which hold both scenes' and beings' children.
const tn_row_source *tn_placement_source(const tn_source_map *map, uint32_t placement);

// Where a mistake in a value is best reported: at the last thing written about the field, or else where the shape was
// added, or else at the name of the being or placement. `field` is an index into the catalog's fields, or 0.
tn_location tn_locate_value(const tn_source_map *map, const tn_row_source *row, tn_shape shape, uint32_t field);

// Puts each field's value and every line that shaped it, as `tenet show --why` prints them. The Knowledge has a map.
void tn_explain_being(tn_buffer *out, const tn_knowledge *knowledge, tn_being being);
// The same with no places, and so with an empty first line. It needs no map.
void tn_put_being_values(tn_buffer *out, const tn_knowledge *knowledge, tn_being being);

// ---- Scenes ----

// A scene's definition, or one of its patches.
typedef struct tn_scene_origin {
    const char *scene;
    tn_location at;
    bool is_patch;
    bool is_on_disk;
    bool is_given_alone; // it is in no package, so a file beside it would not be read
} tn_scene_origin;

// Each layer that is written as rows has an entry for no tile, whose cell is 0.
typedef struct tn_legend_entry {
    const char *scene, *layer, *character;
    uint32_t cell;
    tn_location at;
} tn_legend_entry;

// A tile of a Tiled map that has a class.
typedef struct tn_classed_tile {
    const char *scene, *tileset;
    uint32_t cell, id_in_tileset;
    tn_location at; // of the class
} tn_classed_tile;

typedef struct tn_scene_sources {
    TN_ARRAY(tn_scene_origin) origins; // each scene's in load order
    TN_ARRAY(tn_legend_entry) legend;
    TN_ARRAY(tn_classed_tile) classed_tiles;
} tn_scene_sources;

const tn_scene_sources *tn_scene_sources_in(const tn_source_map *map);

#endif
