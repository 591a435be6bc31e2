// Reading Tiled's XML and JSON into elements.
#include "element.h"

#include "base/number.h"

#include <expat.h>
#include <math.h>

typedef struct reading {
    tn_builder *builder;
    tn_arena *arena;
    const tn_source *source;
    XML_Parser parser;
    tn_element *open[TN_MOST_NESTING + 1]; // a folded tag repeats its parent
    int depth;
    TN_ARRAY(char) text;
} reading;

static void *allocate(reading *reader, size_t size) {
    void *block = tn_arena_allocate(reader->arena, tn_align_up(size, sizeof(void *)));
    if (!block) tn_builder_exhausted(reader->builder);
    return block;
}

static const char *copy(reading *reader, const char *text, size_t length) {
    char *kept = allocate(reader, length + 1);
    return kept ? memcpy(kept, text, length) : "";
}

static tn_element *add_element(reading *reader, tn_element *parent, const char *name, tn_node at) {
    tn_element *element = allocate(reader, sizeof *element);
    if (!element) return NULL;
    *element = (tn_element){.name = name, .at = {.place = at.place, .width = at.width}};
    *(parent->last_child ? &parent->last_child->next : &parent->first_child) = element;
    return parent->last_child = element;
}

static void add_attribute(reading *reader, tn_element *element, const char *name, const char *value, tn_node at) {
    tn_attribute *attribute = allocate(reader, sizeof *attribute);
    if (!attribute) return;
    *attribute = (tn_attribute){element->attributes, name, value, {.place = at.place, .width = at.width}};
    element->attributes = attribute;
}

// ---- XML ----

// Expat tells where a tag is, and not its attributes. `tag` moves past the next one's value.
static tn_node next_value_in(const tn_source *source, tn_piece *tag, tn_node otherwise) {
    while (tag->start < tag->end && *tag->start != '"' && *tag->start != '\'') tag->start++;
    if (tag->start >= tag->end) return otherwise;
    tn_piece value = {tag->start + 1, tag->end};
    value.end = tn_piece_find(value, *tag->start);
    tag->start = value.end + 1;
    return tn_span_of(source, value);
}

static const char *image_attribute(const char *name) {
    if (strcmp(name, "source") == 0) return "image";
    if (strcmp(name, "trans") == 0) return "transparentcolor";
    if (strcmp(name, "width") == 0) return "imagewidth";
    return strcmp(name, "height") == 0 ? "imageheight" : "";
}

static void open_tag(void *user, const char *name, const char **attributes) {
    reading *reader = user;
    size_t offset = (size_t)XML_GetCurrentByteIndex(reader->parser);
    tn_node at = tn_span(reader->source, offset + 1, strlen(name));
    tn_piece tag = {reader->source->text + offset,
                    reader->source->text + offset + XML_GetCurrentByteCount(reader->parser)};
    if (reader->depth == TN_MOST_NESTING)
        tn_abandon(reader->builder, at, TN_PAST_LIMIT, "this nests deeper than the limit of %d levels",
                   TN_MOST_NESTING);
    bool is_image = strcmp(name, "image") == 0;
    bool is_folded = is_image || strcmp(name, "data") == 0 || strcmp(name, "properties") == 0;
    tn_element *element = reader->open[reader->depth];
    if (!is_folded && !reader->builder->failed)
        element = add_element(reader, element, copy(reader, name, strlen(name)), at);
    if (reader->builder->failed) {
        (void)XML_StopParser(reader->parser, XML_FALSE);
        return;
    }
    reader->open[++reader->depth] = element;
    reader->text.count = 0;
    for (; *attributes; attributes += 2) {
        const char *key =
            is_image ? image_attribute(attributes[0]) : copy(reader, attributes[0], strlen(attributes[0]));
        add_attribute(reader, element, key, copy(reader, attributes[1], strlen(attributes[1])),
                      next_value_in(reader->source, &tag, at));
    }
}

static void close_tag(void *user, const char *name) {
    reading *reader = user;
    if (reader->builder->failed) return;
    tn_element *element = reader->open[reader->depth--];
    const char *text = reader->text.items;
    bool holds_text = strcmp(name, "data") == 0 || strcmp(name, "chunk") == 0 || strcmp(name, "property") == 0;
    if (holds_text && reader->text.count && tn_piece_length(tn_trim((tn_piece){text, text + reader->text.count}))) {
        add_attribute(reader, element, name[0] == 'p' ? "value" : "data", copy(reader, text, reader->text.count),
                      element->at);
    }
    reader->text.count = 0;
}

