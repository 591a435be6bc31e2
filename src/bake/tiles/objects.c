// A Tiled map's objects, as placements.
#include "base/number.h"
#include "placing.h"

#include <math.h>
#include <stdio.h>
#include <tenet/math.h>

// ---- Templates ----

// A template numbers its tile by a tileset of its own, which the map also has under other numbers.
static uint32_t renumber(tn_map_reader *reader, tn_map_file template, uint32_t gid) {
    const tn_element *own = tn_child_named(template.root, "tileset");
    const tn_attribute *source = tn_attribute_of(own, "source");
    const char *path = source ? tn_follow_path(reader, template.path, source) : NULL;
    for (uint32_t i = 0; path && i < reader->tilesets.count; i++) {
        const tn_map_tileset *set = &reader->tilesets.items[i];
        if (!set->is_external || strcmp(set->file.path, path) != 0) continue;
        return gid - (uint32_t)tn_attribute_integer(reader->builder, own, "firstgid", 1, gid & TN_TILE_ID) +
               set->first_id;
    }
    tn_abandon(reader->builder, template.root->at, TN_BAD_MAP,
               "this template's tile is from a tileset that the map does not have");
    return 0;
}

void tn_note_object(tn_map_reader *reader, tn_element *element, tn_map_object object) {
    object.element = element;
    object.gid = (uint32_t)tn_attribute_integer(reader->builder, element, "gid", 0, UINT32_MAX);
    const tn_attribute *path = tn_attribute_of(element, "template");
    tn_map_file template = path ? tn_open_map_file(reader, "", path, "template") : (tn_map_file){0};
    element->base = tn_child_named(template.root, "object");
    if (template.root && !object.gid && tn_attribute_of(element->base, "gid")) {
        object.gid = renumber(reader, template,
                              (uint32_t)tn_attribute_integer(reader->builder, element->base, "gid", 1, UINT32_MAX));
    }
    (void)tn_map_keep(reader, &reader->objects, object);
}

// ---- Names ----

static tn_piece own_name(const tn_map_object *object) {
    return tn_trim(tn_piece_of(tn_attribute_text(object->element, "name")));
}

// `uses` counts the objects of each name.
static bool has_usable_name(const tn_map_object *object, const tn_map *uses) {
    tn_piece name = own_name(object);
    return tn_piece_length(name) && name.start[0] != '$' && !tn_piece_is(name, "none") &&
           tn_map_get(uses, tn_hash_any_case(name)) == 1;
}

static uint32_t id_of(tn_placer *placer, uint32_t index) {
    const tn_element *element = placer->reader->objects.items[index].element;
    if (!tn_attribute_of(element, "id")) return index + 1;
    return (uint32_t)tn_attribute_integer(placer->builder, element, "id", 0, UINT32_MAX);
}

typedef struct short_name {
    char text[32];
} short_name;

static short_name numbered_name(uint32_t id) {
    short_name name;
    (void)snprintf(name.text, sizeof name.text, "object_%u", id);
    return name;
}

static void name_objects(tn_placer *placer) {
    tn_map_reader *reader = placer->reader;
    tn_map uses = {0};
    for (uint32_t i = 0; i < reader->objects.count; i++) {
        uint64_t key = tn_hash_any_case(own_name(&reader->objects.items[i]));
        tn_map_remember(placer->reader, &uses, key, tn_map_get(&uses, key) + 1);
    }
    // An object may not take the name that another falls back on.
    for (uint32_t i = 0; i < reader->objects.count; i++) {
        if (has_usable_name(&reader->objects.items[i], &uses)) continue;
        tn_map_remember(placer->reader, &uses, tn_hash_any_case(tn_piece_of(numbered_name(id_of(placer, i)).text)), 2);
    }
    for (uint32_t i = 0; i < reader->objects.count; i++) {
        tn_map_object *object = &reader->objects.items[i];
        uint32_t id = id_of(placer, i);
        tn_map_remember(placer->reader, &placer->objects_by_id, id, i + 1);
        tn_node at = object->element->at;
        at.flags = TN_NODE_FROM_MAP;
        short_name numbered = numbered_name(id);
        object->name = tn_make_piece(placer->builder, at,
                                     has_usable_name(object, &uses) ? own_name(object) : tn_piece_of(numbered.text));
    }
    tn_map_free(placer->builder->document->allocator, &uses);
}

// ---- Geometry ----

