// The outline of a Tiled object: its corners, and where they lie.
#include "base/number.h"
#include "contents.h"

#include <math.h>
#include <tenet/math.h>

static const double half_turn = 3.14159265358979323846;

// An instance's own shape comes before its template's.
static const tn_element *marker_of(const tn_element *object) {
    static const char markers[][12] = {"polygon", "polyline", "ellipse", "capsule", "point", "text"};
    for (; object; object = object->base) {
        for (const tn_element *child = object->first_child; child; child = child->next) {
            for (size_t i = 0; i < TN_COUNT_OF(markers); i++) {
                if (tn_is_named(child, markers[i])) return child;
            }
        }
    }
    return NULL;
}

const char *tn_kind_of_object(const tn_element *object) {
    const tn_element *marker = marker_of(object);
    return marker ? marker->name : "rectangle";
}

static void add_point(tn_map_reader *reader, double x, double y) {
    (void)tn_map_keep(reader, &reader->points, (tn_map_point){x, y});
}

void tn_read_points(tn_map_reader *reader, const tn_element *path) {
    tn_builder *builder = reader->builder;
    reader->points.count = 0;
    for (const tn_element *child = path->first_child; child; child = child->next)
        add_point(reader, tn_attribute_number(builder, child, "x", 0), tn_attribute_number(builder, child, "y", 0));
    for (const char *text = tn_attribute_text(path, "points"); *text && !builder->failed; text += strspn(text, " ")) {
        size_t length = strcspn(text, " ");
        size_t comma = strcspn(text, ", ");
        tn_map_point corner = {0};
        if (comma == length || tn_parse_double(text, comma, &corner.x) != TN_PARSED ||
            tn_parse_double(text + comma + 1, length - comma - 1, &corner.y) != TN_PARSED) {
            tn_abandon(builder, path->at, TN_BAD_MAP, "'%.*s' is not a point", (int)length, text);
        }
        add_point(reader, corner.x, corner.y);
        text += length;
    }
}

// Each corner is a quarter of an ellipse of these radii, in four stretches.
static void add_rounded_box(tn_map_reader *reader, tn_map_point size, tn_map_point radii) {
    enum { STRETCHES = 4 };
    static const double sines[STRETCHES + 1] = {0, 0.38268343236508978, 0.70710678118654752, 0.92387953251128674, 1};
    for (int corner = 0; corner < 4; corner++) {
        bool is_right = corner == 1 || corner == 2;
        bool is_low = corner >= 2;
        for (int i = 0; i <= (radii.x != 0 ? STRETCHES : 0); i++) {
            double across = radii.x * (1 - sines[corner % 2 ? i : STRETCHES - i]);
            double down = radii.y * (1 - sines[corner % 2 ? STRETCHES - i : i]);
            add_point(reader, is_right ? size.x - across : across, is_low ? size.y - down : down);
        }
    }
}

void tn_outline_box(tn_map_reader *reader, tn_map_point size) {
    reader->points.count = 0;
    add_rounded_box(reader, size, (tn_map_point){0});
}

void tn_outline_object(tn_map_reader *reader, const tn_element *object) {
    const char *kind = tn_kind_of_object(object);
    tn_map_point size = {tn_attribute_number(reader->builder, object, "width", 0),
                         tn_attribute_number(reader->builder, object, "height", 0)};
    double least = fmin(fabs(size.x), fabs(size.y)) / 2;
    tn_map_point radii = {0};
    if (strcmp(kind, "ellipse") == 0 && least > 0) radii = (tn_map_point){size.x / 2, size.y / 2};
    if (strcmp(kind, "capsule") == 0) radii = (tn_map_point){copysign(least, size.x), copysign(least, size.y)};
    reader->points.count = 0;
    if (strncmp(kind, "poly", strlen("poly")) == 0) {
        tn_read_points(reader, marker_of(object));
    } else if (strcmp(kind, "point") != 0 && (size.x != 0 || size.y != 0)) {
        add_rounded_box(reader, size, radii);
    }
}

