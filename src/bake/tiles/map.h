// One Tiled map while it is read.
#ifndef TN_BAKE_TILES_MAP_H
#define TN_BAKE_TILES_MAP_H

#include "bake/elements/element.h"
#include "bake/polygons/convex.h"
#include "base/map.h"
#include "knowledge/content_format.h"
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
    int order;            // 1 + its place in that layer, if the layer is drawn in that order; or 0
    bool is_hidden;       // by its layer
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

    tn_stacked_plan *top_of_stack;
    uint32_t unshown; // a bit for each tn_map_feature that was warned of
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

// Adds to `bytes`, which has room for three quarters of the text. False if that is not base64.
bool tn_decode_base64(const char *text, tn_bytes *bytes);

// ---- map.c ----

// Zeroed memory that lasts as long as the document. NULL after failing the builder.
void *tn_map_allocate(tn_map_reader *reader, size_t size);
// From 0 to TN_MOST_MAP_SIDE.
int32_t tn_read_size(tn_map_reader *reader, const tn_element *element, const char *name);
bool tn_is_off(const char *text);
// Of an attribute that is false unless it is written.
bool tn_is_on(const tn_element *element, const char *name);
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

// ---- looks.c ----

// What Tiled shows, and format 1 does not.
typedef enum tn_map_feature {
    TN_MAP_BACKGROUND,
    TN_MAP_RENDER_ORDER,
    TN_MAP_DRAW_ORDER,
    TN_MAP_IMAGE_LAYERS,
    TN_MAP_PARALLAX,
    TN_MAP_BLEND_MODES,
    TN_MAP_OBJECT_TINTS,
    TN_MAP_OBJECT_OPACITY,
    TN_MAP_TEXT,
    TN_MAP_ANIMATIONS,
    TN_MAP_IMAGE_PARTS,
    TN_MAP_TILE_FITTING,
    TN_MAP_EMBEDDED_IMAGES,
} tn_map_feature;

static inline bool tn_is_shown_as_tiled(const tn_map_reader *reader) {
    return tn_format_has(reader->file->game_format, TN_FORMAT_SHOWS_AS_TILED);
}

// The same for a feature that the map uses at `at`. Where it is not shown, its first use is a warning.
bool tn_map_shows(tn_map_reader *reader, tn_node at, tn_map_feature feature);
// An attribute's place among `words`, which have a space between each two. A missing one is 0, and so is an unknown
// one, after a warning.
uint32_t tn_read_choice(tn_map_reader *reader, const tn_element *element, const char *name, const char *words);
// From "#AARRGGBB" or "#RRGGBB" to 0xRRGGBBAA.
uint32_t tn_read_tiled_colour(const tn_element *element, const char *name, uint32_t otherwise);
// From a file, or embedded. `holder` is as for files.c.
tn_image_plan tn_read_map_image(tn_map_reader *reader, const char *holder, const tn_element *element);

void tn_read_map_look(tn_map_reader *reader, const tn_element *map);
// Puts a layer on top of the stack. `record` has its kind and number, and what its groups hand down.
void tn_stack_layer(tn_map_reader *reader, const tn_element *layer, tn_stacked_record record);

// ---- tile_looks.c ----

void tn_read_tile_look(tn_map_reader *reader, const tn_map_tileset *set, const tn_element *element, tn_tile_plan *tile);
void tn_read_tile_fitting(tn_map_reader *reader, const tn_element *tileset, tn_tileset_record *record);
// Of its picture. `tile` is NULL for one that says nothing of itself.
tn_map_point tn_tile_size(tn_map_reader *reader, const tn_map_tileset *set, const tn_element *tile);

// ---- holders.c ----

// As tn_has_property, and the default of the layer's class counts too.
bool tn_layer_has(tn_map_reader *reader, const tn_element *layer, const char *name);

// ---- objects.c ----

// `object` holds what its layer hands down.
void tn_note_object(tn_map_reader *reader, tn_element *element, tn_map_object object);
void tn_name_objects(tn_map_reader *reader);
// Adds a name and a placement for each object, to the builder's open map.
void tn_add_placements(tn_map_reader *reader);

#endif
