// The JSON Schema for a game's content: the syntax, from editor/content.schema.json, and then the game's own names
// and shapes. Names of beings are only offered, since abstract ones, and a mod's, are not in Knowledge.
#include "documents.h"
#include "spelling.h"

#include "base/json.h"
#include "knowledge/entries.h"
#include "knowledge/value_parse.h"

#include <ctype.h>
#include <string.h>

typedef struct schema_writer {
    tn_json *json;
    const tn_knowledge *knowledge;
    const tn_catalog *catalog;
} schema_writer;

static const char *text_of(const schema_writer *writer, tn_text text) {
    return tn_catalog_text(writer->catalog, text);
}

// The lines of a definition, and of what it lists, start this far in.
enum { DEFINITION_INDENT = 4, MEMBER_INDENT = 6 };

// Shapes and concepts share a namespace, and the dot keeps both apart from the syntax's definitions.
static tn_buffer definition_name(const schema_writer *writer, const char *before, tn_text name) {
    tn_buffer text = {.allocator = writer->json->out->allocator};
    tn_put_format(&text, "%sgame.", before);
    tn_put_ascii_name(&text, text_of(writer, name));
    return text;
}

static void begin_definition(const schema_writer *writer, const char *name) {
    if (writer->json->has_items) tn_json_break(writer->json, DEFINITION_INDENT);
    tn_json_begin_object(writer->json, name);
}

static void begin_game_definition(const schema_writer *writer, tn_text name) {
    tn_buffer key = definition_name(writer, "", name);
    begin_definition(writer, tn_buffer_text(&key));
    if (tn_buffer_finish(&key)) writer->json->out->status = TN_OUT_OF_MEMORY;
}

static void put_reference(const schema_writer *writer, const char *key, tn_text name) {
    tn_buffer address = definition_name(writer, "#/definitions/", name);
    tn_json_begin_object(writer->json, key);
    tn_json_built_string(writer->json, "$ref", &address);
    tn_json_end_object(writer->json);
}

// Says that a value is as one of the syntax's definitions has it.
static void put_all_of(tn_json *json, const char *address) {
    tn_json_begin_array(json, "allOf");
    tn_json_begin_object(json, NULL);
    tn_json_string(json, "$ref", address);
    tn_json_end_object(json);
    tn_json_end_array(json);
}

// Those that are NULL are left out.
static void put_types(tn_json *json, const char *first, const char *second, const char *third) {
    tn_json_begin_array(json, "type");
    tn_json_string(json, NULL, first);
    if (second) tn_json_string(json, NULL, second);
    if (third) tn_json_string(json, NULL, third);
    tn_json_end_array(json);
}

// ---- Fields ----

static void put_bound(tn_json *json, const tn_field_record *field, const char *keyword, tn_bound bound) {
    tn_number_text number = tn_format_bound(field, bound);
    // A pack may hold a bound that is not finite, which JSON cannot say.
    if (isdigit((unsigned char)number.text[number.text[0] == '-'])) tn_put(tn_json_value(json, keyword), number.text);
}

static void put_bounds(tn_json *json, const tn_field_record *field) {
    if (field->flags & TN_FIELD_HAS_MIN) put_bound(json, field, "minimum", field->min);
    if (field->flags & TN_FIELD_HAS_MAX) put_bound(json, field, "maximum", field->max);
}

static void put_words(const schema_writer *writer, const tn_field_record *field) {
    if (field->word_values) tn_put(tn_json_value(writer->json, "if"), "{\"type\": \"integer\"}");
    if (field->word_values) tn_json_begin_object(writer->json, "else");
    tn_json_begin_array(writer->json, "enum");
    for (uint32_t i = 0; i < field->words.count; i++) {
        const char *word = tn_word_in(writer->catalog, field, (int32_t)i);
        tn_json_string(writer->json, NULL, word);
        // An editor's YAML guesses a type for these, where the bake does not.
        bool is_count = !word[strspn(word, "0123456789")] && (word[0] != '0' || !word[1]);
        if (is_count || strcmp(word, "true") == 0 || strcmp(word, "false") == 0 || strcmp(word, "null") == 0) {
            tn_put(tn_json_value(writer->json, NULL), word);
        }
    }
    tn_json_end_array(writer->json);
    if (field->word_values) tn_json_end_object(writer->json);
}

static void put_field(const schema_writer *writer, const char *key, const tn_field_record *field, bool takes_operators);

static void put_properties(const schema_writer *writer, const tn_shape_record *shape, bool takes_operators) {
    tn_json_bool(writer->json, "additionalProperties", shape->flags & TN_SHAPE_INFERRED);
    tn_json_begin_object(writer->json, "properties");
    for (uint32_t i = 0; i < shape->fields.count; i++) {
        const tn_field_record *field = &writer->catalog->fields.items[shape->fields.first + i];
        tn_json_break(writer->json, MEMBER_INDENT);
        put_field(writer, text_of(writer, field->name), field, takes_operators);
    }
    tn_json_end_object(writer->json);
}