void tn_bound_points(const tn_map_reader *reader, tn_map_box *box) {
    for (uint32_t i = 0; i < reader->points.count; i++) {
        tn_map_point point = reader->points.items[i];
        if (!box->has_any) *box = (tn_map_box){point, point, true};
        box->least = (tn_map_point){fmin(box->least.x, point.x), fmin(box->least.y, point.y)};
        box->most = (tn_map_point){fmax(box->most.x, point.x), fmax(box->most.y, point.y)};
    }
}

// An object turns clockwise about its x and y.
tn_map_point tn_to_world(tn_builder *builder, const tn_map_object *object, tn_map_point local) {
    double degrees = fmod(tn_attribute_number(builder, object->element, "rotation", 0), 360);
    double sine = tn_sin((float)(degrees * half_turn / 180));
    double cosine = tn_cos((float)(degrees * half_turn / 180));
    if (fmod(degrees, 90) == 0) {
        sine = round(sine);
        cosine = round(cosine);
    }
    return (tn_map_point){
        object->x + tn_attribute_number(builder, object->element, "x", 0) + local.x * cosine - local.y * sine,
        object->y + tn_attribute_number(builder, object->element, "y", 0) + local.x * sine + local.y * cosine};
}

void tn_points_to_world(tn_map_reader *reader, const tn_map_object *object) {
    for (uint32_t i = 0; i < reader->points.count; i++)
        reader->points.items[i] = tn_to_world(reader->builder, object, reader->points.items[i]);
}

// ---- Tile objects ----

tn_tile_frame tn_frame_of_tile(tn_map_reader *reader, const tn_map_object *object, tn_map_point middle) {
    const tn_map_tileset *tileset = tn_tileset_of(reader, object->gid & TN_TILE_ID);
    tn_tile_frame frame = {.middle = middle,
                           .own = tn_tile_size(reader, tileset, tn_tile_element(reader, object->gid))};
    double width = fabs(tn_attribute_number(reader->builder, object->element, "width", 0));
    double height = fabs(tn_attribute_number(reader->builder, object->element, "height", 0));
    if (frame.own.x <= 0 || frame.own.y <= 0) frame.own = (tn_map_point){fmax(width, 1), fmax(height, 1)};
    frame.stretch = (tn_map_point){width > 0 ? width / frame.own.x : 1, height > 0 ? height / frame.own.y : 1};
    if (strcmp(tn_attribute_text(tileset->file.root, "fillmode"), "preserve-aspect-fit") == 0)
        frame.stretch.x = frame.stretch.y = fmin(frame.stretch.x, frame.stretch.y);
    const tn_element *offset = tn_child_named(tileset->file.root, "tileoffset");
    frame.middle.x += tn_attribute_number(reader->builder, offset, "x", 0) * frame.stretch.x;
    frame.middle.y += tn_attribute_number(reader->builder, offset, "y", 0) * frame.stretch.y;
    if (object->gid & TN_TILE_FLIP_X) frame.stretch.x *= -1;
    if (object->gid & TN_TILE_FLIP_Y) frame.stretch.y *= -1;
    return frame;
}

void tn_tile_points_to_world(tn_map_reader *reader, const tn_map_object *object, const tn_tile_frame *frame) {
    for (uint32_t i = 0; i < reader->points.count; i++) {
        tn_map_point *point = &reader->points.items[i];
        *point = (tn_map_point){frame->middle.x + (point->x - frame->own.x / 2) * frame->stretch.x,
                                frame->middle.y + (point->y - frame->own.y / 2) * frame->stretch.y};
    }
    tn_points_to_world(reader, object);
}

const tn_element *tn_next_collision_shape(tn_map_reader *reader, const tn_element *tile, const tn_element *last) {
    const tn_element *group = tn_child_named(tile, "objectgroup");
    for (const tn_element *shape = last ? last->next : group ? group->first_child : NULL; shape; shape = shape->next) {
        if (!tn_is_named(shape, "object")) continue;
        tn_outline_object(reader, shape);
        tn_points_to_world(reader, &(tn_map_object){.element = shape});
        if (reader->points.count >= 2) return shape;
        tn_warn_at(reader->builder->document, &shape->at, TN_UNSUPPORTED_MAP,
                   "this collision shape of the tile %s is not read, since it has no size",
                   tn_attribute_text(tile, "id"));
    }
    return NULL;
}