static void take_text(void *user, const char *text, int length) {
    reading *reader = user;
    if (!tn_array_append(reader->builder->document->allocator, &reader->text, text, (size_t)length))
        tn_builder_exhausted(reader->builder);
}

// Tiled writes none, and they are how a small file asks for a vast one.
// NOLINTNEXTLINE(readability-function-size): expat chose the parameters
static void refuse_entity(void *user, const char *name, int is_parameter, const char *value, int length,
                          const char *base, const char *system_id, const char *public_id, const char *notation) {
    (void)is_parameter, (void)value, (void)length, (void)base, (void)system_id, (void)public_id, (void)notation;
    reading *reader = user;
    tn_node at = tn_span(reader->source, (size_t)XML_GetCurrentByteIndex(reader->parser), 1);
    tn_abandon(reader->builder, at, TN_BAD_MAP, "a map may not declare XML entities, and this one declares '%s'", name);
    (void)XML_StopParser(reader->parser, XML_FALSE);
}

static void read_xml(reading *reader) {
    reader->parser = XML_ParserCreate("UTF-8");
    if (!reader->parser) {
        tn_builder_exhausted(reader->builder);
        return;
    }
    XML_SetUserData(reader->parser, reader);
    XML_SetElementHandler(reader->parser, open_tag, close_tag);
    XML_SetCharacterDataHandler(reader->parser, take_text);
    XML_SetEntityDeclHandler(reader->parser, refuse_entity);
    if (XML_Parse(reader->parser, reader->source->text, (int)reader->source->size, XML_TRUE) != XML_STATUS_OK) {
        XML_Index index = XML_GetCurrentByteIndex(reader->parser);
        tn_abandon(reader->builder, tn_span(reader->source, index > 0 ? (size_t)index : 0, 1), TN_SYNTAX,
                   "this is not sound XML: %s", XML_ErrorString(XML_GetErrorCode(reader->parser)));
    }
    XML_ParserFree(reader->parser);
    tn_array_free(reader->builder->document->allocator, &reader->text);
}

// ---- JSON ----

static void convert_map(reading *reader, tn_element *element, const tn_node *map);

static const char *item_name(const char *list, const tn_node *item) {
    static const char names[][2][16] = {{"tilesets", "tileset"},    {"objects", "object"},
                                        {"tiles", "tile"},          {"chunks", "chunk"},
                                        {"properties", "property"}, {"tileproperties", "tile"}};
    const tn_node *type = strcmp(list, "layers") == 0 ? tn_node_find(item, "type") : NULL;
    if (type) return tn_node_is(type, "tilelayer") ? "layer" : tn_node_text(type);
    for (size_t i = 0; i < TN_COUNT_OF(names); i++) {
        if (strcmp(list, names[i][0]) == 0) return names[i][1];
    }
    return NULL;
}

// Before Tiled 1.2, properties and tiles were objects, with their names or ids as the keys.
static void convert_keyed(reading *reader, tn_element *parent, const char *list, const tn_node *map) {
    for (uint32_t i = 0; map->kind == TN_NODE_MAP && i < tn_node_count(map); i++) {
        const tn_node *key = tn_node_key(map, i);
        tn_element *child = add_element(reader, parent, item_name(list, key + 1), *key);
        if (!child) return;
        bool is_property = tn_is_named(child, "property");
        add_attribute(reader, child, is_property ? "name" : "id", tn_node_text(key), *key);
        if (is_property) add_attribute(reader, child, "value", tn_node_text(key + 1), key[1]);
        if (strcmp(list, "tiles") == 0) convert_map(reader, child, key + 1);
        if (strcmp(list, "tileproperties") == 0) convert_keyed(reader, child, "properties", key + 1);
    }
}

// JSON gives the members of a class with no types, so a colour is known by its looks.
static void convert_members(reading *reader, tn_element *property, const tn_node *map) {
    for (uint32_t i = 0; i < tn_node_count(map); i++) {
        const tn_node *key = tn_node_key(map, i);
        const char *text = tn_node_text(key + 1);
        tn_element *member = add_element(reader, property, "property", *key);
        if (!member) return;
        add_attribute(reader, member, "name", tn_node_text(key), *key);
        add_attribute(reader, member, "value", text, key[1]);
        if (*text == '#' && !text[1 + strspn(text + 1, "0123456789abcdef")])
            add_attribute(reader, member, "type", "color", *key);
        if (key[1].kind != TN_NODE_MAP) continue;
        add_attribute(reader, member, "type", "class", *key);
        convert_members(reader, member, key + 1);
    }
}

