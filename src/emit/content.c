// The catalog as one flattened content document, which bakes to the same values.
#include "documents.h"
#include "knowledge/entries.h"
#include "knowledge/states.h"
#include "knowledge/value_parse.h"
#include "legends.h"

#include <string.h>
#include <tenet/bake.h>

typedef struct writing {
    const tn_catalog *catalog;
    tn_json json;
    tn_value_printer values;
    tn_range children, siblings; // what a link in the row at hand may name
} writing;

static void put_fields(writing *writer, const tn_shape_record *shape);

// Each member of the document's objects has a line of its own, but for the fields of a value.
static tn_json *line(writing *writer) {
    return tn_json_line(&writer->json);
}

static void put_text(writing *writer, const char *key, tn_text text) {
    tn_json_string(line(writer), key, tn_catalog_text(writer->catalog, text));
}

static void open_named(writing *writer, const char *key) {
    tn_json_begin_object(line(writer), key);
}

static void close_object(writing *writer) {
    if (writer->json.has_items) tn_json_last_line(&writer->json);
    tn_json_end_object(&writer->json);
}

typedef enum listed { TEXTS, SHAPES, CONCEPTS } listed;

static void put_names(writing *writer, const char *key, tn_range range, listed kind) {
    const tn_catalog *catalog = writer->catalog;
    tn_json_begin_array(line(writer), key);
    for (uint32_t i = 0; i < range.count; i++) {
        tn_text name = {catalog->indexes.items[range.first + i]};
        if (kind != TEXTS)
            name = kind == SHAPES ? catalog->shapes.items[name.id].name : catalog->concepts.items[name.id].name;
        tn_json_string(&writer->json, NULL, tn_catalog_text(catalog, name));
    }
    tn_json_end_array(&writer->json);
}

static void put_earlier_names(writing *writer, const char *key, tn_range was) {
    if (was.count) put_names(writer, key, was, TEXTS);
}

static bool is_shown(const writing *writer, uint32_t package) {
    return package >= writer->catalog->packages.count || !writer->catalog->packages.items[package].builtin;
}

// ---- Shapes ----

// Content merges a map key by key, so a value says `$replace` if that would leave it with a key that it lacks. `base`
// is what it would be merged into, or NULL for an item or an entry that is new.
static bool lacks_keys(const writing *writer, const tn_field_record *field, const uint8_t *value, const uint8_t *base) {
    const tn_catalog *catalog = writer->catalog;
    const tn_dictionary *dictionary = writer->values.dictionary;
    bool lacks = false;
    if (tn_field_has(field, TN_HAS_FIELDS)) {
        const tn_shape_record *shape = &catalog->shapes.items[field->record.id];
        if (!base) base = catalog->data.items + shape->defaults;
        for (uint32_t i = 0; !lacks && i < shape->fields.count; i++) {
            const tn_field_record *part = &catalog->fields.items[shape->fields.first + i];
            lacks = lacks_keys(writer, part, value + part->offset, base + part->offset);
        }
    } else if (tn_field_has(field, TN_HAS_ITEMS)) {
        const tn_field_record *item = &catalog->fields.items[field->item];
        const tn_field_record *key = tn_field_has(field, TN_HAS_KEYS) ? tn_entry_fields_of(catalog, field).key : NULL;
        tn_slice items = tn_items_in(dictionary, field, value);
        tn_slice inherited = key && base ? tn_items_in(dictionary, field, base) : (tn_slice){0};
        uint32_t kept = 0;
        for (uint32_t i = 0; !lacks && i < items.count; i++) {
            const uint8_t *at = tn_item_at(items, i);
            const uint8_t *old = key ? tn_find_entry(dictionary, key, inherited, at + key->offset, NULL) : NULL;
            kept += old != NULL;
            lacks = lacks_keys(writer, item, at, old);
        }
        lacks |= kept < inherited.count;
    }
    return lacks;
}

static void put_value(writing *writer, const tn_field_record *field, const uint8_t *value, const uint8_t *base) {
    writer->values.replaces = lacks_keys(writer, field, value, base);
    tn_put_json_field(&writer->values, field, value);
}

// What a list holds, however deeply lists nest. It stops at a map, and at a later list that has a capacity.
static const tn_field_record *past_lists(const tn_catalog *catalog, const tn_field_record *field) {
    const tn_field_record *inner = field;
    while (tn_field_has(inner, TN_HAS_ITEMS) && !tn_field_has(inner, TN_HAS_KEYS) &&
           (inner == field || !inner->capacity))
        inner = &catalog->fields.items[inner->item];
    return inner;
}