static void read_points(tn_placer *placer, const tn_element *path) {
    for (const tn_element *child = path->first_child; child; child = child->next) {
        tn_map_point corner = {tn_attribute_number(placer->builder, child, "x", 0),
                               tn_attribute_number(placer->builder, child, "y", 0)};
        (void)tn_map_keep(placer->reader, &placer->points, corner);
    }
    for (const char *text = tn_attribute_text(path, "points"); *text && !placer->builder->failed;
         text += strspn(text, " ")) {
        size_t length = strcspn(text, " ");
        size_t comma = strcspn(text, ", ");
        tn_map_point corner = {0};
        if (comma == length || tn_parse_double(text, comma, &corner.x) != TN_PARSED ||
            tn_parse_double(text + comma + 1, length - comma - 1, &corner.y) != TN_PARSED) {
            tn_abandon(placer->builder, path->at, TN_BAD_MAP, "'%.*s' is not a point", (int)length, text);
        }
        (void)tn_map_keep(placer->reader, &placer->points, corner);
        text += length;
    }
}

static tn_map_point middle_of(const tn_map_point *points, uint32_t count) {
    tn_map_point least = points[0];
    tn_map_point most = points[0];
    for (uint32_t i = 1; i < count; i++) {
        least = (tn_map_point){fmin(least.x, points[i].x), fmin(least.y, points[i].y)};
        most = (tn_map_point){fmax(most.x, points[i].x), fmax(most.y, points[i].y)};
    }
    return (tn_map_point){(least.x + most.x) / 2, (least.y + most.y) / 2};
}

// An object turns clockwise about its x and y.
static tn_map_point to_world(tn_builder *builder, const tn_map_object *object, tn_map_point local) {
    const double half_turn = 3.14159265358979323846;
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

static void set_path(tn_placer *placer, const tn_map_object *object) {
    tn_node at = object->element->at;
    tn_open_list(placer->builder, at);
    for (uint32_t i = 0; i < placer->points.count; i++) {
        tn_map_point corner = to_world(placer->builder, object, placer->points.items[i]);
        tn_open_list(placer->builder, at);
        tn_add_node(placer->builder, tn_number_node(placer, at, corner.x));
        tn_add_node(placer->builder, tn_number_node(placer, at, corner.y));
        tn_close(placer->builder);
    }
    tn_close(placer->builder);
    tn_set(placer, at, "Path.points", tn_take_last(placer->builder));
}

static void add_placement(tn_placer *placer, const tn_map_object *object) {
    tn_builder *builder = placer->builder;
    const tn_element *element = object->element;
    const tn_map_tileset *tileset = tn_tileset_of(placer->reader, object->gid & TN_TILE_ID);
    uint32_t known = tn_map_get(&placer->reader->tiles_by_id, object->gid & TN_TILE_ID);
    const tn_element *tile = known ? placer->reader->tiles.items[known - 1] : NULL;
    if (object->gid && !tileset)
        tn_abandon(builder, element->at, TN_BAD_MAP, "this object's tile, %u, is in no tileset",
                   object->gid & TN_TILE_ID);
    const tn_attribute *class = tn_class_of(element) ? tn_class_of(element) : tn_class_of(tile);
    tn_map_clear(&placer->properties);
    if (class)
        tn_set(placer, class->at, "$being",
               tn_word_node(placer,
                            (tn_node){.place = class->at.place, .width = class->at.width, .flags = TN_NODE_FROM_MAP},
                            class->value));
    tn_set_properties(placer, element);
    tn_set_properties(placer, element->base);
    tn_set_properties(placer, tile);

    const tn_element *path =
        tn_child_named(element, "polygon") ? tn_child_named(element, "polygon") : tn_child_named(element, "polyline");
    tn_map_point middle = {tn_attribute_number(builder, element, "width", 0) / 2,
                           tn_attribute_number(builder, element, "height", 0) / 2};
    placer->points.count = 0;
    if (path) read_points(placer, path);
    if (path) set_path(placer, object);
    if (placer->points.count) middle = middle_of(placer->points.items, placer->points.count);
    if (tileset) middle = tn_set_tile_image(placer, object, tileset, tile);
    middle = to_world(builder, object, middle);
    tn_set_number(placer, element->at, "Position.x", middle.x);
    tn_set_number(placer, element->at, "Position.y", middle.y);
    tn_add_node(builder, object->name);
    tn_add_settings(builder, &placer->settings, element->at);
}

static int first_layer_with_a_class(const tn_map_reader *reader) {
    for (uint32_t i = 0; i < reader->objects.count; i++) {
        if (tn_class_of(reader->objects.items[i].element)) return reader->objects.items[i].layer;
    }
    return 0;
}

void tn_add_placements(tn_map_reader *reader) {
    const tn_allocator *allocator = reader->builder->document->allocator;
    tn_placer placer = {
        .reader = reader, .builder = reader->builder, .sprites_layer = first_layer_with_a_class(reader)};
    name_objects(&placer);
    for (uint32_t i = 0; i < reader->objects.count && !reader->builder->failed; i++)
        add_placement(&placer, &reader->objects.items[i]);
    tn_map_free(allocator, &placer.objects_by_id);
    tn_map_free(allocator, &placer.properties);
    tn_array_free(allocator, &placer.points);
    tn_settings_free(allocator, &placer.settings);
}
