// The JSON Schema for a game's content: the syntax, from editor/content.schema.json, and then the game's own names
// and shapes. Names of beings are only offered, since abstract ones, and a mod's, are not in Knowledge.
#include "documents.h"
#include "spelling.h"

#include "knowledge/value.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

typedef struct schema_writer {
    tn_buffer *out;
    const tn_knowledge *knowledge;
    const tn_catalog *catalog;
} schema_writer;

static const char *text_of(const schema_writer *writer, tn_text text) {
    return tn_catalog_text(writer->catalog, text);
}

// Shapes and concepts share a namespace, and the dot keeps both apart from the syntax's definitions.
static void put_key(const schema_writer *writer, tn_text name) {
    tn_put(writer->out, ",\n    \"game.");
    tn_put_ascii_name(writer->out, text_of(writer, name));
    tn_put(writer->out, "\": ");
}

static void put_reference(const schema_writer *writer, tn_text name) {
    tn_put(writer->out, "{\"$ref\": \"#/definitions/game.");
    tn_put_ascii_name(writer->out, text_of(writer, name));
    tn_put(writer->out, "\"}");
}

// ---- Fields ----

static void put_bound(const schema_writer *writer, const tn_field_record *field, const char *keyword, tn_bound bound) {
    if (field->type == TN_INTEGER) {
        tn_put_format(writer->out, ", \"%s\": %" PRId64, keyword, bound.integer);
    } else if (isfinite((float)bound.number)) {
        tn_put_format(writer->out, ", \"%s\": ", keyword);
        tn_put_number(writer->out, (float)bound.number);
    }
}

static void put_bounds(const schema_writer *writer, const tn_field_record *field) {
    if (field->flags & TN_FIELD_HAS_MIN) put_bound(writer, field, "minimum", field->min);
    if (field->flags & TN_FIELD_HAS_MAX) put_bound(writer, field, "maximum", field->max);
}

static void put_words(const schema_writer *writer, const tn_field_record *field) {
    tn_put(writer->out, "\"enum\": [");
    for (uint32_t i = 0; i < field->words.count; i++) {
        const char *word = tn_word_in(writer->catalog, field, (int32_t)i);
        if (i) tn_put(writer->out, ", ");
        tn_put_json_string(writer->out, word);
        // An editor's YAML guesses a type for these, where the bake does not.
        bool is_count = !word[strspn(word, "0123456789")] && (word[0] != '0' || !word[1]);
        if (is_count || strcmp(word, "true") == 0 || strcmp(word, "false") == 0 || strcmp(word, "null") == 0) {
            tn_put_format(writer->out, ", %s", word);
        }
    }
    tn_put(writer->out, "]");
}

static void put_field(const schema_writer *writer, const tn_field_record *field, bool takes_operators);

static void put_properties(const schema_writer *writer, const tn_shape_record *shape) {
    tn_put(writer->out, "\"additionalProperties\": ");
    tn_put(writer->out, shape->flags & TN_SHAPE_INFERRED ? "true" : "false");
    tn_put(writer->out, ", \"properties\": {");
    for (uint32_t i = 0; i < shape->fields.count; i++) {
        const tn_field_record *field = &writer->catalog->fields.items[shape->fields.first + i];
        tn_put(writer->out, i ? ",\n      " : "\n      ");
        tn_put_json_string(writer->out, text_of(writer, field->name));
        tn_put(writer->out, ": ");
        put_field(writer, field, shape->kind != TN_ITEM);
    }
    tn_put(writer->out, "}");
}

// A number and a vector may be written as an operator instead.
static void put_arithmetic(const schema_writer *writer, const char *type, const char *operand, bool takes_operators) {
    tn_put_format(writer->out, "\"type\": [\"%s\"%s]", type, takes_operators ? ", \"object\"" : "");
    if (!takes_operators) return;
    tn_put_format(writer->out, ", \"properties\": {\"$add\": {\"type\": %s}, \"$scale\": {\"type\": %s}}", operand,
                  operand);
    tn_put(writer->out, ", \"additionalProperties\": false");
}