// Whether more must be said of it, under `of`.
static bool needs_of(const tn_catalog *catalog, const tn_field_record *field) {
    if (!tn_field_has(field, TN_HAS_FIELDS)) return tn_field_has(field, TN_HAS_ITEMS);
    return !tn_is_named_record(catalog, &catalog->shapes.items[field->record.id]);
}

static void put_short_type(writing *writer, const char *key, const tn_field_record *field) {
    const tn_catalog *catalog = writer->catalog;
    tn_buffer type = {.allocator = writer->json.out->allocator};
    const tn_field_record *inner = past_lists(catalog, field);
    bool ends_in_list = inner != field && needs_of(catalog, inner) && !tn_field_has(inner, TN_HAS_KEYS);
    while (field != inner) {
        field = &catalog->fields.items[field->item];
        tn_put(&type, field == inner && ends_in_list ? "list" : "list of ");
    }
    if (tn_field_has(field, TN_HAS_FIELDS) && !needs_of(catalog, field)) {
        tn_put(&type, tn_catalog_text(catalog, catalog->shapes.items[field->record.id].name));
    } else if (!ends_in_list && !tn_field_has(field, TN_HAS_WORDS)) {
        tn_put(&type, field->flags & TN_FIELD_GATE ? "gate" : tn_type_of(field)->name);
    }
    if (tn_field_has(field, TN_HAS_AXES)) tn_put_format(&type, "%u", tn_axis_count(field));
    if (field->role.id)
        tn_put_format(&type, " %s", tn_catalog_text(catalog, catalog->concepts.items[field->role.id].name));
    for (uint32_t i = 0; i < field->words.count; i++)
        tn_put_format(&type, "%s%s", i ? " | " : "", tn_word_in(catalog, field, (int32_t)i));
    tn_json_built_string(line(writer), key, &type);
}

// Whether its width was declared, since its bounds would give it another.
static bool has_own_bits(const tn_field_record *field) {
    tn_field_record undeclared = *field;
    undeclared.size = 0;
    return tn_field_has(field, TN_IS_WHOLE | TN_HAS_WORDS) &&
           tn_measure_field(&undeclared, (tn_extent){0}).size != field->size;
}

static void put_widths(writing *writer, const tn_field_record *field) {
    if (has_own_bits(field)) tn_json_integer(line(writer), "bits", 8 * (int64_t)field->size);
    if (tn_field_has(field, TN_IS_UNSIGNED)) tn_json_bool(line(writer), "unsigned", true);
    if (tn_field_has(field, TN_HAS_CHARACTERS)) tn_json_integer(line(writer), "bytes", field->size);
    if (!field->word_values) return;
    tn_json_begin_array(line(writer), "values");
    for (uint32_t i = 0; i < field->words.count; i++)
        tn_json_integer(&writer->json, NULL, tn_word_value(writer->catalog, field, i));
    tn_json_end_array(&writer->json);
}

static void put_type(writing *writer, const tn_field_record *field);

static void put_held_type(writing *writer, const tn_field_record *held) {
    const tn_field_record *inner = past_lists(writer->catalog, held);
    if (!needs_of(writer->catalog, inner) && !held->capacity && inner->type != TN_PRECISE && !has_own_bits(inner) &&
        !inner->word_values && !tn_field_has(inner, TN_IS_UNSIGNED | TN_HAS_CHARACTERS) &&
        !(inner->flags & (TN_FIELD_HAS_MIN | TN_FIELD_HAS_MAX | TN_FIELD_GONE_REVOKES | TN_FIELD_GONE_DESTROYS))) {
        put_short_type(writer, "of", held);
        return;
    }
    open_named(writer, "of");
    put_type(writer, held);
    close_object(writer);
}

static void put_type(writing *writer, const tn_field_record *field) {
    const tn_catalog *catalog = writer->catalog;
    const tn_field_record *inner = past_lists(catalog, field);
    put_short_type(writer, "type", field);
    if (tn_field_has(inner, TN_HAS_KEYS)) {
        put_short_type(writer, "key", tn_entry_fields_of(catalog, inner).key);
        put_held_type(writer, tn_entry_fields_of(catalog, inner).value);
    } else if (tn_field_has(inner, TN_HAS_ITEMS)) {
        put_held_type(writer, inner);
    } else if (needs_of(catalog, inner)) {
        open_named(writer, "of");
        put_fields(writer, &catalog->shapes.items[inner->record.id]);
        close_object(writer);
    }
    if (tn_type_of(field)->place_items)
        tn_json_integer(line(writer), tn_field_has(field, TN_HAS_LENGTH) ? "length" : "capacity", field->capacity);
    put_widths(writer, inner);
    if (inner->type == TN_PRECISE) tn_json_bool(line(writer), "precise", true);
    if (inner->flags & (TN_FIELD_GONE_REVOKES | TN_FIELD_GONE_DESTROYS))
        tn_json_string(line(writer), "when_gone", inner->flags & TN_FIELD_GONE_DESTROYS ? "destroy" : "revoke");
    if (inner->flags & TN_FIELD_HAS_MIN)
        tn_put(tn_json_value(line(writer), "min"), tn_format_bound(inner, inner->min).text);
    if (inner->flags & TN_FIELD_HAS_MAX)
        tn_put(tn_json_value(line(writer), "max"), tn_format_bound(inner, inner->max).text);
}

