// A game's beings and aspects as Tiled's custom types, in the form that its Custom Types Editor imports.
#include "documents.h"

#include "base/json.h"
#include "knowledge/value.h"

#include <math.h>

typedef struct types_writer {
    tn_json *json;
    const tn_knowledge *knowledge;
    const tn_catalog *catalog;
    int64_t count;
} types_writer;

static const char *text_of(const types_writer *writer, tn_text text) {
    return tn_catalog_text(writer->catalog, text);
}

static tn_buffer new_text(const types_writer *writer) {
    return (tn_buffer){.allocator = writer->json->out->allocator};
}

// "Sprite.facing", which is also the name of that field's enum.
static tn_buffer path_of(const types_writer *writer, const tn_shape_record *shape, const tn_field_record *field) {
    tn_buffer path = new_text(writer);
    tn_put_format(&path, "%s.%s", text_of(writer, shape->name), text_of(writer, field->name));
    return path;
}

static tn_buffer name_of_role(const types_writer *writer, tn_concept role) {
    tn_buffer name = new_text(writer);
    tn_put_format(&name, "ref%s%s", role.id ? " " : "", text_of(writer, writer->catalog->concepts.items[role.id].name));
    return name;
}

static void begin_type(types_writer *writer, const char *type, tn_buffer name) {
    tn_json_begin_object(tn_json_line(writer->json), NULL);
    tn_json_integer(writer->json, "id", ++writer->count);
    tn_json_built_string(writer->json, "name", &name);
    tn_json_string(writer->json, "type", type);
}

static void end_type(const types_writer *writer) {
    tn_json_end_array(writer->json);
    tn_json_end_object(writer->json);
}

// ---- Enums ----

static void begin_enum(types_writer *writer, tn_buffer name) {
    begin_type(writer, "enum", name);
    tn_json_string(writer->json, "storageType", "string");
    tn_json_bool(writer->json, "valuesAsFlags", false);
    tn_json_begin_array(writer->json, "values");
}

static void put_words(types_writer *writer, const tn_shape_record *shape, const tn_field_record *field) {
    begin_enum(writer, path_of(writer, shape, field));
    for (uint32_t i = 0; i < field->words.count; i++)
        tn_json_string(writer->json, NULL,
                       text_of(writer, (tn_text){writer->catalog->indexes.items[field->words.first + i]}));
    end_type(writer);
}

static void put_role(types_writer *writer, tn_concept role) {
    const tn_catalog *catalog = writer->catalog;
    bool is_used = false;
    for (uint32_t i = 0; i < catalog->fields.count; i++)
        is_used |= tn_field_has(&catalog->fields.items[i], TN_HAS_ROLE) && catalog->fields.items[i].role.id == role.id;
    if (!is_used) return;
    begin_enum(writer, name_of_role(writer, role));
    tn_json_string(writer->json, NULL, "none");
    for (uint32_t id = 1; id < catalog->beings.count; id++) {
        if (tn_is_users_being(catalog, id) && (!role.id || tn_claims(writer->knowledge, (tn_being){id}, role)))
            tn_json_string(writer->json, NULL, text_of(writer, catalog->beings.items[id].name));
    }
    end_type(writer);
}

// ---- Members ----

static bool is_colour(const tn_field_record *field) {
    return tn_axis_count(field) >= 3 && field->flags & TN_FIELD_HAS_MIN && field->flags & TN_FIELD_HAS_MAX &&
           field->min.number == 0 && field->max.number == 1;
}

static void put_type_and_text(const types_writer *writer, const char *type, const char *text) {
    tn_json_string(writer->json, "type", type);
    tn_json_string(writer->json, "value", text);
}

static void put_vector(const types_writer *writer, const tn_field_record *field, const void *at) {
    tn_value value = tn_read_value(field, at);
    tn_buffer text = new_text(writer);
    if (is_colour(field)) {
        if (tn_axis_count(field) == 3) value.axes[3] = 1;
        tn_put(&text, "#");
        for (int i = 0; i < 4; i++)
            tn_put_format(&text, "%02x", (unsigned)lroundf(fminf(fmaxf(value.axes[(i + 3) % 4], 0), 1) * 255));
    } else {
        tn_put_json_field(&(tn_value_printer){.out = &text, .dictionary = &(tn_dictionary){.catalog = writer->catalog}},
                          field, at);
    }
    tn_json_string(writer->json, "type", is_colour(field) ? "color" : "string");
    tn_json_built_string(writer->json, "value", &text);
}