static void put_list(const schema_writer *writer, const tn_field_record *field, bool takes_operators) {
    tn_buffer *out = writer->out;
    const tn_field_record *item = &writer->catalog->fields.items[field->item];
    tn_put_format(out, "\"type\": [\"array\", \"null\"%s], \"items\": ", takes_operators ? ", \"object\"" : "");
    put_field(writer, item, false);
    if (field->type == TN_BOUNDED) tn_put_format(out, ", \"maxItems\": %u", field->capacity);
    if (!takes_operators) return;
    tn_put(out, ", \"additionalProperties\": false, \"properties\": {\"$remove\": {\"type\": \"array\"}");
    tn_put(out, ", \"$append\": {\"type\": \"array\", \"items\": ");
    put_field(writer, item, false);
    tn_put(out, "}}");
}

static void put_type(const schema_writer *writer, const tn_field_record *field, bool takes_operators) {
    tn_buffer *out = writer->out;
    bool is_whole = field->type == TN_INTEGER && !(field->flags & TN_FIELD_INFERRED);
    switch ((tn_field_type)field->type) {
    case TN_NUMBER:
    case TN_INTEGER:
        put_arithmetic(writer, is_whole ? "integer" : "number", "\"number\"", takes_operators);
        put_bounds(writer, field);
        break;
    case TN_VECTOR:
        put_arithmetic(writer, "array", "[\"number\", \"array\"]", takes_operators);
        tn_put_format(out, ", \"minItems\": %u, \"maxItems\": %u, \"items\": {\"type\": \"number\"",
                      tn_axis_count(field), tn_axis_count(field));
        put_bounds(writer, field);
        tn_put(out, "}");
        break;
    case TN_FLAG: tn_put(out, "\"allOf\": [{\"$ref\": \"#/definitions/flag\"}]"); break;
    case TN_WORD: put_words(writer, field); break;
    case TN_REF:
        tn_put(out, "\"allOf\": [");
        if (field->role.id) put_reference(writer, writer->catalog->concepts.items[field->role.id].name);
        tn_put(out, field->role.id ? "]" : "{\"$ref\": \"#/definitions/being_name\"}]");
        break;
    case TN_LIST:
    case TN_BOUNDED: put_list(writer, field, takes_operators); break;
    case TN_RECORD:
        tn_put(out, "\"type\": [\"object\", \"null\"], ");
        put_properties(writer, &writer->catalog->shapes.items[field->record.id]);
        break;
    default: tn_put(out, "\"allOf\": [{\"$ref\": \"#/definitions/text\"}]");
    }
}

static void put_description(const schema_writer *writer, tn_text doc) {
    if (!doc.id) return;
    tn_put(writer->out, "\"description\": ");
    tn_put_json_string(writer->out, text_of(writer, doc));
    tn_put(writer->out, ", ");
}

static void put_field(const schema_writer *writer, const tn_field_record *field, bool takes_operators) {
    tn_put(writer->out, "{");
    put_description(writer, field->doc);
    put_type(writer, field, takes_operators);
    tn_put(writer->out, "}");
}

// ---- Shapes and names ----

static bool is_carried(const tn_shape_record *shape, tn_shape_kind last_kind) {
    return tn_is_users_shape(shape) && shape->kind <= (uint32_t)last_kind;
}

