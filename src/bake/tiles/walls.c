// A map's walls, as convex polygons: the collision shapes of its tiles, and its solid objects.
#include "contents.h"

#include <math.h>

tn_solidity tn_solidity_in(tn_property_list properties) {
    const tn_property_plan *solid = tn_property_named(properties, "solid");
    if (!solid) return TN_UNSAID;
    return tn_is_off(solid->written) ? TN_PASSABLE : TN_SOLID;
}

typedef struct cutting {
    tn_map_reader *reader;
    tn_polygon_plan like; // all but the corners
    tn_polygon_plan **first;
    bool may_be_unused; // so nothing is said of it
} cutting;

static void add_piece(void *user, const tn_map_point *corners, int count) {
    const double far = 1e9;
    cutting *cut = user;
    tn_polygon_plan *plan = tn_map_allocate(cut->reader, sizeof *plan);
    if (!plan) return;
    *plan = cut->like;
    plan->count = (uint32_t)count;
    for (int i = 0; i < count; i++) {
        plan->corners[i] =
            (tn_corner){(float)fmax(-far, fmin(corners[i].x, far)), (float)fmax(-far, fmin(corners[i].y, far))};
    }
    plan->next = *cut->first;
    *cut->first = plan;
}

static void add_lines(cutting *cut, const tn_map_point *points, uint32_t count, bool is_closed) {
    for (uint32_t i = 0; i + !is_closed < count; i++) {
        tn_map_point ends[] = {points[i], points[(i + 1) % count]};
        if (ends[0].x != ends[1].x || ends[0].y != ends[1].y) add_piece(cut, ends, 2);
    }
}

// Of the reader's points, which outline `shape`.
static void add_outline(cutting *cut, const tn_element *shape, const char *kind) {
    tn_map_reader *reader = cut->reader;
    uint32_t count = reader->points.count;
    if (strcmp(kind, "polyline") == 0 || count == 2) {
        add_lines(cut, reader->points.items, count, false);
        return;
    }
    tn_map_point *copy = tn_arena_allocate(&reader->arena, count * sizeof *copy);
    if (!copy) {
        tn_builder_exhausted(reader->builder);
        return;
    }
    if (tn_cut_convex(memcpy(copy, reader->points.items, count * sizeof *copy), (int)count, add_piece, cut)) return;
    add_lines(cut, reader->points.items, count, true);
    if (cut->may_be_unused || strcmp(kind, "polygon") != 0) return; // a box with no width is a line
    tn_warn_at(reader->builder->document, &shape->at, TN_UNSUPPORTED_MAP,
               "only the edge of this polygon is a wall, since it crosses itself, has no area, or has more than %d "
               "corners",
               TN_MOST_CORNERS_TO_CUT);
}

static const char *class_name(tn_map_reader *reader, const tn_attribute *class, const char *otherwise) {
    if (!class) return otherwise;
    tn_node name = tn_make_piece(reader->builder, class->at, tn_piece_of(class->value));
    return tn_node_text(&name);
}

static tn_property_list properties_of_shape(tn_map_reader *reader, const tn_element *shape) {
    tn_property_list own = tn_with_defaults(reader, tn_own_properties(reader, shape), tn_class_of(shape), "object");
    const tn_attribute *name = tn_attribute_of(shape, "name");
    if (name && *name->value) own = tn_with_text_property(reader, own, "$name", name);
    return tn_inherit_properties(reader, own, tn_own_properties(reader, shape->parent));
}

static tn_polygon_plan like_shape(tn_map_reader *reader, const tn_element *shape, const tn_polygon_plan *whole) {
    tn_property_list own = properties_of_shape(reader, shape);
    return (tn_polygon_plan){.solidity = tn_solidity_in(own),
                             .class_name = class_name(reader, tn_class_of(shape), whole->class_name),
                             .placement = whole->placement,
                             .needs_no_being = whole->needs_no_being,
                             .properties = tn_inherit_properties(reader, own, whole->properties)};
}

static void warn_of_format(tn_map_reader *reader, const tn_element *at, bool *has_warned, const char *what) {
    if (*has_warned) return;
    *has_warned = true;
    tn_warn_at(reader->builder->document, &at->at, TN_UNSUPPORTED_MAP, "%s are walls only with `format: 2`", what);
}

const tn_polygon_plan *tn_read_tile_walls(tn_map_reader *reader, const tn_element *tile, tn_property_list properties) {
    const tn_element *shape = tn_child_named(tn_child_named(tile, "objectgroup"), "object");
    if (!shape) return NULL;
    if (!tn_map_has(reader, TN_FORMAT_MAP_WALLS)) {
        warn_of_format(reader, shape, &reader->has_warned_of_shapes, "a tile's collision shapes");
        return NULL;
    }
    tn_polygon_plan *first = NULL;
    tn_polygon_plan whole = {.class_name = class_name(reader, tn_class_of(tile), ""), .properties = properties};
    for (shape = NULL; (shape = tn_next_collision_shape(reader, tile, shape));)
        add_outline(&(cutting){reader, like_shape(reader, shape, &whole), .first = &first}, shape,
                    tn_kind_of_object(shape));
    return first;
}

