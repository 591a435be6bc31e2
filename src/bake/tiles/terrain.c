// What a Tiled object says to a platformer: the properties that make it terrain, and the outline that terrain keeps.
// The merge takes these only in a game that has that package.
#include "placing.h"

#include <math.h>

typedef struct trait {
    char property[8], aspect[12];
} trait;

static const trait traits[] = {{"hazard", "Hazard"}, {"ladder", "Ladder"}, {"one_way", "Platform"}};
enum { ONE_WAY = 1 << 2 };

// A bit for each of `traits` that is true.
static uint32_t traits_in(tn_property_list properties) {
    uint32_t found = 0;
    for (uint32_t i = 0; i < TN_COUNT_OF(traits); i++) {
        const tn_property_plan *flag = tn_property_named(properties, traits[i].property);
        if (flag && (flag->number != 0 || strcmp(flag->written, "true") == 0)) found |= 1U << i;
    }
    return found;
}

// An entity is one kind of terrain all over.
static void warn_of_shapes(tn_map_reader *reader, const tn_map_object *object, uint32_t of_whole, bool is_wall) {
    const tn_element *tile = tn_tile_element(reader, object->gid);
    for (const tn_element *shape = NULL; (shape = tn_next_collision_shape(reader, tile, shape));) {
        tn_property_list own = tn_own_properties(reader, shape);
        if (!(traits_in(own) & ~of_whole) || (is_wall && tn_solidity_in(own) != TN_PASSABLE)) continue;
        tn_warn_at(reader->builder->document, &object->element->at, TN_UNSUPPORTED_MAP,
                   "a collision shape of this object's tile is one_way, a ladder or a hazard, which counts only where "
                   "the shape is a wall; give the property to the tile");
        return;
    }
}

static void add_aspect(tn_builder *builder, tn_node at, const char *aspect, const char *flag, bool value) {
    tn_add_word(builder, at, aspect);
    tn_open_map(builder, at);
    if (flag) tn_add_word(builder, at, flag);
    if (flag) tn_add_word(builder, at, value ? "true" : "false");
    tn_close(builder);
}

static void set_traits(tn_placer *placer, tn_node at, uint32_t found) {
    tn_open_map(placer->builder, at);
    add_aspect(placer->builder, at, "Collider", "solid", found & ONE_WAY);
    for (uint32_t i = 0; i < TN_COUNT_OF(traits); i++) {
        if (found & 1U << i)
            add_aspect(placer->builder, at, traits[i].aspect, 1U << i == ONE_WAY ? "one_way" : NULL, true);
    }
    tn_close(placer->builder);
    tn_imply(placer, at, "$terrain", tn_take_last(placer->builder));
    // With no class, it is the built-in one of the property's name, which a game may have patched.
    tn_node of_class = {.place = at.place, .width = at.width, .flags = TN_NODE_IMPLIED};
    for (uint32_t i = 0; i < TN_COUNT_OF(traits); i++) {
        if (found == 1U << i) tn_set(placer, at, "$being", tn_word_node(placer, of_class, traits[i].property));
    }
}

static void set_outline(tn_placer *placer, tn_node at, const tn_polygon_plan *pieces, tn_map_point position) {
    tn_builder *builder = placer->builder;
    tn_open_list(builder, at);
    for (const tn_polygon_plan *piece = pieces; piece; piece = piece->next) {
        for (uint32_t i = 0; i < piece->count; i++) {
            tn_open_list(builder, at);
            tn_add_node(builder, tn_number_node(placer, at, piece->corners[i].x - position.x));
            tn_add_node(builder, tn_number_node(placer, at, piece->corners[i].y - position.y));
            tn_close(builder);
        }
    }
    tn_close(builder);
    tn_imply(placer, at, "MapOutline.corners", tn_take_last(builder));
    tn_open_list(builder, at);
    for (const tn_polygon_plan *piece = pieces; piece; piece = piece->next)
        tn_add_node(builder, tn_number_node(placer, at, piece->count));
    tn_close(builder);
    tn_imply(placer, at, "MapOutline.counts", tn_take_last(builder));
}

static bool is_upright_box(const tn_polygon_plan *pieces) {
    if (pieces->next || pieces->count != 4) return false;
    for (int i = 0; i < 4; i++) {
        tn_corner from = pieces->corners[i];
        tn_corner to = pieces->corners[(i + 1) % 4];
        if (from.x != to.x && from.y != to.y) return false;
    }
    return true;
}

void tn_set_terrain(tn_placer *placer, const tn_map_object *object, tn_property_list properties, tn_map_point middle,
                    bool is_wall) {
    tn_map_reader *reader = placer->reader;
    const tn_element *element = object->element;
    const char *kind = tn_kind_of_object(element);
    tn_outline_object(reader, element);
    // A layer's property is not for the markers and the words in it.
    if (object->gid || (reader->points.count && strcmp(kind, "text") != 0))
        properties = tn_inherit_properties(reader, properties, tn_layer_properties(reader, element->parent));
    uint32_t found = traits_in(properties);
    warn_of_shapes(reader, object, found, is_wall);
    // A wall's polygons carry the properties themselves.
    if (found && !is_wall) set_traits(placer, element->at, found);
    if (!tn_class_of(element) && !tn_class_of(tn_tile_element(reader, object->gid)) && (!found || is_wall)) return;
    const tn_polygon_plan *pieces = tn_cut_object(reader, object, middle);
    // A turned tile with no outline is taken to have no collision shapes, and its Collider is turned in play.
    bool is_turned_tile = object->gid && fmod(tn_attribute_number(placer->builder, element, "rotation", 0), 360) != 0;
    if (pieces && (is_turned_tile || !is_upright_box(pieces)))
        set_outline(placer, element->at, pieces, tn_to_world(placer->builder, object, middle));
}