// What a being or a placement holds beside its `$` keys. Where aspects are inferred, any name may be one.
static void put_carrier(const schema_writer *writer, const char *name, tn_shape_kind last_kind) {
    const tn_catalog *catalog = writer->catalog;
    tn_put_format(writer->out, ",\n    \"%s\": {\"type\": [\"object\", \"string\", \"null\"], \"properties\": {", name);
    bool infers = false;
    const char *separator = "\n      ";
    for (uint32_t id = 1; id < catalog->shapes.count; id++) {
        const tn_shape_record *shape = &catalog->shapes.items[id];
        if (!is_carried(shape, last_kind)) continue;
        infers |= (shape->flags & TN_SHAPE_INFERRED) != 0;
        tn_put(writer->out, separator);
        tn_put_json_string(writer->out, text_of(writer, shape->name));
        tn_put(writer->out, ": ");
        put_reference(writer, shape->name);
        separator = ",\n      ";
    }
    tn_put_format(writer->out, "},\n      \"patternProperties\": {\"^\\\\$\": true}, \"additionalProperties\": %s}",
                  infers ? "true" : "false");
}

static void put_shapes(const schema_writer *writer) {
    for (uint32_t id = 1; id < writer->catalog->shapes.count; id++) {
        const tn_shape_record *shape = &writer->catalog->shapes.items[id];
        if (!is_carried(shape, TN_COMPONENT)) continue;
        put_key(writer, shape->name);
        tn_put(writer->out, "{");
        put_description(writer, shape->doc);
        tn_put(writer->out, "\"type\": [\"object\", \"string\", \"null\"], \"pattern\": \"^\\\\$remove$\", ");
        put_properties(writer, shape);
        tn_put(writer->out, "}");
    }
    put_carrier(writer, "aspects", TN_ASPECT);
    put_carrier(writer, "aspects_and_components", TN_COMPONENT);
}

// Each list of names is opened, given its names, and closed with "]}".
static void open_names(const schema_writer *writer, int *count) {
    tn_put(writer->out, "{\"allOf\": [{\"$ref\": \"#/definitions/text\"}], \"examples\": [");
    *count = 0;
}

static void put_name(const schema_writer *writer, tn_text name, int *count) {
    if ((*count)++) tn_put(writer->out, ", ");
    tn_put_json_string(writer->out, text_of(writer, name));
}

static void put_claimants(const schema_writer *writer, tn_concept role) {
    int count;
    open_names(writer, &count);
    for (tn_being being = {1}; being.id < writer->catalog->beings.count; being.id++) {
        if (!tn_is_users_being(writer->catalog, being.id)) continue;
        if (role.id && !tn_claims(writer->knowledge, being, role)) continue;
        put_name(writer, writer->catalog->beings.items[being.id].name, &count);
    }
    tn_put(writer->out, "]}");
}

static void put_names(const schema_writer *writer) {
    const tn_catalog *catalog = writer->catalog;
    tn_put(writer->out, "\"being_name\": ");
    put_claimants(writer, (tn_concept){0});
    for (tn_concept role = {1}; role.id < catalog->concepts.count; role.id++) {
        put_key(writer, catalog->concepts.items[role.id].name);
        put_claimants(writer, role);
    }

    int count;
    tn_put(writer->out, ",\n    \"concept_name\": ");
    open_names(writer, &count);
    for (uint32_t id = 1; id < catalog->concepts.count; id++)
        put_name(writer, catalog->concepts.items[id].name, &count);
    tn_put(writer->out, "]},\n    \"carried_name\": ");
    open_names(writer, &count);
    for (uint32_t id = 1; id < catalog->shapes.count; id++) {
        const tn_shape_record *shape = &catalog->shapes.items[id];
        if (is_carried(shape, TN_COMPONENT)) put_name(writer, shape->name, &count);
    }
    tn_put(writer->out, "]}");
}

void tn_put_schema(tn_buffer *out, const tn_knowledge *knowledge) {
    static const char gap[] = "\"the game's own\": {}";
    const char *syntax = tn_editor_text("content.schema.json");
    const char *at = strstr(syntax, gap);
    tn_put_bytes(out, syntax, (size_t)(at - syntax));
    schema_writer writer = {out, knowledge, &knowledge->catalog};
    put_names(&writer);
    put_shapes(&writer);
    tn_put(out, at + strlen(gap));
}
