// The properties, outlines and walls of a Tiled map, while it is read.
#ifndef TN_BAKE_TILES_CONTENTS_H
#define TN_BAKE_TILES_CONTENTS_H

#include "map.h"

// ---- project.c ----

// The project's class or enum of this name. `use` is "property", "map", "layer", "object", "tile" or "tileset".
const tn_element *tn_custom_type(tn_map_reader *reader, const char *name, const char *use);
bool tn_is_rule_map(tn_map_reader *reader, const tn_element *map);

// ---- properties.c. A property may name an object, so these are for after the objects have their names. ----

// With its template's. `element` may be NULL.
tn_property_list tn_own_properties(tn_map_reader *reader, const tn_element *element);
// All of `own`, and then those of `further` that have other names.
tn_property_list tn_inherit_properties(tn_map_reader *reader, tn_property_list own, tn_property_list further);
// Whether the project has this class for its own sake, and not to show a being.
bool tn_is_projects_class(tn_map_reader *reader, const char *name);
// `class` may be NULL.
tn_property_list tn_with_defaults(tn_map_reader *reader, tn_property_list list, const tn_attribute *class,
                                  const char *use);
tn_property_list tn_with_text_property(tn_map_reader *reader, tn_property_list list, const char *name,
                                       const tn_attribute *value);
// In any case of its letters. NULL when there is none.
const tn_property_plan *tn_property_named(tn_property_list list, const char *name);
// Keeps the properties for tn_properties_of.
void tn_note_holder(tn_map_reader *reader, tn_property_holder kind, tn_node name, tn_property_list properties);

// ---- holders.c ----

tn_property_list tn_map_properties(tn_map_reader *reader, const tn_element *map);
// With those of its groups.
tn_property_list tn_layer_properties(tn_map_reader *reader, const tn_element *layer);
tn_property_list tn_tile_properties(tn_map_reader *reader, const tn_element *tile);
// NULL for a tile of which its tileset says nothing.
const tn_element *tn_tile_element(const tn_map_reader *reader, uint32_t gid);
// Gives the tiling the properties of all but objects, and the tiles their walls.
void tn_read_holders(tn_map_reader *reader, const tn_element *map);

// ---- outlines.c. These work on the reader's `points`. ----

typedef struct tn_map_box {
    tn_map_point least, most;
    bool has_any;
} tn_map_box;

// How a tile object shows its tile.
typedef struct tn_tile_frame {
    tn_map_point middle;  // from the object's x and y
    tn_map_point own;     // the tile's size
    tn_map_point stretch; // negative where it is flipped
} tn_tile_frame;

// One of the words of MapShape.kind.
const char *tn_kind_of_object(const tn_element *object);
// These three measure from an object's x and y, before it is turned. A point has no outline.
void tn_read_points(tn_map_reader *reader, const tn_element *path);
void tn_outline_object(tn_map_reader *reader, const tn_element *object);
void tn_outline_box(tn_map_reader *reader, tn_map_point size);
// Outlines the tile's first collision shape, or the one after `last`, in its picture. NULL when there is no more.
const tn_element *tn_next_collision_shape(tn_map_reader *reader, const tn_element *tile, const tn_element *last);
// Widens the box to hold them.
void tn_bound_points(const tn_map_reader *reader, tn_map_box *box);
tn_map_point tn_to_world(tn_builder *builder, const tn_map_object *object, tn_map_point local);
void tn_points_to_world(tn_map_reader *reader, const tn_map_object *object);
tn_tile_frame tn_frame_of_tile(tn_map_reader *reader, const tn_map_object *object, tn_map_point middle);
void tn_tile_points_to_world(tn_map_reader *reader, const tn_map_object *object, const tn_tile_frame *frame);

// ---- walls.c ----

tn_solidity tn_solidity_in(tn_property_list properties);
const tn_polygon_plan *tn_read_tile_walls(tn_map_reader *reader, const tn_element *tile, tn_property_list properties);
void tn_note_shape_reach(tn_map_reader *reader, const tn_element *map, const tn_tile_plan *tile);
// Adds it to the tiling's polygons if it is a wall, and returns whether it is one whatever its class turns out to be.
// `middle` is measured from its x and y.
bool tn_read_object_walls(tn_map_reader *reader, const tn_map_object *object, tn_property_list properties,
                          tn_map_point middle);
// Its own shape or its tile's collision shapes, as convex pieces in the world. NULL when it has neither.
const tn_polygon_plan *tn_cut_object(tn_map_reader *reader, const tn_map_object *object, tn_map_point middle);

#endif
