// The catalog as one flattened content document, which bakes to the same values.
#include "documents.h"
#include "knowledge/states.h"
#include "knowledge/value.h"
#include "legends.h"

#include <string.h>
#include <tenet/bake.h>

typedef struct writing {
    const tn_catalog *catalog;
    tn_buffer *out;
    tn_json_writer values;
    tn_range children, siblings; // what a link in the row at hand may name
    bool is_first;               // in the innermost open object
    int depth;
} writing;

static void put_fields(writing *writer, const tn_shape_record *shape);

static void put_text(writing *writer, tn_text text) {
    tn_put_json_string(writer->out, tn_catalog_text(writer->catalog, text));
}

static void open_object(writing *writer) {
    tn_put(writer->out, "{");
    writer->is_first = true;
    writer->depth++;
}

static void put_key(writing *writer, const char *key) {
    tn_put_format(writer->out, "%s\n%*s", writer->is_first ? "" : ",", writer->depth * 2, "");
    tn_put_json_string(writer->out, key);
    tn_put(writer->out, ": ");
    writer->is_first = false;
}

static void close_object(writing *writer) {
    writer->depth--;
    if (!writer->is_first) tn_put_format(writer->out, "\n%*s", writer->depth * 2, "");
    tn_put(writer->out, "}");
    writer->is_first = false;
}

static void open_named(writing *writer, const char *key) {
    put_key(writer, key);
    open_object(writer);
}

typedef enum listed { TEXTS, SHAPES, CONCEPTS } listed;

static void put_names(writing *writer, tn_range range, listed kind) {
    const tn_catalog *catalog = writer->catalog;
    tn_put(writer->out, "[");
    for (uint32_t i = 0; i < range.count; i++) {
        tn_text name = {catalog->indexes.items[range.first + i]};
        if (kind != TEXTS)
            name = kind == SHAPES ? catalog->shapes.items[name.id].name : catalog->concepts.items[name.id].name;
        if (i) tn_put(writer->out, ", ");
        put_text(writer, name);
    }
    tn_put(writer->out, "]");
}

static void put_earlier_names(writing *writer, const char *key, tn_range was) {
    if (!was.count) return;
    put_key(writer, key);
    put_names(writer, was, TEXTS);
}

static bool is_shown(const writing *writer, uint32_t package) {
    return !writer->catalog->packages.items[package].builtin;
}

// ---- Shapes ----

// Returns the innermost field.
static const tn_field_record *put_type(writing *writer, const tn_field_record *field) {
    static const char names[][8] = {"number", "integer", "flag", "text", "vector", "", "ref", "entity", "asset"};
    const tn_catalog *catalog = writer->catalog;
    tn_put(writer->out, "\"");
    while (field->type == TN_LIST || field->type == TN_BOUNDED) {
        field = &catalog->fields.items[field->item];
        tn_put(writer->out, field->type == TN_RECORD ? "list" : "list of ");
    }
    if (field->type != TN_RECORD) tn_put(writer->out, field->flags & TN_FIELD_GATE ? "gate" : names[field->type]);
    if (field->type == TN_VECTOR) tn_put_format(writer->out, "%u", tn_axis_count(field));
    if (field->role.id)
        tn_put_format(writer->out, " %s", tn_catalog_text(catalog, catalog->concepts.items[field->role.id].name));
    for (uint32_t i = 0; i < field->words.count; i++)
        tn_put_format(writer->out, "%s%s", i ? " | " : "", tn_word_in(catalog, field, (int32_t)i));
    tn_put(writer->out, "\"");
    return field;
}

static void put_bound(writing *writer, const char *key, const tn_field_record *field, tn_bound bound) {
    put_key(writer, key);
    if (field->type == TN_INTEGER) {
        tn_put_format(writer->out, "%lld", (long long)bound.integer);
    } else {
        tn_put_number(writer->out, (float)bound.number);
    }
}

static void put_declaration(writing *writer, const tn_shape_record *shape, const tn_field_record *field) {
    const tn_catalog *catalog = writer->catalog;
    open_named(writer, tn_catalog_text(catalog, field->name));
    put_key(writer, "type");
    const tn_field_record *inner = put_type(writer, field);
    if (inner->type == TN_RECORD) {
        open_named(writer, "of");
        put_fields(writer, &catalog->shapes.items[inner->record.id]);
        close_object(writer);
    }
    if (field->type == TN_BOUNDED) put_key(writer, "capacity");
    if (field->type == TN_BOUNDED) tn_put_format(writer->out, "%u", field->capacity);
    if (inner->flags & TN_FIELD_HAS_MIN) put_bound(writer, "min", inner, inner->min);
    if (inner->flags & TN_FIELD_HAS_MAX) put_bound(writer, "max", inner, inner->max);
    const uint8_t *value = catalog->data.items + shape->defaults + field->offset;
    bool is_zero = value[0] == 0 && memcmp(value, value + 1, field->size - 1) == 0;
    bool goes_without_saying = is_zero && (inner != field || (shape->kind != TN_ASPECT && shape->kind != TN_ITEM));
    if (field->default_field.id) {
        put_key(writer, "default");
        put_text(writer, field->default_field);
    } else if (!(field->flags & TN_FIELD_REQUIRED) && !goes_without_saying) {
        put_key(writer, "default");
        tn_put_json_field(&writer->values, field, value);
    }
    if (field->doc.id) put_key(writer, "doc");
    if (field->doc.id) put_text(writer, field->doc);
    put_earlier_names(writer, "was", field->was);
    close_object(writer);
}

