// Reading Tiled's JSON into elements.
#include "reading.h"

static void convert_map(const tn_element_reader *reader, tn_element *element, const tn_node *map);

static const char *item_name(const char *list, const tn_node *item) {
    static const char names[][2][16] = {
        {"tilesets", "tileset"},    {"objects", "object"},   {"tiles", "tile"},          {"chunks", "chunk"},
        {"properties", "property"}, {"members", "property"}, {"tileproperties", "tile"}, {"propertyTypes", "type"},
        {"polygon", "point"},       {"polyline", "point"},   {"animation", "frame"},     {"values", "item"},
        {"wangsets", "wangset"},    {"colors", "wangcolor"}, {"terrains", "terrain"}};
    const tn_node *type = strcmp(list, "layers") == 0 ? tn_node_find(item, "type") : NULL;
    if (type) return tn_node_is(type, "tilelayer") ? "layer" : tn_node_text(type);
    for (size_t i = 0; i < TN_COUNT_OF(names); i++) {
        if (strcmp(list, names[i][0]) == 0) return names[i][1];
    }
    return NULL;
}

// ---- Properties ----

// JSON gives the members of a class with no types, so each is known by its looks.
static const char *guess_type(const tn_node *value) {
    const char *text = tn_node_text(value);
    if (value->kind != TN_NODE_SCALAR) return value->kind == TN_NODE_LIST ? "list" : "class";
    if (*text == '#' && !text[1 + strspn(text + 1, "0123456789abcdef")]) return "color";
    if (value->flags & TN_NODE_QUOTED) return "string";
    if (*text == 't' || *text == 'f') return "bool";
    return strpbrk(text, ".eE") ? "float" : "int";
}

static void convert_value(const tn_element_reader *reader, tn_element *property, const tn_node *value);

static void convert_bare(const tn_element_reader *reader, tn_element *property, const tn_node *value) {
    if (!property || value->kind == TN_NODE_NULL) return;
    tn_add_attribute(reader, property, TN_GUESSED_TYPE, guess_type(value), *value);
    convert_value(reader, property, value);
}

static void convert_value(const tn_element_reader *reader, tn_element *property, const tn_node *value) {
    if (value->kind == TN_NODE_SCALAR) tn_add_attribute(reader, property, "value", tn_node_text(value), *value);
    for (uint32_t i = 0; value->kind == TN_NODE_MAP && i < tn_node_count(value); i++) {
        const tn_node *key = tn_node_key(value, i);
        tn_element *member = tn_add_element(reader, property, "property", *key);
        if (member) tn_add_attribute(reader, member, "name", tn_node_text(key), *key);
        convert_bare(reader, member, key + 1);
    }
    for (uint32_t i = 0; value->kind == TN_NODE_LIST && i < tn_node_count(value); i++) {
        const tn_node *item = tn_node_item(value, i);
        bool is_typed = tn_node_find(item, "type") && tn_node_find(item, "value");
        (is_typed ? convert_map : convert_bare)(reader, tn_add_element(reader, property, "item", *item), item);
    }
}

// Before Tiled 1.2, properties and tiles were objects, with their names or ids as the keys, and `types` lay beside.
static void convert_keyed(const tn_element_reader *reader, tn_element *parent, const char *list, const tn_node *map,
                          const tn_node *types) {
    for (uint32_t i = 0; map->kind == TN_NODE_MAP && i < tn_node_count(map); i++) {
        const tn_node *key = tn_node_key(map, i);
        tn_element *child = tn_add_element(reader, parent, item_name(list, key + 1), *key);
        if (!child) return;
        // Tiled writes both in one order.
        bool has_type = types && types->kind == TN_NODE_MAP && i < tn_node_count(types) &&
                        tn_same_spelling(tn_node_key(types, i)->spelling, key->spelling);
        const tn_node *type = has_type ? tn_node_value(types, i) : NULL;
        bool is_property = tn_is_named(child, "property");
        tn_add_attribute(reader, child, is_property ? "name" : "id", tn_node_text(key), *key);
        if (is_property) convert_bare(reader, child, key + 1);
        if (is_property && type) tn_add_attribute(reader, child, "type", tn_node_text(type), *type);
        if (strcmp(list, "tiles") == 0) convert_map(reader, child, key + 1);
        if (strcmp(list, "tileproperties") == 0) convert_keyed(reader, child, "properties", key + 1, type);
    }
}

// ---- The rest ----

// A list with items of no known name leaves an empty element, so that it can be named in a warning.
static void convert_list(const tn_element_reader *reader, tn_element *element, const char *key, const tn_node *list) {
    bool is_wrapped = strcmp(key, "polygon") == 0 || strcmp(key, "polyline") == 0 || strcmp(key, "animation") == 0;
    tn_element *parent = is_wrapped ? tn_add_element(reader, element, key, *list) : element;
    bool has_unknown = false;
    for (uint32_t i = 0; parent && i < tn_node_count(list); i++) {
        const tn_node *item = tn_node_item(list, i);
        const char *name = item_name(key, item);
        tn_element *child = name ? tn_add_element(reader, parent, name, *item) : NULL;
        if (child) (item->kind == TN_NODE_MAP ? convert_map : convert_value)(reader, child, item);
        if (!name && item->kind == TN_NODE_SCALAR && strcmp(key, "useAs") == 0)
            tn_add_attribute(reader, parent, tn_node_text(item), "true", *item);
        has_unknown |= !name;
    }
    if (has_unknown) tn_add_element(reader, element, key, *list);
}

static bool is_marker(const char *key) {
    return strcmp(key, "ellipse") == 0 || strcmp(key, "capsule") == 0 || strcmp(key, "point") == 0;
}

static void convert_map(const tn_element_reader *reader, tn_element *element, const tn_node *map) {
    for (uint32_t i = 0; element && map->kind == TN_NODE_MAP && i < tn_node_count(map); i++) {
        const char *key = tn_node_text(tn_node_key(map, i));
        const tn_node *value = tn_node_value(map, i);
        if (strcmp(key, "value") == 0) {
            convert_value(reader, element, value);
        } else if (is_marker(key)) {
            if (tn_node_is(value, "true")) tn_add_element(reader, element, key, *value);
        } else if (value->kind == TN_NODE_SCALAR) {
            tn_add_attribute(reader, element, key, tn_node_text(value), *value);
        } else if (value->kind == TN_NODE_MAP && item_name(key, NULL)) {
            const char *types = strcmp(key, "properties") == 0 ? "propertytypes" : "tilepropertytypes";
            convert_keyed(reader, element, key, value, tn_node_find(map, types));
        } else if (value->kind == TN_NODE_MAP) {
            convert_map(reader, tn_add_element(reader, element, key, *value), value);
        } else if (value->kind == TN_NODE_LIST) {
            convert_list(reader, element, key, value);
        }
    }
}

void tn_read_json_elements(const tn_element_reader *reader, tn_element *top) {
    tn_builder json = {.document = reader->builder->document, .is_exact = true};
    tn_read_tiled_json(&json, reader->source);
    const tn_node *documents = tn_builder_finish(&json);
    reader->builder->failed |= !documents;
    if (!documents || !tn_node_count(documents)) return;
    const tn_node *root = tn_node_item(documents, 0);
    const tn_node *type = tn_node_find(root, "type");
    const char *guess = tn_node_find(root, "layers") ? "map" : "tileset";
    convert_map(reader, tn_add_element(reader, top, type ? tn_node_text(type) : guess, *root), root);
}
