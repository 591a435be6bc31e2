// The settings of a Tiled object's placement, and the properties that are such settings.
#include "base/number.h"
#include "placing.h"

#include <stdio.h>

tn_node tn_word_node(tn_placer *placer, tn_node at, const char *text) {
    return tn_make_piece(placer->builder, at, tn_piece_of(text));
}

tn_node tn_number_node(tn_placer *placer, tn_node at, double value) {
    return tn_word_node(placer, at, tn_format_number((float)value).text);
}

// Whether the name may be that of a part of a record or a map, as "Pose.at.x" is.
static bool is_path(tn_piece name) {
    const char *dot = tn_piece_find(name, '.');
    const char *next = dot < name.end ? tn_piece_find((tn_piece){dot + 1, name.end}, '.') : dot;
    return next < name.end && tn_is_identifier((tn_piece){name.start, dot}) &&
           tn_is_identifier((tn_piece){dot + 1, next});
}

// The first to set a name counts: an object's property, then its template's, its tile's, and what the map implies.
static void set(tn_placer *placer, tn_node at, tn_piece name, tn_node value) {
    uint64_t key = tn_hash_any_case(name);
    if (tn_map_get(&placer->properties, key)) return;
    tn_map_remember(placer->reader, &placer->properties, key, 1);
    const char *dot = tn_piece_find(name, '.');
    if (is_path(name)) { // it stays whole, for the merge to judge
        dot = name.end;
        at.flags |= TN_NODE_FROM_MAP;
    }
    tn_node field = dot < name.end ? tn_make_piece(placer->builder, at, (tn_piece){dot + 1, name.end}) : (tn_node){0};
    tn_note_setting(placer->builder, &placer->settings, tn_make_piece(placer->builder, at, (tn_piece){name.start, dot}),
                    field, value);
}

void tn_set(tn_placer *placer, tn_node at, const char *name, tn_node value) {
    set(placer, at, tn_piece_of(name), value);
}

void tn_set_word(tn_placer *placer, tn_node at, const char *name, const char *text) {
    tn_set(placer, at, name, tn_word_node(placer, at, text));
}

void tn_set_number(tn_placer *placer, tn_node at, const char *name, double value) {
    tn_set(placer, at, name, tn_number_node(placer, at, value));
}

void tn_imply(tn_placer *placer, tn_node at, const char *name, tn_node value) {
    at.flags |= TN_NODE_IMPLIED;
    tn_set(placer, at, name, value);
}

static tn_node value_of(tn_placer *placer, const tn_element *property, bool may_be_foreign);

// Tiled writes only those members of a class that differ from its defaults.
static tn_node members_of(tn_placer *placer, const tn_element *property, bool may_be_foreign) {
    tn_open_map(placer->builder, property->at);
    for (const tn_element *member = property->first_child; member && !placer->builder->failed; member = member->next) {
        const tn_attribute *name = tn_is_named(member, "property") ? tn_attribute_of(member, "name") : NULL;
        if (!name) continue;
        tn_node value = value_of(placer, member, may_be_foreign);
        tn_add_node(placer->builder, tn_word_node(placer, name->at, name->value));
        tn_add_node(placer->builder, value);
    }
    tn_close(placer->builder);
    return tn_take_last(placer->builder);
}

static tn_node value_of(tn_placer *placer, const tn_element *property, bool may_be_foreign) {
    const tn_attribute *value = tn_attribute_of(property, "value");
    const char *type = tn_attribute_text(property, tn_attribute_of(property, "type") ? "type" : TN_GUESSED_TYPE);
    const char *text = value ? value->value : "";
    tn_node at = value ? value->at : property->at;
    if (strcmp(type, "class") == 0) return members_of(placer, property, may_be_foreign);
    if (strcmp(type, "object") == 0) {
        int64_t id = tn_attribute_integer(placer->builder, property, "value", 0, UINT32_MAX);
        uint32_t known = id ? tn_map_get(&placer->objects_by_id, (uint64_t)id) : 0;
        if (id && !known && !may_be_foreign)
            tn_complain(placer->builder, at, TN_UNKNOWN_NAME, "this map has no object with the id %s", text);
        return tn_word_node(placer, at, known ? tn_node_text(&placer->reader->objects.items[known - 1].name) : "none");
    }
    char colour[sizeof "#RRGGBBAA"];
    if (strcmp(type, "color") == 0 && strlen(text) == strlen("#AARRGGBB")) {
        (void)snprintf(colour, sizeof colour, "#%.6s%.2s", text + 3, text + 1);
        text = colour;
    }
    if (strcmp(type, "file") == 0 && strstr(text, "assets/")) text = strstr(text, "assets/") + strlen("assets/");
    if (!may_be_foreign || strncmp(text, "{$", 2) == 0) return tn_make_cell(placer->builder, at, tn_piece_of(text));
    at.flags |= TN_NODE_CELL;
    return tn_word_node(placer, at, text);
}

// Other tools name their properties "see p. 3", which can be no Aspect.field.
static bool is_override(tn_piece name) {
    const char *dot = tn_piece_find(name, '.');
    if (dot == name.end) return tn_piece_is(name, "$parent");
    tn_piece aspect = tn_trim((tn_piece){name.start, dot});
    tn_piece field = tn_trim((tn_piece){dot + 1, name.end});
    return tn_is_identifier(aspect) && tn_is_identifier(field);
}

void tn_set_properties(tn_placer *placer, const tn_element *element) {
    for (const tn_element *property = element ? element->first_child : NULL; property; property = property->next) {
        const tn_attribute *name = tn_is_named(property, "property") ? tn_attribute_of(property, "name") : NULL;
        if (!name) continue;
        tn_piece text = tn_trim(tn_piece_of(name->value));
        if (is_override(text) || is_path(text)) set(placer, name->at, text, value_of(placer, property, is_path(text)));
    }
}