// A list or a map is typed as text, as in a sheet's cell.
static void put_value(const types_writer *writer, const tn_shape_record *shape, const tn_field_record *field,
                      const void *at) {
    tn_json *json = writer->json;
    tn_dictionary dictionary = {.catalog = writer->catalog};
    if (tn_field_has(field, TN_HAS_WORDS | TN_HAS_ROLE)) {
        bool is_ref = tn_field_has(field, TN_HAS_ROLE);
        tn_value value = tn_read_value(field, at);
        const char *word =
            is_ref ? tn_being_name(writer->knowledge, value.being) : tn_word_for(writer->catalog, field, value.word);
        tn_buffer type = is_ref ? name_of_role(writer, field->role) : path_of(writer, shape, field);
        tn_json_built_string(json, "propertyType", &type);
        put_type_and_text(writer, "string", word && *word ? word : "none");
    } else if (tn_field_has(field, TN_HAS_FIELDS)) {
        tn_json_string(json, "propertyType", text_of(writer, writer->catalog->shapes.items[field->record.id].name));
        tn_json_string(json, "type", "class");
        tn_put(tn_json_value(json, "value"), "{}");
    } else if (tn_field_has(field, TN_HAS_AXES)) {
        put_vector(writer, field, at);
    } else if (tn_field_has(field, TN_IS_ENTITY)) {
        tn_json_string(json, "type", "object");
        tn_json_integer(json, "value", 0);
    } else if (tn_field_has(field, TN_IS_NUMERIC) || field->type == TN_FLAG) {
        tn_json_string(json, "type",
                       field->type == TN_FLAG             ? "bool"
                       : tn_field_has(field, TN_IS_WHOLE) ? "int"
                                                          : "float");
        tn_put_json_field(&(tn_value_printer){.out = tn_json_value(json, "value"), .dictionary = &dictionary}, field,
                          at);
    } else {
        put_type_and_text(writer, field->type == TN_ASSET ? "file" : "string",
                          field->type == TN_TEXT ? tn_text_in(&dictionary, tn_read_value(field, at).text) : "");
    }
}

static void put_members(const types_writer *writer, const tn_shape_record *shape, const uint8_t *bytes,
                        bool has_paths) {
    for (uint32_t i = 0; i < shape->fields.count; i++) {
        const tn_field_record *field = &writer->catalog->fields.items[shape->fields.first + i];
        tn_json_begin_object(tn_json_line(writer->json), NULL);
        tn_buffer name = has_paths ? path_of(writer, shape, field) : new_text(writer);
        if (!has_paths) tn_put(&name, text_of(writer, field->name));
        tn_json_built_string(writer->json, "name", &name);
        put_value(writer, shape, field, bytes + field->offset);
        tn_json_end_object(writer->json);
    }
}

// ---- Classes ----

static void begin_class(types_writer *writer, tn_text name, bool is_being) {
    tn_buffer text = new_text(writer);
    tn_put(&text, text_of(writer, name));
    begin_type(writer, "class", text);
    tn_put(tn_json_value(writer->json, "useAs"), is_being ? "[\"object\", \"tile\"]" : "[\"property\"]");
    tn_json_begin_array(writer->json, "members");
    tn_json_begin_object(tn_json_line(writer->json), NULL);
    tn_json_string(writer->json, "name", TN_MIRROR_MEMBER);
    tn_json_string(writer->json, "type", "bool");
    tn_json_bool(writer->json, "value", true);
    tn_json_end_object(writer->json);
}

static void put_shape(types_writer *writer, tn_shape id) {
    const tn_shape_record *shape = tn_shape_record_of(writer->knowledge, id);
    if (shape->kind != TN_ASPECT && shape->kind != TN_ITEM) return;
    for (uint32_t i = 0; i < shape->fields.count; i++) {
        const tn_field_record *field = &writer->catalog->fields.items[shape->fields.first + i];
        if (tn_field_has(field, TN_HAS_WORDS)) put_words(writer, shape, field);
    }
    begin_class(writer, shape->name, false);
    put_members(writer, shape, tn_shape_defaults(writer->knowledge, id), false);
    end_type(writer);
}

// Nobody places a state, a sensor or a sound on a map, nor a built-in being that has no place.
static bool can_be_placed(const types_writer *writer, tn_being being) {
    static const char roles[][12] = {"State", "Sensor", "Behaviour", "Audible"};
    const tn_catalog *catalog = writer->catalog;
    const tn_being_record *record = &catalog->beings.items[being.id];
    if (!tn_is_users_being(catalog, being.id)) return false;
    if (tn_layout_part(catalog, record->row.layout, tn_find_shape(writer->knowledge, "Position"))) return true;
    for (size_t i = 0; i < TN_COUNT_OF(roles); i++) {
        if (tn_claims(writer->knowledge, being, tn_find_concept(writer->knowledge, roles[i]))) return false;
    }
    return !catalog->packages.items[record->package].builtin;
}

static void put_being(types_writer *writer, const tn_being_record *being) {
    const tn_catalog *catalog = writer->catalog;
    tn_range parts = catalog->layouts.items[being->row.layout].parts;
    begin_class(writer, being->name, true);
    for (uint32_t i = 0; i < parts.count; i++) {
        const tn_part *part = &catalog->parts.items[parts.first + i];
        const tn_shape_record *shape = &catalog->shapes.items[part->shape.id];
        // The map itself says where an object is.
        if (shape->kind == TN_ASPECT && strcmp(text_of(writer, shape->name), "Position") != 0)
            put_members(writer, shape, catalog->data.items + being->row.offset + part->offset, true);
    }
    end_type(writer);
}

void tn_put_tiled_types(tn_buffer *out, const tn_knowledge *knowledge) {
    const tn_catalog *catalog = &knowledge->catalog;
    types_writer writer = {&(tn_json){.out = out}, knowledge, catalog, 0};
    tn_json_begin_array(writer.json, NULL);
    for (tn_being being = {1}; being.id < catalog->beings.count; being.id++) {
        if (can_be_placed(&writer, being)) put_being(&writer, &catalog->beings.items[being.id]);
    }
    for (tn_shape shape = {1}; shape.id < catalog->shapes.count; shape.id++) put_shape(&writer, shape);
    for (tn_concept role = {0}; role.id < catalog->concepts.count; role.id++) put_role(&writer, role);
    tn_json_end_array(tn_json_last_line(writer.json));
    tn_put(out, "\n");
}