static bool goes_without_saying(const writing *writer, const tn_shape_record *shape, const tn_field_record *field,
                                const uint8_t *value) {
    const tn_catalog *catalog = writer->catalog;
    if (tn_field_has(field, TN_HAS_FIELDS)) {
        const uint8_t *own = catalog->data.items + catalog->shapes.items[field->record.id].defaults;
        return tn_same_field(writer->values.dictionary, writer->values.dictionary, field, value, own);
    }
    // An array's records have their own defaults, where it says nothing.
    if (tn_field_has(field, TN_HAS_LENGTH) && tn_field_has(tn_innermost_item(catalog, field), TN_HAS_FIELDS))
        return false;
    bool is_zero = value[0] == 0 && memcmp(value, value + 1, field->size - 1) == 0;
    return is_zero && (tn_field_has(field, TN_HAS_ITEMS) || (shape->kind != TN_ASPECT && shape->kind != TN_ITEM));
}

static void put_declaration(writing *writer, const tn_shape_record *shape, const tn_field_record *field) {
    const tn_catalog *catalog = writer->catalog;
    open_named(writer, tn_catalog_text(catalog, field->name));
    put_type(writer, field);
    const uint8_t *value = catalog->data.items + shape->defaults + field->offset;
    if (field->default_field.id) {
        put_text(writer, "default", field->default_field);
    } else if (!(field->flags & TN_FIELD_REQUIRED) && !goes_without_saying(writer, shape, field, value)) {
        tn_json_value(line(writer), "default");
        put_value(writer, field, value, NULL);
    }
    if (field->doc.id) put_text(writer, "doc", field->doc);
    put_earlier_names(writer, "was", field->was);
    close_object(writer);
}

static void put_fields(writing *writer, const tn_shape_record *shape) {
    if (shape->flags & TN_SHAPE_SPARSE) tn_json_string(line(writer), "$storage", "sparse");
    if (shape->flags & TN_SHAPE_WATCHED) tn_json_bool(line(writer), "$watched", true);
    if (shape->flags & TN_SHAPE_PROFILE) tn_json_bool(line(writer), "$profile", true);
    if (shape->doc.id) put_text(writer, "$doc", shape->doc);
    put_earlier_names(writer, "$was", shape->was);
    for (uint32_t i = 0; i < shape->fields.count; i++)
        put_declaration(writer, shape, &writer->catalog->fields.items[shape->fields.first + i]);
}

static void put_records(writing *writer) {
    const tn_catalog *catalog = writer->catalog;
    bool is_open = false;
    for (uint32_t id = 1; id < catalog->shapes.count; id++) {
        const tn_shape_record *shape = &catalog->shapes.items[id];
        if (!tn_is_named_record(catalog, shape) || !is_shown(writer, shape->package)) continue;
        if (!is_open) open_named(writer, "records");
        is_open = true;
        open_named(writer, tn_catalog_text(catalog, shape->name));
        put_fields(writer, shape);
        close_object(writer);
    }
    if (is_open) close_object(writer);
}

static void put_shapes(writing *writer) {
    static const char sections[][16] = {"aspects", "components", "resources", "signals", "events"};
    const tn_catalog *catalog = writer->catalog;
    for (uint32_t kind = 0; kind < TN_COUNT_OF(sections); kind++) {
        open_named(writer, sections[kind]);
        for (uint32_t id = 1; id < catalog->shapes.count; id++) {
            const tn_shape_record *shape = &catalog->shapes.items[id];
            bool is_own = is_shown(writer, shape->package);
            if (shape->kind != kind || !tn_is_users_shape(shape) || !(is_own || shape->flags & TN_SHAPE_WATCHED))
                continue;
            open_named(writer, tn_catalog_text(catalog, shape->name));
            if (is_own) {
                put_fields(writer, shape);
            } else {
                tn_json_bool(line(writer), "$watched", true);
            }
            close_object(writer);
        }
        close_object(writer);
    }
    put_records(writer);
    open_named(writer, "concepts");
    for (uint32_t id = 1; id < catalog->concepts.count; id++) {
        if (!is_shown(writer, catalog->concepts.items[id].package)) continue;
        put_names(writer, tn_catalog_text(catalog, catalog->concepts.items[id].name),
                  catalog->concepts.items[id].reveals, SHAPES);
    }
    close_object(writer);
}