static void convert_map(reading *reader, tn_element *element, const tn_node *map) {
    for (uint32_t i = 0; element && map->kind == TN_NODE_MAP && i < tn_node_count(map); i++) {
        const char *key = tn_node_text(tn_node_key(map, i));
        const tn_node *value = tn_node_value(map, i);
        if (value->kind == TN_NODE_SCALAR) {
            add_attribute(reader, element, key, tn_node_text(value), *value);
        } else if (value->kind == TN_NODE_MAP && tn_is_named(element, "property")) {
            convert_members(reader, element, value);
        } else if (value->kind == TN_NODE_MAP && item_name(key, NULL)) {
            convert_keyed(reader, element, key, value);
        } else if (value->kind == TN_NODE_MAP) {
            convert_map(reader, add_element(reader, element, key, *value), value);
        } else if (value->kind == TN_NODE_LIST) {
            bool is_path = strcmp(key, "polygon") == 0 || strcmp(key, "polyline") == 0;
            tn_element *parent = is_path ? add_element(reader, element, key, *value) : element;
            for (uint32_t at = 0; parent && at < tn_node_count(value); at++) {
                const tn_node *item = tn_node_item(value, at);
                const char *name = is_path ? "point" : item_name(key, item);
                if (name) convert_map(reader, add_element(reader, parent, name, *item), item);
            }
        }
    }
}

static void read_json(reading *reader) {
    tn_builder json = {.document = reader->builder->document, .is_exact = true};
    tn_read_tiled_json(&json, reader->source);
    const tn_node *documents = tn_builder_finish(&json);
    reader->builder->failed |= !documents;
    if (!documents || !tn_node_count(documents)) return;
    const tn_node *root = tn_node_item(documents, 0);
    const tn_node *type = tn_node_find(root, "type");
    const char *guess = tn_node_find(root, "layers") ? "map" : "tileset";
    convert_map(reader, add_element(reader, reader->open[0], type ? tn_node_text(type) : guess, *root), root);
}

tn_element *tn_read_elements(tn_builder *builder, tn_arena *arena, const tn_source *source) {
    tn_element top = {.name = ""};
    reading reader = {.builder = builder, .arena = arena, .source = source, .open = {&top}};
    (source->text[strspn(source->text, " \t\n")] == '<' ? read_xml : read_json)(&reader);
    if (!top.first_child)
        tn_abandon(builder, tn_span(source, 0, 1), TN_BAD_MAP, "this file is empty; save it again from Tiled");
    return builder->failed ? NULL : top.first_child;
}

// ---- Looking at them ----

const tn_attribute *tn_attribute_of(const tn_element *element, const char *name) {
    for (; element; element = element->base) {
        for (const tn_attribute *attribute = element->attributes; attribute; attribute = attribute->next) {
            if (strcmp(attribute->name, name) == 0) return attribute;
        }
    }
    return NULL;
}

const char *tn_attribute_text(const tn_element *element, const char *name) {
    const tn_attribute *attribute = tn_attribute_of(element, name);
    return attribute ? attribute->value : "";
}

const tn_element *tn_child_named(const tn_element *element, const char *name) {
    for (; element; element = element->base) {
        for (const tn_element *child = element->first_child; child; child = child->next) {
            if (tn_is_named(child, name)) return child;
        }
    }
    return NULL;
}

double tn_attribute_number(tn_builder *builder, const tn_element *element, const char *name, double otherwise) {
    const double most = 1e9;
    const tn_attribute *attribute = tn_attribute_of(element, name);
    double number = otherwise;
    if (!attribute ||
        (tn_parse_double(attribute->value, strlen(attribute->value), &number) == TN_PARSED && fabs(number) <= most))
        return number;
    tn_abandon(builder, attribute->at, TN_BAD_MAP, "%s takes a number within %.0f of zero, not '%.40s'", name, most,
               attribute->value);
    return otherwise;
}

int64_t tn_attribute_integer(tn_builder *builder, const tn_element *element, const char *name, int64_t least,
                             int64_t most) {
    const tn_attribute *attribute = tn_attribute_of(element, name);
    int64_t integer = 0;
    bool parsed = !attribute || tn_parse_integer(attribute->value, strlen(attribute->value), &integer) == TN_PARSED;
    if (parsed && integer >= least && integer <= most) return integer;
    tn_abandon(builder, attribute ? attribute->at : element->at, TN_BAD_MAP,
               "this %s needs a %s that is a whole number from %lld to %lld", element->name, name, (long long)least,
               (long long)most);
    return least > 0 ? least : 0;
}
