// One Tiled map while it is read.
#ifndef TN_BAKE_TILES_MAP_H
#define TN_BAKE_TILES_MAP_H

#include "bake/elements/element.h"
#include "bake/polygons/convex.h"
#include "base/map.h"
#include "tiling.h"

enum { TN_MOST_MAP_SIDE = 65535 };

// A file that the map leads to.
typedef struct tn_map_file {
    const tn_element *root;
    const char *path; // from the map's folder
} tn_map_file;

typedef struct tn_map_tileset {
    tn_map_file file;
    uint32_t first_id;
    bool is_external;
} tn_map_tileset;

typedef struct tn_map_object {
    const tn_element *element;
    double x, y, opacity; // of its layer
    int layer;            // how many object layers lie under its own
    uint32_t gid;         // in the map's numbers, with its flips
    tn_node name;
} tn_map_object;

typedef struct tn_map_reader {
    tn_builder *builder;
    const tn_file_desc *file;
    tn_arena arena;
    tn_tiling *tiling;
    TN_ARRAY(tn_map_file) files;
    TN_ARRAY(tn_map_tileset) tilesets;
    TN_ARRAY(const tn_element *) tiles;
    tn_map tiles_by_id; // 1 + an index into `tiles`
    TN_ARRAY(tn_map_object) objects;
    tn_map objects_by_id;          // 1 + an index
    TN_ARRAY(tn_map_point) points; // of the outline in hand

    bool has_sought_project;
    TN_ARRAY(const tn_element *) types; // the project's classes and enums
    tn_map types_by_name;
    TN_ARRAY(tn_property_list) lists; // the properties that have been read
    tn_map lists_by_element;
    int property_depth;
    bool has_warned_of_shapes, has_warned_of_objects;
} tn_map_reader;

#define tn_map_keep(reader, array, ...)                                           \
    (tn_array_push((reader)->builder->document->allocator, array, __VA_ARGS__) || \
     tn_builder_exhausted((reader)->builder))

static inline void tn_map_remember(tn_map_reader *reader, tn_map *map, uint64_t key, uint32_t value) {
    if (!tn_map_put(reader->builder->document->allocator, map, key, value)) tn_builder_exhausted(reader->builder);
}

// A map holds no more than both its package and the game have asked for.
static inline bool tn_map_has(const tn_map_reader *reader, tn_format_feature feature) {
    return tn_format_has(reader->file->format, feature) && tn_format_has(reader->file->game_format, feature);
}

// ---- files.c. `holder` is the path of the file that has the attribute; "" for the map. ----

// `path`, as seen from the folder of `holder`. It lasts as long as the document. NULL after failing the builder.
const char *tn_join_path(tn_map_reader *reader, const char *holder, const char *path);
// The map's path inside its package, or its name when it is given alone.
const char *tn_inner_path(const tn_file_desc *file);
// Fills in the rest of a plan whose `written` is a path.
void tn_read_file_property(tn_map_reader *reader, const char *holder, tn_property_plan *plan);
// Where a path leads, from the map's folder. NULL after failing the builder.
const char *tn_follow_path(tn_map_reader *reader, const char *holder, const tn_attribute *path);
// Reads a tileset or a template, once. Its root is NULL after failing the builder.
tn_map_file tn_open_map_file(tn_map_reader *reader, const char *holder, const tn_attribute *path, const char *kind);
// The image of a tileset or of a tile. A missing one is a warning.
tn_image_plan tn_find_map_image(tn_map_reader *reader, const char *holder, const tn_element *element);

// ---- cells.c ----

// Fills `cells` from a layer or from one of its chunks. Returns false after failing the builder.
bool tn_decode_cells(tn_builder *builder, const tn_element *layer, const tn_element *holder, uint32_t *cells,
                     size_t count);

// ---- map.c ----

// Zeroed memory that lasts as long as the document. NULL after failing the builder.
void *tn_map_allocate(tn_map_reader *reader, size_t size);
// From 0 to TN_MOST_MAP_SIDE.
int32_t tn_read_size(tn_map_reader *reader, const tn_element *element, const char *name);
bool tn_is_off(const char *text);
// A property such as `solid` counts unless it is false.
bool tn_has_property(const tn_element *element, const char *name);
// "class" in Tiled 1.9, and "type" before and since.
const tn_attribute *tn_class_of(const tn_element *element);

// ---- tilesets.c ----

void tn_read_tileset(tn_map_reader *reader, const tn_element *element);
// The tileset that a tile is in, or NULL.
const tn_map_tileset *tn_tileset_of(const tn_map_reader *reader, uint32_t id);
// Keeps the tiles that a mod's legend adds clear of this id.
void tn_note_tile_id(tn_tiling *tiling, int64_t id);

// ---- layers.c ----

// Call it after the tilesets are read.
void tn_read_layers(tn_map_reader *reader, const tn_element *map);

// ---- objects.c ----

// `object` holds what its layer hands down.
void tn_note_object(tn_map_reader *reader, tn_element *element, tn_map_object object);
void tn_name_objects(tn_map_reader *reader);
// Adds a name and a placement for each object, to the builder's open map.
void tn_add_placements(tn_map_reader *reader);

#endif