static void put_fields(writing *writer, const tn_shape_record *shape) {
    if (shape->flags & TN_SHAPE_SPARSE) put_key(writer, "$storage");
    if (shape->flags & TN_SHAPE_SPARSE) tn_put(writer->out, "\"sparse\"");
    if (shape->doc.id) put_key(writer, "$doc");
    if (shape->doc.id) put_text(writer, shape->doc);
    put_earlier_names(writer, "$was", shape->was);
    for (uint32_t i = 0; i < shape->fields.count; i++)
        put_declaration(writer, shape, &writer->catalog->fields.items[shape->fields.first + i]);
}

static void put_shapes(writing *writer) {
    static const char sections[][16] = {"aspects", "components", "resources", "signals", "events"};
    const tn_catalog *catalog = writer->catalog;
    for (uint32_t kind = 0; kind < TN_COUNT_OF(sections); kind++) {
        open_named(writer, sections[kind]);
        for (uint32_t id = 1; id < catalog->shapes.count; id++) {
            const tn_shape_record *shape = &catalog->shapes.items[id];
            if (shape->kind != kind || !tn_is_users_shape(shape) || !is_shown(writer, shape->package)) continue;
            open_named(writer, tn_catalog_text(catalog, shape->name));
            put_fields(writer, shape);
            close_object(writer);
        }
        close_object(writer);
    }
    open_named(writer, "concepts");
    for (uint32_t id = 1; id < catalog->concepts.count; id++) {
        if (!is_shown(writer, catalog->concepts.items[id].package)) continue;
        put_key(writer, tn_catalog_text(catalog, catalog->concepts.items[id].name));
        put_names(writer, catalog->concepts.items[id].reveals, SHAPES);
    }
    close_object(writer);
}

// ---- Beings and scenes ----

static void put_link(const tn_json_writer *values, tn_entity link) {
    const writing *writer = values->user;
    tn_link_scope scope = (tn_link_scope)(link.bits >> 32);
    tn_range group = scope == TN_LINK_CHILD ? writer->children : writer->siblings;
    const tn_catalog *catalog = writer->catalog;
    tn_put_json_string(
        values->out, scope == TN_LINK_OWNER
                         ? "$owner"
                         : tn_catalog_text(catalog, catalog->placements.items[group.first + (uint32_t)link.bits].name));
}

// A state grants the fields that it writes, so one that it does not write must stay unwritten.
static void put_written_fields(writing *writer, const tn_shape_record *shape, const uint8_t *value, tn_range written) {
    open_object(writer);
    for (uint32_t i = 0; i < written.count; i++) {
        uint32_t id = writer->catalog->indexes.items[written.first + i];
        if (id < shape->fields.first || id >= shape->fields.first + shape->fields.count) continue;
        const tn_field_record *field = &writer->catalog->fields.items[id];
        put_key(writer, tn_catalog_text(writer->catalog, field->name));
        tn_put_json_field(&writer->values, field, value + field->offset);
    }
    close_object(writer);
}

// Functions in Lua content are no data, so the behaviour that was generated for them is given as none.
static void put_values(writing *writer, tn_shape shape, const uint8_t *value) {
    const tn_catalog *catalog = writer->catalog;
    tn_range fields = catalog->shapes.items[shape.id].fields;
    tn_put(writer->out, "{");
    for (uint32_t i = 0; i < fields.count; i++) {
        const tn_field_record *field = &catalog->fields.items[fields.first + i];
        tn_being named = field->type == TN_REF ? tn_read_value(field, value + field->offset).being : (tn_being){0};
        if (i) tn_put(writer->out, ", ");
        put_text(writer, field->name);
        tn_put(writer->out, ": ");
        if (!tn_is_users_being(catalog, named.id)) {
            tn_put(writer->out, "null");
        } else {
            tn_put_json_field(&writer->values, field, value + field->offset);
        }
    }
    tn_put(writer->out, "}");
}

