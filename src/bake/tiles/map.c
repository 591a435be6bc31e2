// A Tiled map as a scene.
#include "contents.h"

void *tn_map_allocate(tn_map_reader *reader, size_t size) {
    void *block = tn_document_allocate(reader->builder->document, size);
    reader->builder->failed |= !block;
    return block;
}

int32_t tn_read_size(tn_map_reader *reader, const tn_element *element, const char *name) {
    return (int32_t)tn_attribute_integer(reader->builder, element, name, 0, TN_MOST_MAP_SIDE);
}

bool tn_is_off(const char *text) {
    bool flag = true;
    return tn_piece_as_flag(tn_piece_of(text), &flag) && !flag;
}

bool tn_is_on(const tn_element *element, const char *name) {
    const char *text = tn_attribute_text(element, name);
    return *text && !tn_is_off(text);
}

bool tn_has_property(const tn_element *element, const char *name) {
    for (const tn_element *child = element->first_child; child; child = child->next) {
        if (tn_is_named(child, "property") && tn_piece_is(tn_piece_of(tn_attribute_text(child, "name")), name)) {
            return !tn_is_off(tn_attribute_text(child, "value"));
        }
    }
    return false;
}

const tn_attribute *tn_class_of(const tn_element *element) {
    for (; element; element = element->base) {
        for (const tn_attribute *attribute = element->attributes; attribute; attribute = attribute->next) {
            if ((strcmp(attribute->name, "class") == 0 || strcmp(attribute->name, "type") == 0) && attribute->value[0])
                return attribute;
        }
    }
    return NULL;
}

// A tileset with no tiles takes no ids, so Tiled gives the next the same first id.
static bool takes_no_ids(const tn_element *tileset) {
    const tn_element *next = tileset->next;
    return next && tn_is_named(next, "tileset") && tn_attribute_of(next, "firstgid") &&
           strcmp(tn_attribute_text(next, "firstgid"), tn_attribute_text(tileset, "firstgid")) == 0;
}

// Tiled once saved its tilesets and templates as .json too.
static bool is_no_scene(tn_map_reader *reader, const tn_element *root) {
    if (tn_is_named(root, "tileset") || tn_is_named(root, "template"))
        return tn_piece_is(tn_piece_of(tn_stem_of(reader->file->path).end), ".json");
    if (!tn_is_rule_map(reader, root)) return false;
    if (!reader->file->folder) {
        tn_warn_at(reader->builder->document, &root->at, TN_UNSUPPORTED_MAP,
                   "this map holds rules for Automapping, so it is no scene");
    }
    return true;
}

static void read_contents(tn_map_reader *reader, const tn_element *map) {
    tn_builder *builder = reader->builder;
    const tn_attribute *orientation = tn_attribute_of(map, "orientation");
    if (!tn_is_named(map, "map"))
        tn_abandon(builder, map->at, TN_BAD_MAP, "this file holds a %s, not a Tiled map", map->name);
    if (orientation && strcmp(orientation->value, "orthogonal") != 0) {
        tn_abandon(builder, orientation->at, TN_UNSUPPORTED_MAP, "this map is %s, and only orthogonal maps can be read",
                   orientation->value);
    }
    for (const tn_element *child = map->first_child; child && !builder->failed; child = child->next) {
        if (tn_is_named(child, "tileset") && !takes_no_ids(child)) tn_read_tileset(reader, child);
    }
    if (!builder->failed) tn_warn_of_unknown(builder, map);
    tn_read_map_look(reader, map);
    if (!builder->failed) tn_read_layers(reader, map);
    if (!builder->failed) tn_name_objects(reader);
    if (!builder->failed) tn_read_holders(reader, map);
}

static void add_scene(tn_map_reader *reader, const tn_element *map) {
    tn_node at = map->at;
    tn_builder *builder = reader->builder;
    tn_piece name = tn_stem_of(reader->file->path);
    tn_open_map(builder, at);
    tn_add_word(builder, at, "scenes");
    tn_open_map(builder, at);
    tn_add_scalar(builder, at, name.start, tn_piece_length(name));
    tn_open_map(builder, at);
    const tn_property_plan *remembers = tn_property_named(tn_map_properties(reader, map), "$remember");
    if (remembers && !tn_is_off(remembers->written)) {
        tn_add_word(builder, at, "$remember");
        tn_add_word(builder, at, "true");
    }
    tn_add_word(builder, at, "$tiles");
    tn_add_node(builder, (tn_node){.tiling = reader->tiling, .place = at.place, .kind = TN_NODE_TILES});
    tn_add_placements(reader);
    for (int open = 3; open > 0; open--) tn_close(builder);
}

void tn_read_map(tn_builder *builder, const tn_source *source, const tn_file_desc *file) {
    const tn_allocator *allocator = builder->document->allocator;
    tn_map_reader reader = {.builder = builder, .file = file, .arena.allocator = allocator};
    reader.tiling = tn_map_allocate(&reader, sizeof *reader.tiling);
    const tn_element *map = reader.tiling ? tn_read_elements(builder, &reader.arena, source) : NULL;
    if (map && is_no_scene(&reader, map)) map = NULL;
    if (map) read_contents(&reader, map);
    if (map && !builder->failed) add_scene(&reader, map);
    tn_array_free(allocator, &reader.files);
    tn_array_free(allocator, &reader.tilesets);
    tn_array_free(allocator, &reader.tiles);
    tn_array_free(allocator, &reader.objects);
    tn_map_free(allocator, &reader.tiles_by_id);
    tn_map_free(allocator, &reader.objects_by_id);
    tn_array_free(allocator, &reader.points);
    tn_array_free(allocator, &reader.types);
    tn_map_free(allocator, &reader.types_by_name);
    tn_array_free(allocator, &reader.lists);
    tn_map_free(allocator, &reader.lists_by_element);
    tn_arena_free(&reader.arena);
}