static void put_operator(tn_json *json, const char *name, bool takes_vector) {
    tn_json_begin_object(json, name);
    if (takes_vector) {
        put_types(json, "number", "array", "string");
    } else {
        tn_json_string(json, "type", "number");
    }
    tn_json_end_object(json);
}

// A number and a vector may be written as an operator instead.
static void put_arithmetic(tn_json *json, const char *type, uint32_t axes, bool takes_operators) {
    bool is_vector = axes > 0;
    put_types(json, type, takes_operators ? "object" : NULL, axes > 2 ? "string" : NULL);
    if (axes > 2) tn_json_string(json, "pattern", "^#([0-9A-Fa-f]{3,4}|[0-9A-Fa-f]{6}|[0-9A-Fa-f]{8})$");
    if (!takes_operators) return;
    tn_json_begin_object(json, "properties");
    put_operator(json, "$add", is_vector);
    put_operator(json, "$scale", false);
    tn_json_end_object(json);
    tn_json_bool(json, "additionalProperties", false);
}

static void put_vector(tn_json *json, const tn_field_record *field, bool takes_operators) {
    put_arithmetic(json, "array", tn_axis_count(field), takes_operators);
    tn_json_integer(json, "minItems", tn_axis_count(field));
    tn_json_integer(json, "maxItems", tn_axis_count(field));
    tn_json_begin_object(json, "items");
    tn_json_string(json, "type", "number");
    put_bounds(json, field);
    tn_json_end_object(json);
}

static void put_role(const schema_writer *writer, tn_concept role) {
    if (!role.id) {
        put_all_of(writer->json, "#/definitions/being_name");
        return;
    }
    tn_json_begin_array(writer->json, "allOf");
    put_reference(writer, NULL, writer->catalog->concepts.items[role.id].name);
    tn_json_end_array(writer->json);
}

static void put_list(const schema_writer *writer, const tn_field_record *field, bool takes_operators) {
    tn_json *json = writer->json;
    const tn_field_record *item = &writer->catalog->fields.items[field->item];
    put_types(json, "array", "null", takes_operators ? "object" : NULL);
    put_field(writer, "items", item, false);
    if (tn_type_of(field)->place_items) tn_json_integer(json, "maxItems", field->capacity);
    if (!takes_operators) return;
    tn_json_bool(json, "additionalProperties", false);
    tn_json_begin_object(json, "properties");
    tn_json_begin_object(json, "$remove");
    tn_json_string(json, "type", "array");
    tn_json_end_object(json);
    tn_json_begin_object(json, "$append");
    tn_json_string(json, "type", "array");
    put_field(writer, "items", item, false);
    tn_json_end_object(json);
    tn_json_end_object(json);
}

static void put_map(const schema_writer *writer, const tn_field_record *field, bool takes_operators) {
    tn_json *json = writer->json;
    tn_entry_fields entry = tn_entry_fields_of(writer->catalog, field);
    put_types(json, "object", "null", NULL);
    tn_json_begin_object(json, "properties");
    tn_json_begin_object(json, "$replace");
    put_all_of(json, "#/definitions/flag");
    tn_json_end_object(json);
    tn_json_end_object(json);
    tn_json_begin_object(json, "propertyNames");
    if (tn_field_has(entry.key, TN_IS_WHOLE)) {
        tn_json_string(json, "pattern", "^(\\$replace$|[-+]?[0-9])");
    } else {
        tn_put(tn_json_value(json, "if"), "{\"const\": \"$replace\"}");
        put_field(writer, "else", entry.key, false);
    }
    tn_json_end_object(json);
    put_field(writer, "additionalProperties", entry.value, takes_operators);
}

static void put_type(const schema_writer *writer, const tn_field_record *field, bool takes_operators) {
    tn_json *json = writer->json;
    bool is_whole = tn_field_has(field, TN_IS_WHOLE) && !(field->flags & TN_FIELD_INFERRED);
    switch ((tn_field_type)field->type) {
    case TN_NUMBER:
    case TN_PRECISE:
    case TN_INTEGER:
    case TN_UNSIGNED:
        put_arithmetic(json, is_whole ? "integer" : "number", 0, takes_operators);
        put_bounds(json, field);
        break;
    case TN_VECTOR: put_vector(json, field, takes_operators); break;
    case TN_FLAG: put_all_of(json, "#/definitions/flag"); break;
    case TN_WORD: put_words(writer, field); break;
    case TN_REF: put_role(writer, field->role); break;
    case TN_FIXED_ARRAY: put_list(writer, field, false); break;
    case TN_LIST:
    case TN_BOUNDED: put_list(writer, field, takes_operators); break;
    case TN_MAP: put_map(writer, field, takes_operators); break;
    case TN_RECORD:
        put_types(json, "object", "null", NULL);
        put_properties(writer, &writer->catalog->shapes.items[field->record.id], takes_operators);
        break;
    case TN_TEXT:
    case TN_CHARS:
    case TN_LINK:
    case TN_ENTITY:
    case TN_ASSET: put_all_of(json, "#/definitions/text"); break;
    }
}