// It errs on the far side, since the tile may be flipped, turned, or stretched to its cell.
void tn_note_shape_reach(tn_map_reader *reader, const tn_element *map, const tn_tile_plan *tile) {
    tn_map_point cell = {tn_read_size(reader, map, "tilewidth"), tn_read_size(reader, map, "tileheight")};
    tn_map_object unplaced = {.gid = tile->record.id};
    tn_tile_frame frame = tn_frame_of_tile(reader, &unplaced, (tn_map_point){0});
    double outside = 0;
    for (const tn_polygon_plan *polygon = tile->polygons; polygon; polygon = polygon->next) {
        for (uint32_t i = 0; i < polygon->count; i++) {
            tn_corner corner = polygon->corners[i];
            outside =
                fmax(fmax(outside, fmaxf(-corner.x, -corner.y)), fmax(corner.x - frame.own.x, corner.y - frame.own.y));
        }
    }
    double stretch = fmax(1, fmax(cell.x, cell.y) / fmin(frame.own.x, frame.own.y));
    double reach = (outside + fmax(fabs(frame.middle.x), fabs(frame.middle.y))) * stretch +
                   fmax(0, fmax(fmax(frame.own.x, frame.own.y), fmax(cell.x, cell.y)) - fmin(cell.x, cell.y));
    uint32_t pixels = 1 + (uint32_t)fmin(ceil(reach), INT32_MAX);
    if (pixels > reader->tiling->shape_reach) reader->tiling->shape_reach = pixels;
}

// A tile speaks for scenery, but may only excuse an object that has a class, since a being moves and dies.
static tn_solidity solidity_of(tn_map_reader *reader, const tn_map_object *object, tn_property_list properties,
                               bool is_scenery) {
    const tn_element *tile = tn_tile_element(reader, object->gid);
    tn_solidity solidity = tn_solidity_in(properties);
    bool is_tiles =
        tn_property_named(properties, "solid") == tn_property_named(tn_own_properties(reader, tile), "solid");
    if (solidity == TN_PASSABLE || (solidity == TN_SOLID && (is_scenery || !is_tiles))) return solidity;
    solidity = tn_solidity_in(tn_layer_properties(reader, object->element->parent));
    if (solidity != TN_UNSAID) return solidity;
    return is_scenery && tn_child_named(tile, "objectgroup") ? TN_UNSAID : TN_PASSABLE;
}

static void add_tile_object(cutting *cut, const tn_map_object *object, tn_map_point middle) {
    tn_map_reader *reader = cut->reader;
    const tn_element *tile = tn_tile_element(reader, object->gid);
    tn_tile_frame frame = tn_frame_of_tile(reader, object, middle);
    const tn_element *shape = tn_next_collision_shape(reader, tile, NULL);
    if (!shape && cut->like.solidity == TN_SOLID) {
        tn_outline_box(reader, frame.own);
        tn_tile_points_to_world(reader, object, &frame);
        add_outline(cut, object->element, "rectangle");
    }
    for (; shape; shape = tn_next_collision_shape(reader, tile, shape)) {
        cutting part = {reader, like_shape(reader, shape, &cut->like), .first = cut->first};
        tn_tile_points_to_world(reader, object, &frame);
        if (part.like.solidity != TN_PASSABLE) add_outline(&part, shape, tn_kind_of_object(shape));
    }
}

static void add_own_shape(cutting *cut, const tn_map_object *object) {
    tn_outline_object(cut->reader, object->element);
    tn_points_to_world(cut->reader, object);
    if (cut->reader->points.count >= 2) add_outline(cut, object->element, tn_kind_of_object(object->element));
}

bool tn_read_object_walls(tn_map_reader *reader, const tn_map_object *object, tn_property_list properties,
                          tn_map_point middle) {
    const tn_element *element = object->element;
    tn_property_list of_layer = tn_layer_properties(reader, element->parent);
    if (!tn_map_has(reader, TN_FORMAT_MAP_WALLS)) {
        if (tn_solidity_in(tn_own_properties(reader, element->parent)) == TN_SOLID)
            warn_of_format(reader, element->parent, &reader->has_warned_of_objects, "the objects of a solid layer");
        return false;
    }
    const tn_attribute *class =
        tn_class_of(element) ? tn_class_of(element) : tn_class_of(tn_tile_element(reader, object->gid));
    cutting cut = {
        reader, {.solidity = solidity_of(reader, object, properties, !class)}, .first = &reader->tiling->polygons};
    cut.like.needs_no_being = class && cut.like.solidity == TN_PASSABLE;
    if (cut.like.needs_no_being) cut.like.solidity = solidity_of(reader, object, properties, true);
    if (cut.like.solidity == TN_PASSABLE) return false;
    cut.like.class_name = class_name(reader, class, "");
    cut.like.placement = tn_node_text(&object->name);
    cut.like.properties = tn_inherit_properties(reader, properties, of_layer);
    if (object->gid & TN_TILE_ID) {
        add_tile_object(&cut, object, middle);
    } else {
        add_own_shape(&cut, object);
    }
    return !cut.like.needs_no_being;
}

const tn_polygon_plan *tn_cut_object(tn_map_reader *reader, const tn_map_object *object, tn_map_point middle) {
    tn_polygon_plan *first = NULL;
    cutting cut = {reader, .first = &first, .may_be_unused = true};
    if (!(object->gid & TN_TILE_ID)) {
        add_own_shape(&cut, object);
        return first;
    }
    const tn_element *tile = tn_tile_element(reader, object->gid);
    tn_tile_frame frame = tn_frame_of_tile(reader, object, middle);
    for (const tn_element *shape = NULL; (shape = tn_next_collision_shape(reader, tile, shape));) {
        tn_tile_points_to_world(reader, object, &frame);
        add_outline(&cut, shape, tn_kind_of_object(shape));
    }
    return first;
}
