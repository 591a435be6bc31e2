// A Tiled map's objects, while they become placements.
#ifndef TN_BAKE_TILES_PLACING_H
#define TN_BAKE_TILES_PLACING_H

#include "bake/read/flat.h"
#include "contents.h"

typedef struct tn_placer {
    tn_map_reader *reader;
    tn_builder *builder;
    tn_settings settings;
    tn_map properties; // those of the object in hand, by name
    int sprites_layer; // in format 1, the object layer whose tiles sort among the sprites
} tn_placer;

// ---- overrides.c ----

tn_node tn_word_node(tn_placer *placer, tn_node at, const char *text);
tn_node tn_number_node(tn_placer *placer, tn_node at, double value);

// These set "Aspect.field" for the object in hand, unless something has already.
void tn_set(tn_placer *placer, tn_node at, const char *name, tn_node value);
void tn_set_word(tn_placer *placer, tn_node at, const char *name, const char *text);
void tn_set_number(tn_placer *placer, tn_node at, const char *name, double value);
// The same, but it counts only where the placement has that aspect anyway.
void tn_imply(tn_placer *placer, tn_node at, const char *name, tn_node value);

// Sets those that name fields. Returns the rest, and those that only may.
tn_property_list tn_set_properties(tn_placer *placer, tn_property_list properties);

// ---- sizes.c ----

// `middle` is its Position, measured from its x and y.
void tn_set_size(tn_placer *placer, const tn_map_object *object, tn_map_point middle);

// ---- terrain.c ----

// `properties` are those that set no field, and `middle` is as above.
void tn_set_terrain(tn_placer *placer, const tn_map_object *object, tn_property_list properties, tn_map_point middle,
                    bool is_wall);

// ---- object_looks.c ----

// Returns the tile's middle, from the object's x and y.
tn_map_point tn_set_tile_image(tn_placer *placer, const tn_map_object *object, const tn_map_tileset *tileset,
                               const tn_element *tile);
// Its place in the stack, its text, and what a Sprite takes from it. `middle_y` is its Position's.
void tn_set_object_look(tn_placer *placer, const tn_map_object *object, double middle_y);

#endif
