// A Tiled map's objects, as placements.
#include "placing.h"

#include <stdio.h>

// ---- Templates ----

// Tiled gives a map the tileset of a template as it loads. It follows all the rest.
static const tn_map_tileset *add_tileset(tn_map_reader *reader, const char *path, tn_node at) {
    enum { ROOM_FOR_UNCOUNTED_TILES = 65536 };
    const tn_map_tileset *last = tn_tileset_of(reader, TN_TILE_ID);
    bool is_counted = !last || tn_attribute_of(last->file.root, "tilecount");
    char id[16];
    (void)snprintf(id, sizeof id, "%u", reader->tiling->last_id + (is_counted ? 1U : ROOM_FOR_UNCOUNTED_TILES));
    tn_attribute first_id = {NULL, "firstgid", id, at};
    tn_attribute source = {&first_id, "source", path, at};
    tn_read_tileset(reader, &(tn_element){.name = "tileset", .attributes = &source, .at = at});
    return reader->builder->failed ? NULL : tn_tileset_of(reader, TN_TILE_ID);
}

// A template numbers its tile by a tileset of its own, which the map has under other numbers.
static uint32_t renumber(tn_map_reader *reader, tn_map_file template, uint32_t gid) {
    const tn_element *own = tn_child_named(template.root, "tileset");
    const tn_attribute *source = tn_attribute_of(own, "source");
    if (!source)
        tn_abandon(reader->builder, template.root->at, TN_BAD_MAP, "this template has a tile, and names no tileset");
    const char *path = source ? tn_follow_path(reader, template.path, source) : NULL;
    const tn_map_tileset *set = NULL;
    for (uint32_t i = 0; path && !set && i < reader->tilesets.count; i++) {
        if (strcmp(reader->tilesets.items[i].file.path, path) == 0) set = &reader->tilesets.items[i];
    }
    if (path && !set) set = add_tileset(reader, path, source->at);
    if (!set) return 0;
    return gid - (uint32_t)tn_attribute_integer(reader->builder, own, "firstgid", 1, gid & TN_TILE_ID) + set->first_id;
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

static uint32_t id_of(tn_map_reader *reader, uint32_t index) {
    const tn_element *element = reader->objects.items[index].element;
    if (!tn_attribute_of(element, "id")) return index + 1;
    return (uint32_t)tn_attribute_integer(reader->builder, element, "id", 0, UINT32_MAX);
}

typedef struct short_name {
    char text[32];
} short_name;

// Ids repeat in a map that was merged by hand. The second object with the id 7 is object_7_2.
static short_name numbered_name(uint32_t id, uint32_t repeat) {
    short_name name;
    (void)snprintf(name.text, sizeof name.text, repeat > 1 ? "object_%u_%u" : "object_%u", id, repeat);
    return name;
}

// `repeats` has the last that each id took.
static short_name free_name(tn_map_reader *reader, uint32_t id, const tn_map *uses, tn_map *repeats) {
    uint32_t repeat = tn_map_get(repeats, id) + 1;
    while (tn_map_get(uses, tn_hash_any_case(tn_piece_of(numbered_name(id, repeat).text))) == 1) repeat++;
    tn_map_remember(reader, repeats, id, repeat);
    return numbered_name(id, repeat);
}

void tn_name_objects(tn_map_reader *reader) {
    tn_map uses = {0};
    tn_map repeats = {0};
    for (uint32_t i = 0; i < reader->objects.count; i++) {
        uint64_t key = tn_hash_any_case(own_name(&reader->objects.items[i]));
        tn_map_remember(reader, &uses, key, tn_map_get(&uses, key) + 1);
    }
    // An object may not take the name that another falls back on.
    for (uint32_t i = 0; i < reader->objects.count; i++) {
        if (has_usable_name(&reader->objects.items[i], &uses)) continue;
        tn_map_remember(reader, &uses, tn_hash_any_case(tn_piece_of(numbered_name(id_of(reader, i), 1).text)), 2);
    }
    for (uint32_t i = 0; i < reader->objects.count; i++) {
        tn_map_object *object = &reader->objects.items[i];
        uint32_t id = id_of(reader, i);
        tn_map_remember(reader, &reader->objects_by_id, id, i + 1);
        tn_node at = object->element->at;
        at.flags = TN_NODE_FROM_MAP;
        object->name =
            has_usable_name(object, &uses)
                ? tn_make_piece(reader->builder, at, own_name(object))
                : tn_make_piece(reader->builder, at, tn_piece_of(free_name(reader, id, &uses, &repeats).text));
    }
    tn_map_free(reader->builder->document->allocator, &uses);
    tn_map_free(reader->builder->document->allocator, &repeats);
}

// ---- Placements ----

// Returns the middle of its points, from the object's x and y.
static tn_map_point set_path(tn_placer *placer, const tn_map_object *object, const tn_element *path,
                             tn_map_point middle) {
    tn_map_reader *reader = placer->reader;
    tn_node at = object->element->at;
    tn_map_box box = {0};
    tn_read_points(reader, path);
    tn_bound_points(reader, &box);
    tn_points_to_world(reader, object);
    tn_open_list(placer->builder, at);
    for (uint32_t i = 0; i < reader->points.count; i++) {
        tn_open_list(placer->builder, at);
        tn_add_node(placer->builder, tn_number_node(placer, at, reader->points.items[i].x));
        tn_add_node(placer->builder, tn_number_node(placer, at, reader->points.items[i].y));
        tn_close(placer->builder);
    }
    tn_close(placer->builder);
    tn_set(placer, at, "Path.points", tn_take_last(placer->builder));
    return box.has_any ? (tn_map_point){(box.least.x + box.most.x) / 2, (box.least.y + box.most.y) / 2} : middle;
}

// Sets its being and its overrides, and keeps its other properties for scripts. Returns those.
static tn_property_list set_class_and_properties(tn_placer *placer, const tn_map_object *object,
                                                 const tn_element *tile) {
    tn_map_reader *reader = placer->reader;
    const tn_attribute *class = tn_class_of(object->element) ? tn_class_of(object->element) : tn_class_of(tile);
    if (class) {
        tn_node at = {.place = class->at.place, .width = class->at.width, .flags = TN_NODE_FROM_MAP};
        const tn_attribute *of_tile = tn_class_of(tile);
        if ((of_tile && strcmp(of_tile->value, class->value) == 0) || tn_is_projects_class(reader, class->value))
            at.flags |= TN_NODE_IMPLIED;
        tn_set(placer, class->at, "$being", tn_word_node(placer, at, class->value));
    }
    tn_property_list all =
        tn_inherit_properties(reader, tn_own_properties(reader, object->element), tn_own_properties(reader, tile));
    all = tn_with_defaults(reader, tn_with_defaults(reader, all, class, "object"),
                           class == tn_class_of(tile) ? class : NULL, "tile");
    tn_property_list rest = tn_set_properties(placer, all);
    const tn_attribute *name = tn_attribute_of(object->element, "name");
    bool lost_name = name && *name->value && strcmp(name->value, tn_node_text(&object->name)) != 0;
    tn_note_holder(reader, TN_OF_OBJECT, object->name,
                   lost_name ? tn_with_text_property(reader, rest, "$name", name) : rest);
    return rest;
}

static void add_placement(tn_placer *placer, const tn_map_object *object) {
    tn_builder *builder = placer->builder;
    const tn_element *element = object->element;
    const tn_map_tileset *tileset = tn_tileset_of(placer->reader, object->gid & TN_TILE_ID);
    const tn_element *tile = tn_tile_element(placer->reader, object->gid);
    if (object->gid && !tileset) {
        tn_abandon(builder, element->at, TN_BAD_MAP, "this object's tile, %u, is in no tileset",
                   object->gid & TN_TILE_ID);
        return;
    }
    tn_map_clear(&placer->properties);
    tn_property_list properties = set_class_and_properties(placer, object, tile);

    const tn_element *path =
        tn_child_named(element, "polygon") ? tn_child_named(element, "polygon") : tn_child_named(element, "polyline");
    tn_map_point middle = {tn_attribute_number(builder, element, "width", 0) / 2,
                           tn_attribute_number(builder, element, "height", 0) / 2};
    if (path) middle = set_path(placer, object, path, middle);
    if (tileset) middle = tn_set_tile_image(placer, object, tileset, tile);
    if (tn_map_has(placer->reader, TN_FORMAT_MAP_SIZES)) tn_set_size(placer, object, middle);
    bool is_wall = tn_read_object_walls(placer->reader, object, properties, middle);
    if (tn_map_has(placer->reader, TN_FORMAT_MAP_SIZES)) tn_set_terrain(placer, object, properties, middle, is_wall);
    middle = tn_to_world(builder, object, middle);
    tn_set_number(placer, element->at, "Position.x", middle.x);
    tn_set_number(placer, element->at, "Position.y", middle.y);
    tn_set_object_look(placer, object, middle.y);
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
    for (uint32_t i = 0; i < reader->objects.count && !reader->builder->failed; i++)
        add_placement(&placer, &reader->objects.items[i]);
    tn_map_free(allocator, &placer.properties);
    tn_settings_free(allocator, &placer.settings);
}
