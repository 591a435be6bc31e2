// What a Tiled object means once its being is known, which the map's reader cannot tell.
#include "map_objects.h"

#include "bake/common/names.h"
#include "base/number.h"

#include <math.h>
#include <string.h>
#include <tenet/math.h>

// ---- What the placement has ----

const tn_shape_plan *tn_shape_if_builtin(tn_baking *bake, const char *name) {
    const tn_shape_plan *plan = tn_builtin_shape(bake, name);
    return plan && !plan->is_concept && bake->packages.items[plan->package].kind == TN_BUILTIN_PACKAGE ? plan : NULL;
}

// NULL unless the placement has that aspect.
static const tn_field_plan *field_of(tn_baking *bake, const char *aspect, const char *name) {
    const tn_shape_plan *shape = tn_shape_if_builtin(bake, aspect);
    for (uint32_t i = 0; shape && i < shape->fields.count; i++) {
        if (strcmp(shape->fields.items[i]->name->text, name) == 0)
            return tn_has_shape_so_far(bake, shape) ? shape->fields.items[i] : NULL;
    }
    return NULL;
}

static const tn_content_change *change_to(tn_baking *bake, const char *aspect, const char *name) {
    const tn_field_plan *field = field_of(bake, aspect, name);
    return field ? tn_latest(bake, field->id) : NULL;
}

static bool has(tn_baking *bake, const char *aspect) {
    const tn_shape_plan *shape = tn_shape_if_builtin(bake, aspect);
    return shape && tn_has_shape_so_far(bake, shape);
}

static bool is_route(tn_baking *bake) {
    return has(bake, "Shuttle") && !change_to(bake, "Shuttle", "path") && change_to(bake, "Path", "points");
}

static bool is_terrain(tn_baking *bake) {
    return (has(bake, "Platform") || has(bake, "Slope") || has(bake, "Ladder") || has(bake, "Hazard")) &&
           !has(bake, "Motion");
}

bool tn_keeps_outline(tn_baking *bake) {
    return is_terrain(bake) && !is_route(bake);
}

// ---- Its finished row ----

typedef struct placed {
    tn_baking *bake;
    const tn_row_owner *subject;
    tn_row row;
} placed;

typedef struct pair {
    float x, y;
} pair;

// NULL when the row lacks the field.
static void *value_in(const tn_baking *bake, tn_row row, const tn_field_plan *field) {
    const tn_part *part = field ? tn_layout_part(&bake->catalog, row.layout, (tn_shape){field->shape->id}) : NULL;
    return part ? bake->catalog.data.items + row.offset + part->offset + field->record.offset : NULL;
}

// These two do nothing where the placement lacks the field.
static void get(const placed *object, const char *aspect, const char *name, void *value, size_t size) {
    const void *own = value_in(object->bake, object->row, field_of(object->bake, aspect, name));
    if (own) memcpy(value, own, size);
}

static void put(const placed *object, const char *aspect, const char *name, const void *value, size_t size) {
    void *own = value_in(object->bake, object->row, field_of(object->bake, aspect, name));
    if (own) memcpy(own, value, size);
}

static float number_of(const placed *object, const char *aspect, const char *name) {
    float number = 0;
    get(object, aspect, name, &number, sizeof number);
    return number;
}

static float sign_by(const placed *object, const char *aspect, const char *flip) {
    bool is_flipped = false;
    get(object, aspect, flip, &is_flipped, sizeof is_flipped);
    return is_flipped ? -1 : 1;
}

// What the reader works out stands at the object's own place, and a property or a patch stands elsewhere.
static bool is_drawn(const placed *object, const char *aspect, const char *name) {
    const tn_content_change *change = change_to(object->bake, aspect, name);
    return change && change->node->place == object->subject->key->place;
}

static void put_if_drawn(const placed *object, const char *aspect, const char *name, float number) {
    if (is_drawn(object, aspect, name)) put(object, aspect, name, &number, sizeof number);
}

// ---- A shuttle's route ----

static float axis_of(const tn_node *point, uint32_t axis) {
    const char *text = tn_node_text(tn_node_item(point, axis));
    float number = 0;
    (void)tn_parse_float(text, strlen(text), &number);
    return number;
}

static bool is_kind(const placed *object, const char *kind) {
    const tn_content_change *change = change_to(object->bake, "MapShape", "kind");
    return change && tn_node_is(change->node, kind);
}

// It starts at the first point, keeps its being's Collider, and goes round a polygon.
static void start_on_route(const placed *object) {
    static const char sizes[][8] = {"shape", "width", "height", "radius", "offset"};
    tn_baking *bake = object->bake;
    const tn_node *points = change_to(bake, "Path", "points")->node;
    if (tn_node_count(points)) {
        put_if_drawn(object, "Position", "x", axis_of(tn_node_item(points, 0), 0));
        put_if_drawn(object, "Position", "y", axis_of(tn_node_item(points, 0), 1));
    }
    tn_being being = object->subject->id.being;
    for (size_t i = 0; being.id && i < TN_COUNT_OF(sizes); i++) {
        const tn_field_plan *field = field_of(bake, "Collider", sizes[i]);
        const void *own = value_in(bake, bake->catalog.beings.items[being.id].row, field);
        if (own && is_drawn(object, "Collider", sizes[i])) put(object, "Collider", sizes[i], own, field->record.size);
    }
    if (is_kind(object, "polygon") && !change_to(bake, "Shuttle", "loop"))
        put(object, "Shuttle", "loop", &(bool){true}, sizeof(bool));
}

