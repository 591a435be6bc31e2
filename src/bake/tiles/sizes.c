// What the size of a Tiled object sets in its placement: MapShape, and a Collider if it has one.
#include "placing.h"

#include <math.h>

static void imply_pair(tn_placer *placer, tn_node at, const char *name, tn_map_point pair) {
    tn_open_list(placer->builder, at);
    tn_add_node(placer->builder, tn_number_node(placer, at, pair.x));
    tn_add_node(placer->builder, tn_number_node(placer, at, pair.y));
    tn_close(placer->builder);
    tn_imply(placer, at, name, tn_take_last(placer->builder));
}

// A Collider does not turn, so it is the upright box round what was drawn, or else a circle.
static void size_collider(tn_placer *placer, const tn_map_object *object, tn_map_box box, bool is_circle,
                          tn_map_point middle) {
    tn_node at = object->element->at;
    tn_map_point size = {box.most.x - box.least.x, box.most.y - box.least.y};
    tn_map_point position = tn_to_world(placer->builder, object, middle);
    tn_map_point offset = {(box.least.x + box.most.x) / 2 - position.x, (box.least.y + box.most.y) / 2 - position.y};
    tn_imply(placer, at, "Collider.shape", tn_word_node(placer, at, is_circle ? "circle" : "box"));
    tn_imply(placer, at, "Collider.width", tn_number_node(placer, at, size.x));
    tn_imply(placer, at, "Collider.height", tn_number_node(placer, at, size.y));
    tn_imply(placer, at, "Collider.radius", tn_number_node(placer, at, fmin(size.x, size.y) / 2));
    imply_pair(placer, at, "Collider.offset",
               (tn_map_point){round(offset.x * 1024) / 1024 + 0.0, round(offset.y * 1024) / 1024 + 0.0});
}

static bool is_circle(tn_map_reader *reader, const tn_element *shape) {
    const char *kind = tn_kind_of_object(shape);
    return (strcmp(kind, "ellipse") == 0 || strcmp(kind, "capsule") == 0) &&
           tn_attribute_number(reader->builder, shape, "width", 0) ==
               tn_attribute_number(reader->builder, shape, "height", 0);
}

static void imply_stretch(tn_placer *placer, tn_node at, const char *name, double stretch) {
    if (stretch == 1) return;
    tn_open_map(placer->builder, at);
    tn_add_word(placer->builder, at, "$scale");
    tn_add_node(placer->builder, tn_number_node(placer, at, stretch));
    tn_close(placer->builder);
    tn_imply(placer, at, name, tn_take_last(placer->builder));
}

// A picture is no hit box. A tile's collision shapes are, and with none the being's own is stretched as the tile is.
static void size_by_tile(tn_placer *placer, const tn_map_object *object, tn_map_point middle) {
    tn_map_reader *reader = placer->reader;
    const tn_element *tile = tn_tile_element(reader, object->gid);
    tn_tile_frame frame = tn_frame_of_tile(reader, object, middle);
    tn_map_point stretch = {fabs(frame.stretch.x), fabs(frame.stretch.y)};
    tn_map_box box = {0};
    bool is_round = false;
    for (const tn_element *shape = NULL; (shape = tn_next_collision_shape(reader, tile, shape));) {
        is_round = !box.has_any && is_circle(reader, shape) && stretch.x == stretch.y;
        tn_tile_points_to_world(reader, object, &frame);
        tn_bound_points(reader, &box);
    }
    if (box.has_any) {
        size_collider(placer, object, box, is_round, middle);
        return;
    }
    imply_stretch(placer, object->element->at, "Collider.width", stretch.x);
    imply_stretch(placer, object->element->at, "Collider.height", stretch.y);
    imply_stretch(placer, object->element->at, "Collider.radius", fmin(stretch.x, stretch.y));
}

void tn_set_size(tn_placer *placer, const tn_map_object *object, tn_map_point middle) {
    tn_map_reader *reader = placer->reader;
    const tn_element *element = object->element;
    if (object->gid & TN_TILE_ID) {
        size_by_tile(placer, object, middle);
        return;
    }
    const char *kind = tn_kind_of_object(element);
    double rotation = tn_attribute_number(placer->builder, element, "rotation", 0);
    tn_map_box box = {0};
    tn_outline_object(reader, element);
    tn_bound_points(reader, &box);
    if (!box.has_any && rotation == 0) return;
    tn_set_word(placer, element->at, "MapShape.kind", box.has_any ? kind : "point");
    tn_set_number(placer, element->at, "MapShape.width", box.most.x - box.least.x);
    tn_set_number(placer, element->at, "MapShape.height", box.most.y - box.least.y);
    tn_set_number(placer, element->at, "MapShape.rotation", rotation);
    // A polyline is a way to walk.
    if (!box.has_any || strcmp(kind, "polyline") == 0) return;
    bool is_round = is_circle(reader, element);
    tn_map_point centre = tn_to_world(placer->builder, object, middle);
    double radius = (box.most.x - box.least.x) / 2;
    box = (tn_map_box){0};
    tn_points_to_world(reader, object);
    tn_bound_points(reader, &box);
    if (is_round)
        box = (tn_map_box){{centre.x - radius, centre.y - radius}, {centre.x + radius, centre.y + radius}, true};
    size_collider(placer, object, box, is_round, middle);
}
