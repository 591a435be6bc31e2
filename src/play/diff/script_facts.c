// The scripts' part of a save as facts: each file's `state` by its keys, and the rest as one hash.
// script/persist/saving.h and encoding.h give the form.
#include "facts.h"

#include "base/hash.h"
#include "script/persist/tags.h"

#include <inttypes.h>
#include <string.h>

typedef struct lua_reader {
    tn_facts *facts;
    tn_decoder *in;
    tn_indexes tables; // the place where each was first met; 0 for one that is outside every `state`
    uint32_t filled;   // how many of them have been read
    uint64_t rest;     // the hash of what has no place
} lua_reader;

typedef struct lua_value {
    uint64_t tag;
    uint32_t text;  // 0 for a table that is new
    uint32_t table; // the number of one that is new
    bool is_name;   // a string that can follow a dot
} lua_value;

static bool is_identifier(tn_decoder text) {
    for (const uint8_t *at = text.at; at != text.end; at++) {
        bool is_letter = *at == '_' || (uint8_t)((*at | 0x20) - 'a') < 26;
        if (!is_letter && (at == text.at || (uint8_t)(*at - '0') > 9)) return false;
    }
    return text.at != text.end;
}

// Lua's strings hold any bytes, so those that are no text are written as Lua escapes them.
static uint32_t spell_string(tn_facts *facts, const char *before, tn_decoder text) {
    tn_put_format(&facts->spelling, "%s\"", before);
    for (const uint8_t *at = text.at; at != text.end; at++) {
        if (*at < ' ' || *at == '"' || *at == '\\')
            tn_put_format(&facts->spelling, "\\%03d", *at);
        else
            tn_put_bytes(&facts->spelling, at, 1);
    }
    tn_put(&facts->spelling, "\"");
    return tn_built_text(facts);
}

static uint32_t spell_float(tn_facts *facts, uint64_t bits) {
    double number;
    memcpy(&number, &bits, sizeof number);
    tn_number_text written = tn_format_double(number);
    return tn_fact_text(facts, "%s%s", written.text, strpbrk(written.text, ".en") ? "" : ".0");
}

static void read_table(lua_reader *reader, lua_value *value) {
    tn_facts *facts = reader->facts;
    uint32_t number = tn_decode_below(reader->in, (uint64_t)reader->tables.count + 2);
    reader->in->damaged |= !number;
    if (reader->in->damaged) return;
    if (number <= reader->tables.count) {
        tn_put(&facts->spelling, "the same as ");
        if (reader->tables.items[number - 1]) tn_put_place(&facts->spelling, facts, reader->tables.items[number - 1]);
        value->text = tn_built_text(facts);
        return;
    }
    uint64_t kind = tn_decode(reader->in);
    if (tn_lua_has_shape(kind)) (void)tn_decode_block(reader->in);
    if (kind == TN_LUA_CLASS_KIND || kind == TN_LUA_FUNCTION_KIND)
        value->text =
            spell_string(facts, kind == TN_LUA_CLASS_KIND ? "class " : "function ", tn_decode_block(reader->in));
    facts->failed |= !tn_array_push(facts->spelling.allocator, &reader->tables, 0);
    reader->in->damaged |= facts->failed;
    value->table = facts->failed ? 0 : number;
}

static lua_value read_value(lua_reader *reader, uint64_t tag) {
    tn_facts *facts = reader->facts;
    lua_value value = {.tag = tag};
    if (tag == TN_LUA_NIL_TAG || tag == TN_LUA_LOST_TAG) {
        value.text = tn_fact_text(facts, "nil");
    } else if (tag == TN_LUA_FALSE_TAG || tag == TN_LUA_TRUE_TAG) {
        value.text = tn_fact_text(facts, "%s", tag == TN_LUA_TRUE_TAG ? "true" : "false");
    } else if (tag == TN_LUA_INTEGER_TAG) {
        value.text = tn_fact_text(facts, "%" PRId64, (int64_t)tn_decode(reader->in));
    } else if (tag == TN_LUA_FLOAT_TAG) {
        value.text = spell_float(facts, tn_decode(reader->in));
    } else if (tag == TN_LUA_STRING_TAG) {
        tn_decoder text = tn_decode_block(reader->in);
        value.is_name = is_identifier(text);
        value.text = spell_string(facts, "", text);
    } else if (tag == TN_LUA_HANDLE_TAG) {
        tn_put_format(&facts->spelling, "#%" PRIu64, tn_decode(reader->in));
        tn_decoder shape = tn_decode_block(reader->in);
        value.text = shape.at == shape.end ? tn_built_text(facts) : spell_string(facts, " ", shape);
    } else if (tag == TN_LUA_TABLE_TAG) {
        read_table(reader, &value);
    } else {
        reader->in->damaged = true;
    }
    return value;
}