// ---- Pivots and offsets ----

static pair turned(pair way, float degrees) {
    degrees = fmodf(degrees, 360);
    float sine = (float)tn_sin(degrees * (TN_PI / 180));
    float cosine = (float)tn_cos(degrees * (TN_PI / 180));
    if (fmodf(degrees, 90) == 0) {
        sine = roundf(sine);
        cosine = roundf(cosine);
    }
    // Adding 0 leaves no -0.
    return (pair){way.x * cosine - way.y * sine + 0.0F, way.x * sine + way.y * cosine + 0.0F};
}

// From the middle of what was drawn to where the pivot of its Sprite lies in that. `drawn` has its size.
static pair way_to_pivot(const placed *object, const char *drawn) {
    const tn_catalog *catalog = &object->bake->catalog;
    tn_asset sheet = {0};
    uint32_t shown = 0;
    get(object, "Sprite", "sheet", &sheet, sizeof sheet);
    get(object, "Sprite", "frame", &shown, sizeof shown);
    tn_range frames = sheet.id ? catalog->assets.items[sheet.id].frames : (tn_range){0};
    if (!frames.count || is_kind(object, "polyline")) return (pair){0};
    const tn_sprite_frame *frame = &catalog->sprite_frames.items[frames.first + shown % frames.count];
    if (frame->canvas_width < 1 || frame->canvas_height < 1) return (pair){0};
    pair way = {(frame->origin_x / (float)frame->canvas_width - 0.5F) * number_of(object, drawn, "width"),
                (frame->origin_y / (float)frame->canvas_height - 0.5F) * number_of(object, drawn, "height")};
    way = (pair){way.x * sign_by(object, "Sprite", "flip_x"), way.y * sign_by(object, "Sprite", "flip_y")};
    return turned(way, number_of(object, drawn, "rotation"));
}

static void move_back(const placed *object, const char *aspect, pair way) {
    pair offset = {0};
    get(object, aspect, "offset", &offset, sizeof offset);
    put(object, aspect, "offset", &(pair){offset.x - way.x, offset.y - way.y}, sizeof offset);
}

// Whether anything but the tile's stretch has given the Collider this field.
static bool is_written(const placed *object, const char *name) {
    const tn_content_change *change = change_to(object->bake, "Collider", name);
    return change && (change->previous || !is_drawn(object, "Collider", name));
}

// For a tile with no collision shapes. Terrain that says nothing of its box fills the tile, as it fills a cell.
static void fit_collider_to_tile(const placed *object, pair to_pivot) {
    tn_baking *bake = object->bake;
    if (is_terrain(bake) && !is_written(object, "width") && !is_written(object, "height")) {
        put(object, "Collider", "width", &(float){number_of(object, "TileImage", "width")}, sizeof(float));
        put(object, "Collider", "height", &(float){number_of(object, "TileImage", "height")}, sizeof(float));
        if (!is_written(object, "offset")) move_back(object, "Collider", to_pivot);
    }
    const tn_content_change *change = change_to(bake, "Collider", "offset");
    if (!change || change >= bake->changes.items + object->subject->first_change) return;
    pair offset = {0};
    pair stretch = {1, 1};
    get(object, "Collider", "offset", &offset, sizeof offset);
    get(object, "MapObject", "stretch", &stretch, sizeof stretch);
    offset = turned((pair){offset.x * stretch.x * sign_by(object, "TileImage", "flip_x"),
                           offset.y * stretch.y * sign_by(object, "TileImage", "flip_y")},
                    number_of(object, "TileImage", "rotation"));
    put(object, "Collider", "offset", &offset, sizeof offset);
}

void tn_settle_map_object(tn_baking *bake, const tn_row_owner *subject, tn_row row) {
    const placed *object = &(placed){bake, subject, row};
    if (!(subject->key->flags & TN_NODE_FROM_MAP) || bake->document.error_count || tn_stopped(bake)) return;
    if (!tn_format_has(tn_format_of(bake, subject->key), TN_FORMAT_MAP_SIZES) || !has(bake, "MapObject")) return;
    if (is_route(bake) && is_drawn(object, "Path", "points")) {
        start_on_route(object);
        return;
    }
    bool is_tile = is_drawn(object, "TileImage", "tile");
    pair way = way_to_pivot(object, is_tile ? "TileImage" : "MapShape");
    put_if_drawn(object, "Position", "x", number_of(object, "Position", "x") + way.x);
    put_if_drawn(object, "Position", "y", number_of(object, "Position", "y") + way.y);
    put_if_drawn(object, "MapObject", "foot", number_of(object, "MapObject", "foot") - way.y);
    if (is_drawn(object, "MapOutline", "corners")) move_back(object, "MapOutline", way);
    if (is_drawn(object, "Collider", "offset")) {
        move_back(object, "Collider", way);
    } else if (is_tile) {
        fit_collider_to_tile(object, way);
    }
}