// Leaves out the parts that are the same in `base`. `state` is NULL but for a state's own row.
static void put_row(writing *writer, tn_row row, tn_row base, const tn_being_record *state, bool with_components) {
    const tn_catalog *catalog = writer->catalog;
    tn_range parts = catalog->layouts.items[row.layout].parts;
    for (uint32_t i = 0; i < parts.count; i++) {
        tn_part part = catalog->parts.items[parts.first + i];
        const tn_shape_record *shape = &catalog->shapes.items[part.shape.id];
        const uint8_t *value = catalog->data.items + row.offset + part.offset;
        const tn_part *same = tn_layout_part(catalog, base.layout, part.shape);
        if (shape->kind != TN_ASPECT && !with_components) continue;
        if (same && memcmp(value, catalog->data.items + base.offset + same->offset, shape->size) == 0) continue;
        put_key(writer, tn_catalog_text(catalog, shape->name));
        if (state && tn_is_granted(catalog, part.shape)) {
            put_written_fields(writer, shape, value, state->written);
        } else {
            put_values(writer, part.shape, value);
        }
    }
    parts = catalog->layouts.items[base.layout].parts;
    for (uint32_t i = 0; i < parts.count; i++) {
        tn_shape shape = catalog->parts.items[parts.first + i].shape;
        if (tn_layout_part(catalog, row.layout, shape)) continue;
        put_key(writer, tn_catalog_text(catalog, catalog->shapes.items[shape.id].name));
        tn_put(writer->out, "\"$remove\"");
    }
}

static void put_placements(writing *writer, tn_range group) {
    const tn_catalog *catalog = writer->catalog;
    writer->siblings = group;
    for (uint32_t i = 0; i < group.count; i++) {
        const tn_placement_record *placement = &catalog->placements.items[group.first + i];
        const tn_being_record *being = &catalog->beings.items[placement->being.id];
        open_named(writer, tn_catalog_text(catalog, placement->name));
        put_key(writer, "$being");
        tn_put_json_string(writer->out, placement->being.id ? tn_catalog_text(catalog, being->name) : "none");
        if (placement->parent) put_key(writer, "$parent");
        if (placement->parent) put_text(writer, catalog->placements.items[group.first + placement->parent - 1].name);
        writer->children = being->children;
        put_row(writer, placement->row, being->row, NULL, true);
        close_object(writer);
    }
}

static void put_being(writing *writer, tn_being id) {
    const tn_being_record *being = &writer->catalog->beings.items[id.id];
    const char *name = tn_catalog_text(writer->catalog, being->name);
    bool replaces = tn_range_holds(writer->catalog, writer->catalog->game.changed_builtins, id.id);
    if (!(replaces || is_shown(writer, being->package)) || !tn_is_users_being(writer->catalog, id.id)) return;
    open_named(writer, name);
    if (replaces) put_key(writer, "$replace");
    if (replaces) tn_put(writer->out, "true");
    if (being->claims.count) put_key(writer, "$concepts");
    if (being->claims.count) put_names(writer, being->claims, CONCEPTS);
    put_earlier_names(writer, "$was", being->was);
    writer->children = being->children;
    put_row(writer, being->row, (tn_row){0}, tn_find_state(writer->catalog, id) == TN_NO_STATE ? NULL : being, false);
    if (being->children.count) {
        open_named(writer, "$children");
        put_placements(writer, being->children);
        close_object(writer);
    }
    close_object(writer);
}

static void put_scene(writing *writer, const tn_knowledge *knowledge, tn_scene id) {
    const tn_scene_record *scene = &writer->catalog->scenes.items[id.id];
    if (!is_shown(writer, scene->package)) return;
    open_named(writer, tn_catalog_text(writer->catalog, scene->name));
    if (tn_has_legend_layers(writer->catalog, id)) {
        put_key(writer, "$tiles");
        tn_put_legend_layers(writer->out, knowledge, id, writer->depth * 2);
    }
    put_placements(writer, scene->placements);
    close_object(writer);
}

tn_status tn_write_content(const tn_knowledge *knowledge, tn_output output) {
    if (!knowledge || !output.write) return TN_BAD_ARGUMENT;
    const tn_catalog *catalog = &knowledge->catalog;
    tn_buffer out = {.allocator = &catalog->allocator, .output = output};
    writing writer = {.catalog = catalog, .out = &out};
    writer.values = (tn_json_writer){&out, &(tn_dictionary){.catalog = catalog}, put_link, &writer};
    open_object(&writer);
    put_shapes(&writer);
    open_named(&writer, "beings");
    for (uint32_t id = 1; id < catalog->beings.count; id++) put_being(&writer, (tn_being){id});
    close_object(&writer);
    open_named(&writer, "scenes");
    for (uint32_t id = 1; id < catalog->scenes.count; id++) put_scene(&writer, knowledge, (tn_scene){id});
    close_object(&writer);
    close_object(&writer);
    tn_put(&out, "\n");
    return tn_buffer_finish(&out);
}