static uint64_t hash_text(const tn_facts *facts, uint32_t text) {
    return tn_hash_bytes(tn_interned(&facts->texts, text), tn_interned_length(&facts->texts, text));
}

static void place(lua_reader *reader, tn_fact_id whole, uint32_t key, lua_value value) {
    tn_facts *facts = reader->facts;
    uint32_t text = value.text ? value.text : tn_fact_text(facts, "a table");
    if (!whole) reader->rest = tn_hash_mix(tn_hash_mix(reader->rest, hash_text(facts, key)), hash_text(facts, text));
    tn_fact_id fact = whole ? tn_add_fact(facts, whole, key, text) : 0;
    if (value.table) reader->tables.items[value.table - 1] = fact;
}

static uint32_t spell_key(tn_facts *facts, lua_value key) {
    const char *text = tn_interned(&facts->texts, key.text);
    size_t length = tn_interned_length(&facts->texts, key.text);
    if (key.is_name)
        tn_put_bytes(&facts->spelling, text + 1, length - 2);
    else
        tn_put_format(&facts->spelling, "[%s]", text);
    return tn_built_text(facts);
}

static void read_pairs(lua_reader *reader, tn_fact_id table) {
    tn_facts *facts = reader->facts;
    uint32_t table_keys = 0;
    for (uint64_t tag; (tag = tn_decode(reader->in)) != TN_LUA_NIL_TAG && !reader->in->damaged;) {
        if (tag == TN_LUA_MADE_TAG || tag == TN_LUA_AS_DEFINED_TAG) {
            (void)tn_decode_block(reader->in);
            continue;
        }
        uint32_t key = tn_fact_text(facts, "(metatable)");
        if (tag != TN_LUA_METATABLE_TAG) {
            lua_value read = read_value(reader, tag);
            if (read.table) place(reader, table, tn_fact_text(facts, "(key %" PRIu32 ")", ++table_keys), read);
            key = read.table ? tn_fact_text(facts, "[(key %" PRIu32 ")]", table_keys) : spell_key(facts, read);
        }
        place(reader, table, key, read_value(reader, tn_decode(reader->in)));
    }
}

// The order in which tables were made is not compared: it shows in their keys, wherever it matters.
static lua_value read_next(lua_reader *reader) {
    uint64_t tag = tn_decode(reader->in);
    for (; tag == TN_LUA_ORDER_TAG; tag = tn_decode(reader->in)) {
        while (tn_decode(reader->in)) continue;
    }
    return read_value(reader, tag);
}

static void settle(lua_reader *reader, tn_fact_id whole, uint32_t key, lua_value value) {
    place(reader, whole, key, value);
    while (reader->filled < reader->tables.count && !reader->in->damaged)
        read_pairs(reader, reader->tables.items[reader->filled++]);
}

void tn_read_script_facts(tn_facts *facts, tn_decoder *in) {
    enum { VALUES_BEFORE_THE_FILES = 2 };
    lua_reader reader = {.facts = facts, .in = in};
    (void)read_next(&reader); // the format
    for (int i = 0; i < VALUES_BEFORE_THE_FILES; i++) settle(&reader, 0, 0, read_next(&reader));
    for (lua_value file; (file = read_next(&reader)).tag == TN_LUA_STRING_TAG && !in->damaged;) {
        uint32_t key = tn_fact_text(facts, "the script %.300s", tn_interned(&facts->texts, file.text));
        tn_fact_id script = tn_add_fact(facts, 0, key, 0);
        settle(&reader, script, tn_fact_text(facts, "state"), read_next(&reader));
    }
    while (in->at != in->end && !in->damaged) settle(&reader, 0, 0, read_next(&reader));
    tn_add_bookkeeping(facts, 0, tn_fact_text(facts, "the scripts' sequences"), tn_digest_text(facts, reader.rest));
    tn_array_free(facts->spelling.allocator, &reader.tables);
}
