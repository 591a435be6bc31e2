// Saved fields as facts. An item of a list, an entry of a map and a field of a record is each a place of its own.
#include "facts.h"

#include "history/image.h"

#include <inttypes.h>
#include <string.h>

uint32_t tn_read_quoted(tn_fact_reader *reader) {
    const tn_saved_string *string = tn_load_string(&reader->values);
    uint32_t *quoted = &reader->quoted[string - reader->values.strings];
    if (*quoted) return *quoted;
    tn_put_json_string(&reader->facts->spelling, string->text);
    return *quoted = tn_built_text(reader->facts);
}

static uint32_t read_floats(tn_fact_reader *reader, uint32_t count) {
    tn_buffer *out = &reader->facts->spelling;
    for (uint32_t i = 0; i < count; i++) {
        if (count > 1) tn_put(out, i ? ", " : "[");
        tn_put(out, tn_format_number(tn_decode_float(&reader->in)).text);
    }
    if (count > 1) tn_put(out, "]");
    return tn_built_text(reader->facts);
}

static uint32_t read_double(tn_fact_reader *reader) {
    uint64_t bits = tn_decode_bits(&reader->in, sizeof bits);
    double number;
    memcpy(&number, &bits, sizeof number);
    return tn_fact_text(reader->facts, "%s", tn_format_double(number).text);
}

static uint32_t read_handle(tn_fact_reader *reader) {
    uint64_t bits = tn_decode(&reader->in);
    return bits ? tn_fact_text(reader->facts, "#%" PRIu64, bits) : tn_fact_text(reader->facts, "none");
}

static uint32_t read_chars(tn_fact_reader *reader) {
    uint32_t text = tn_read_quoted(reader);
    (void)tn_decode(&reader->in); // whether they fill their array
    return text;
}

static uint32_t read_asset(tn_fact_reader *reader) {
    const char *path = tn_load_string(&reader->values)->text;
    const char *package = tn_load_string(&reader->values)->text;
    return *path ? tn_fact_text(reader->facts, "%.250s of %.100s", path, package) : tn_fact_text(reader->facts, "none");
}

// 0, with nothing read, for a type that has parts.
static uint32_t read_single(tn_fact_reader *reader, const tn_saved_field *field) {
    switch ((tn_field_type)field->type) {
    case TN_NUMBER:
    case TN_VECTOR: return read_floats(reader, field->axes);
    case TN_PRECISE: return read_double(reader);
    case TN_INTEGER: return tn_fact_text(reader->facts, "%" PRId64, tn_decode_signed(&reader->in));
    case TN_UNSIGNED: return tn_fact_text(reader->facts, "%" PRIu64, tn_decode(&reader->in));
    case TN_CHARS: return read_chars(reader);
    case TN_FLAG: return tn_fact_text(reader->facts, "%s", tn_decode(&reader->in) ? "true" : "false");
    case TN_TEXT:
    case TN_WORD:
    case TN_REF: return tn_read_quoted(reader);
    case TN_ENTITY:
    case TN_LINK: return read_handle(reader);
    case TN_ASSET: return read_asset(reader);
    case TN_LIST:
    case TN_BOUNDED:
    case TN_FIXED_ARRAY:
    case TN_RECORD:
    case TN_MAP: break;
    }
    return 0;
}

static void read_field(tn_fact_reader *reader, tn_fact_id whole, uint32_t key, const tn_saved_field *field);

static void read_entries(tn_fact_reader *reader, tn_fact_id map, const tn_saved_field *entry) {
    tn_facts *facts = reader->facts;
    for (uint32_t left = tn_decode_count(&reader->in); left && !reader->in.damaged; left--) {
        (void)tn_decode(&reader->in);
        const char *key = tn_interned(&facts->texts, read_single(reader, &entry->parts[0]));
        read_field(reader, map, tn_fact_text(facts, "[%.300s]", key), &entry->parts[1]);
    }
}

static void read_field(tn_fact_reader *reader, tn_fact_id whole, uint32_t key, const tn_saved_field *field) {
    tn_fact_id fact = tn_add_fact(reader->facts, whole, key, read_single(reader, field));
    if (tn_type_has(field->type, TN_HAS_KEYS)) {
        read_entries(reader, fact, field->parts);
    } else if (tn_type_has(field->type, TN_HAS_ITEMS)) {
        for (uint32_t i = 0, count = tn_decode_count(&reader->in); i < count && !reader->in.damaged; i++)
            read_field(reader, fact, tn_fact_text(reader->facts, "[%" PRIu32 "]", i + 1), field->parts);
    } else if (tn_type_has(field->type, TN_HAS_FIELDS)) {
        (void)tn_decode(&reader->in);
        tn_read_field_facts(reader, fact, field, false);
    }
}

// Whether a value is as designed is no part of the state, so the marks themselves are not compared.
static void read_changed_parts(tn_fact_reader *reader, tn_fact_id fact, const tn_saved_field *field) {
    if (!tn_type_has(field->type, TN_HAS_KEYS)) {
        reader->in.damaged |= !tn_type_has(field->type, TN_HAS_FIELDS);
        tn_read_field_facts(reader, fact, field, true);
        return;
    }
    read_entries(reader, fact, field->parts);
    read_entries(reader, fact, field->parts);
    tn_facts *facts = reader->facts;
    tn_fact_id dropped = tn_add_fact(facts, fact, tn_fact_text(facts, "(dropped)"), 0);
    read_entries(reader, dropped, field->parts);
    if (dropped) facts->facts.items[dropped].values[facts->side] = 0;
}

void tn_read_field_facts(tn_fact_reader *reader, tn_fact_id whole, const tn_saved_field *shape, bool has_marks) {
    for (uint32_t i = 0; i < shape->part_count && !reader->in.damaged; i++) {
        const tn_saved_field *field = &shape->parts[i];
        uint32_t key = tn_fact_text(reader->facts, "%.300s", field->name);
        if (has_marks && tn_decode_below(&reader->in, TN_CHANGED_IN_PART + 1) == TN_CHANGED_IN_PART) {
            read_changed_parts(reader, tn_add_fact(reader->facts, whole, key, 0), field);
        } else {
            read_field(reader, whole, key, field);
        }
    }
}