// ---- Beings and scenes ----

static void put_link(const tn_value_printer *values, tn_entity link) {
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
    open_named(writer, tn_catalog_text(writer->catalog, shape->name));
    for (uint32_t i = 0; i < written.count; i++) {
        uint32_t id = writer->catalog->indexes.items[written.first + i];
        if (id < shape->fields.first || id >= shape->fields.first + shape->fields.count) continue;
        const tn_field_record *field = &writer->catalog->fields.items[id];
        tn_json_value(line(writer), tn_catalog_text(writer->catalog, field->name));
        put_value(writer, field, value + field->offset, writer->catalog->data.items + shape->defaults + field->offset);
    }
    close_object(writer);
}

// Functions in Lua content are no data, so the behaviour that was generated for them is given as none.
static void put_values(writing *writer, tn_shape shape, const uint8_t *value, const uint8_t *base) {
    const tn_catalog *catalog = writer->catalog;
    tn_range fields = catalog->shapes.items[shape.id].fields;
    open_named(writer, tn_catalog_text(catalog, catalog->shapes.items[shape.id].name));
    for (uint32_t i = 0; i < fields.count; i++) {
        const tn_field_record *field = &catalog->fields.items[fields.first + i];
        tn_being named =
            tn_field_has(field, TN_HAS_ROLE) ? tn_read_value(field, value + field->offset).being : (tn_being){0};
        const char *key = tn_catalog_text(catalog, field->name);
        if (!tn_is_users_being(catalog, named.id)) {
            tn_json_string(&writer->json, key, NULL);
        } else {
            tn_json_value(&writer->json, key);
            put_value(writer, field, value + field->offset, base + field->offset);
        }
    }
    tn_json_end_object(&writer->json);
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
        if (state && tn_is_granted(catalog, part.shape)) {
            put_written_fields(writer, shape, value, state->written);
        } else {
            put_values(writer, part.shape, value,
                       catalog->data.items + (same ? base.offset + same->offset : shape->defaults));
        }
    }
    parts = catalog->layouts.items[base.layout].parts;
    for (uint32_t i = 0; i < parts.count; i++) {
        tn_shape shape = catalog->parts.items[parts.first + i].shape;
        if (tn_layout_part(catalog, row.layout, shape)) continue;
        tn_json_string(line(writer), tn_catalog_text(catalog, catalog->shapes.items[shape.id].name), "$remove");
    }
}

static void put_placements(writing *writer, tn_range group) {
    const tn_catalog *catalog = writer->catalog;
    writer->siblings = group;
    for (uint32_t i = 0; i < group.count; i++) {
        const tn_placement_record *placement = &catalog->placements.items[group.first + i];
        const tn_being_record *being = &catalog->beings.items[placement->being.id];
        open_named(writer, tn_catalog_text(catalog, placement->name));
        tn_json_string(line(writer), "$being", placement->being.id ? tn_catalog_text(catalog, being->name) : "none");
        if (placement->parent)
            put_text(writer, "$parent", catalog->placements.items[group.first + placement->parent - 1].name);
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
    if (replaces) tn_json_bool(line(writer), "$replace", true);
    if (being->claims.count) put_names(writer, "$concepts", being->claims, CONCEPTS);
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
    if (scene->is_remembered) tn_json_bool(line(writer), "$remember", true);
    if (tn_has_legend_layers(writer->catalog, id)) tn_put_legend_layers(&writer->json, knowledge, id);
    put_placements(writer, scene->placements);
    close_object(writer);
}

tn_status tn_write_content(const tn_knowledge *knowledge, tn_output output) {
    if (!knowledge || !output.write) return TN_BAD_ARGUMENT;
    const tn_catalog *catalog = &knowledge->catalog;
    tn_buffer out = {.allocator = &catalog->allocator, .output = output};
    writing writer = {.catalog = catalog, .json.out = &out};
    writer.values = (tn_value_printer){&out, &(tn_dictionary){.catalog = catalog}, put_link, &writer, false};
    tn_json_begin_object(&writer.json, NULL);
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