static void put_description(const schema_writer *writer, tn_text doc) {
    if (doc.id) tn_json_string(writer->json, "description", text_of(writer, doc));
}

static void put_field(const schema_writer *writer, const char *key, const tn_field_record *field,
                      bool takes_operators) {
    tn_json_begin_object(writer->json, key);
    put_description(writer, field->doc);
    if (takes_operators) tn_put(tn_json_value(writer->json, "if"), "{\"const\": \"$remove\"}");
    if (takes_operators) tn_json_begin_object(writer->json, "else");
    put_type(writer, field, takes_operators);
    if (takes_operators) tn_json_end_object(writer->json);
    tn_json_end_object(writer->json);
}

// ---- Shapes and names ----

static bool is_carried(const tn_shape_record *shape, tn_shape_kind last_kind) {
    return tn_is_users_shape(shape) && shape->kind <= (uint32_t)last_kind;
}

// What a being or a placement holds beside its `$` keys. Where aspects are inferred, any name may be one.
static void put_carrier(const schema_writer *writer, const char *name, tn_shape_kind last_kind) {
    const tn_catalog *catalog = writer->catalog;
    tn_json *json = writer->json;
    begin_definition(writer, name);
    put_types(json, "object", "string", "null");
    tn_json_begin_object(json, "properties");
    bool infers = false;
    for (uint32_t id = 1; id < catalog->shapes.count; id++) {
        const tn_shape_record *shape = &catalog->shapes.items[id];
        if (!is_carried(shape, last_kind)) continue;
        infers |= (shape->flags & TN_SHAPE_INFERRED) != 0;
        tn_json_break(json, MEMBER_INDENT);
        put_reference(writer, text_of(writer, shape->name), shape->name);
    }
    tn_json_end_object(json);
    tn_json_break(json, MEMBER_INDENT);
    tn_json_begin_object(json, "patternProperties");
    tn_json_bool(json, "^\\$", true);
    tn_json_end_object(json);
    tn_json_bool(json, "additionalProperties", infers);
    tn_json_end_object(json);
}

static void put_shapes(const schema_writer *writer) {
    for (uint32_t id = 1; id < writer->catalog->shapes.count; id++) {
        const tn_shape_record *shape = &writer->catalog->shapes.items[id];
        if (!is_carried(shape, TN_COMPONENT)) continue;
        begin_game_definition(writer, shape->name);
        put_description(writer, shape->doc);
        put_types(writer->json, "object", "string", "null");
        tn_json_string(writer->json, "pattern", "^\\$remove$");
        put_properties(writer, shape, true);
        tn_json_end_object(writer->json);
    }
    put_carrier(writer, "aspects", TN_ASPECT);
    put_carrier(writer, "aspects_and_components", TN_COMPONENT);
}

// Makes the open definition a text, for which the names that follow are offered.
static void begin_names(tn_json *json) {
    put_all_of(json, "#/definitions/text");
    tn_json_begin_array(json, "examples");
}

static void put_name(const schema_writer *writer, tn_text name) {
    tn_json_string(writer->json, NULL, text_of(writer, name));
}

// It ends the definition too.
static void end_names(tn_json *json) {
    tn_json_end_array(json);
    tn_json_end_object(json);
}

static void put_claimants(const schema_writer *writer, tn_concept role) {
    begin_names(writer->json);
    for (tn_being being = {1}; being.id < writer->catalog->beings.count; being.id++) {
        if (!tn_is_users_being(writer->catalog, being.id)) continue;
        if (role.id && !tn_claims(writer->knowledge, being, role)) continue;
        put_name(writer, writer->catalog->beings.items[being.id].name);
    }
    end_names(writer->json);
}

static void put_names(const schema_writer *writer) {
    const tn_catalog *catalog = writer->catalog;
    begin_definition(writer, "being_name");
    put_claimants(writer, (tn_concept){0});
    for (tn_concept role = {1}; role.id < catalog->concepts.count; role.id++) {
        begin_game_definition(writer, catalog->concepts.items[role.id].name);
        put_claimants(writer, role);
    }

    begin_definition(writer, "concept_name");
    begin_names(writer->json);
    for (uint32_t id = 1; id < catalog->concepts.count; id++) put_name(writer, catalog->concepts.items[id].name);
    end_names(writer->json);

    begin_definition(writer, "carried_name");
    begin_names(writer->json);
    for (uint32_t id = 1; id < catalog->shapes.count; id++) {
        const tn_shape_record *shape = &catalog->shapes.items[id];
        if (is_carried(shape, TN_COMPONENT)) put_name(writer, shape->name);
    }
    end_names(writer->json);
}

void tn_put_schema(tn_buffer *out, const tn_knowledge *knowledge) {
    static const char gap[] = "\"the game's own\": {}";
    const char *syntax = tn_editor_text("content.schema.json");
    const char *at = strstr(syntax, gap);
    tn_put_bytes(out, syntax, (size_t)(at - syntax));
    schema_writer writer = {&(tn_json){.out = out}, knowledge, &knowledge->catalog};
    put_names(&writer);
    put_shapes(&writer);
    tn_put(out, at + strlen(gap));
}
