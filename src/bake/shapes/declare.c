// Reading the declarations of shapes: their fields, in the short form and the long.
#include "declare.h"
#include "bake/common/names.h"
#include "bake/packages/definitions.h"
#include "base/number.h"
#include "base/suggest.h"
#include "knowledge/value_parse.h"
#include "stages.h"
#include "widths.h"

#include <string.h>

typedef struct type_name {
    const char *name; // NULL for none
    uint32_t type, axes, flags;
} type_name;

// The names that say more than a row of the table of field types does.
static const type_name special_names[] = {
    {"vector2", TN_VECTOR, 2, 0},
    {"vector3", TN_VECTOR, 3, 0},
    {"vector4", TN_VECTOR, 4, 0},
    {"gate", TN_TEXT, 0, TN_FIELD_GATE},
};

enum { TYPE_NAME_COUNT = TN_FIELD_TYPE_COUNT + TN_COUNT_OF(special_names) };

// What programmers type for a type that has another name here.
static const char other_names[][2][8] = {
    {"float", "number"}, {"double", "number"}, {"real", "number"},   {"int", "integer"},   {"bool", "flag"},
    {"boolean", "flag"}, {"string", "text"},   {"vec2", "vector2"},  {"vec3", "vector3"},  {"vec4", "vector4"},
    {"array", "list"},   {"dict", "map"},      {"struct", "record"}, {"color", "vector4"}, {"colour", "vector4"},
};

static void declare_fields(tn_baking *bake, tn_shape_plan *shape);

tn_field_plan *tn_add_field_plan(tn_baking *bake, tn_shape_plan *shape, const tn_node *key) {
    const tn_spelling *name = tn_new_name(bake, key, TN_IDENTIFIER, "a field");
    if (!name) return NULL;
    const tn_field_plan *earlier = tn_field_named(bake, shape, name);
    if (earlier) {
        tn_refuse_duplicate(bake, key, earlier->key, "");
        return NULL;
    }
    tn_field_plan *field = tn_scratch(bake, sizeof *field);
    if (!field || !tn_keep(bake, &shape->fields, field)) return NULL;
    *field = (tn_field_plan){.key = key, .name = name, .shape = shape};
    return tn_add_name(bake, shape->space, name, shape->fields.count) ? field : NULL;
}

// ---- Types ----

static type_name type_name_at(uint32_t index) {
    if (index >= TN_FIELD_TYPE_COUNT) return special_names[index - TN_FIELD_TYPE_COUNT];
    return (type_name){.name = tn_type_has(index, TN_IS_DECLARED) ? tn_field_types[index]->name : NULL, .type = index};
}

static bool refuse_type(tn_baking *bake, const tn_node *word) {
    tn_suggestion suggestion = {.typed = tn_node_text(word)};
    for (uint32_t i = 0; i < TYPE_NAME_COUNT; i++) {
        if (type_name_at(i).name) tn_consider(&suggestion, type_name_at(i).name);
    }
    for (uint32_t i = 0; i < bake->declared.count; i++) {
        const tn_shape_plan *shape = bake->declared.items[i];
        if (shape->record.kind == TN_ITEM && !strchr(shape->name->text, '.'))
            tn_consider(&suggestion, shape->name->text);
    }
    for (size_t i = 0; i < TN_COUNT_OF(other_names); i++) {
        if (tn_same_but_case(suggestion.typed, word->spelling->length, other_names[i][0])) {
            suggestion.nearest = other_names[i][1];
        }
    }
    tn_refuse(bake, word, TN_UNKNOWN_NAME, "%s is not a type%s", tn_node_phrase(word).text,
              suggestion.nearest ? tn_suggestion_text(&suggestion)
                                 : "; the types are number, integer, flag, text, vector, entity, link, asset, ref, "
                                   "list of T, map of T, record, a name under `records`, and words such as a | b");
    return false;
}

static bool read_words(tn_baking *bake, tn_field_plan *field, const tn_node *type) {
    const char *text = tn_node_text(type);
    uint32_t space = tn_new_space(bake);
    field->record.type = TN_WORD;
    field->record.words.first = bake->catalog.indexes.count;
    for (size_t at = 0; at <= type->spelling->length;) {
        size_t length = strcspn(text + at, "|");
        const tn_node *word = tn_scalar_part(bake, type, at, length);
        const tn_spelling *name = word ? tn_new_name(bake, word, TN_IDENTIFIER, "a word") : NULL;
        if (!name) return false;
        if (tn_look_up(bake, space, name)) {
            tn_refuse(bake, word, TN_DUPLICATE_NAME, "the word '%s' is listed twice", name->text);
            return false;
        }
        uint32_t id = tn_publish_text(bake, name->text).id;
        if (!tn_add_name(bake, space, name, 1) || !tn_keep(bake, &bake->catalog.indexes, id)) return false;
        field->record.words.count++;
        at += length + 1;
    }
    return true;
}

static tn_field_plan *add_item(tn_baking *bake, tn_field_plan *list) {
    list->item = tn_scratch(bake, sizeof *list->item);
    if (list->item) *list->item = (tn_field_plan){.key = list->key, .name = list->name, .shape = list->shape};
    return list->item;
}

// Makes the field a record that has no name of its own. `body` may be NULL.
static tn_shape_plan *add_record(tn_baking *bake, tn_field_plan *field, const tn_node *body) {
    const char *text = tn_scratch_text(bake, "%s.%s", field->shape->name->text, field->name->text);
    const tn_spelling *name = text ? tn_spell(&bake->document, text, strlen(text)) : NULL;
    if (!name) return NULL;
    field->record.type = TN_RECORD;
    field->item_shape = tn_add_shape_plan(
        bake,
        (tn_shape_plan){
            .key = field->key, .body = body, .name = name, .package = field->shape->package, .record.kind = TN_ITEM});
    return field->item_shape;
}

// Gives a list its item, or a map its entry, and returns the field for what it holds. A key is text until it is told.
static tn_field_plan *add_contents(tn_baking *bake, tn_field_plan *field) {
    tn_field_plan *item = add_item(bake, field);
    if (!item || !tn_field_has(&field->record, TN_HAS_KEYS)) return item;
    tn_shape_plan *entry = add_record(bake, item, NULL);
    const tn_node *key_name = tn_scalar_like(bake, field->key, "key", strlen("key"));
    const tn_node *value_name = tn_scalar_like(bake, field->key, "value", strlen("value"));
    tn_field_plan *key = entry && key_name && value_name ? tn_add_field_plan(bake, entry, key_name) : NULL;
    tn_field_plan *value = key ? tn_add_field_plan(bake, entry, value_name) : NULL;
    if (value) key->record.type = TN_TEXT;
    if (!value) field->item = NULL;
    return value;
}

// What a field holds, through any depth of lists and maps. With `stops_at_map`, the first map on the way.
static tn_field_plan *held_by(tn_field_plan *field, bool stops_at_map) {
    while (field->item) {
        bool is_map = tn_field_has(&field->record, TN_HAS_KEYS);
        if (is_map && stops_at_map) break;
        field = is_map ? tn_value_plan(field) : field->item;
    }
    return field;
}

// Whether it is a list, a map or a record that has not said what it holds.
static bool is_unfinished(const tn_field_plan *field) {
    return tn_field_has(&field->record, TN_HAS_ITEMS | TN_HAS_FIELDS) && !field->item && !field->item_shape;
}

static void give_up_on(tn_field_plan *field) {
    *field = (tn_field_plan){.key = field->key, .name = field->name, .shape = field->shape, .broken = true};
}

static bool read_record_name(tn_baking *bake, tn_field_plan *field, const tn_node *name) {
    tn_shape_plan *shape = tn_shape_named(bake, name->spelling);
    if (!shape || shape->record.kind != TN_ITEM) return refuse_type(bake, name);
    tn_check_spelling(bake, name, shape->name->text);
    field->record.type = TN_RECORD;
    field->item_shape = shape;
    return tn_check_reach(bake, name, field->shape->package, shape->package);
}

// Splits a scalar at its first space. The rest may be empty.
static bool split_word(tn_baking *bake, const tn_node *scalar, const tn_node **word, const tn_node **rest) {
    size_t length = strcspn(tn_node_text(scalar), " \t");
    *word = tn_scalar_part(bake, scalar, 0, length);
    *rest = tn_scalar_part(bake, scalar, length, scalar->spelling->length - length);
    return *word && *rest;
}

static type_name type_named(const tn_spelling *word) {
    for (uint32_t i = 0; i < TYPE_NAME_COUNT; i++) {
        type_name each = type_name_at(i);
        if (each.name && strcmp(word->text, each.name) == 0) return each;
    }
    return (type_name){0};
}

static bool refuse_rest(tn_baking *bake, const tn_field_plan *field, const tn_node *word, const tn_node *rest) {
    const char *remedy = tn_field_has(&field->record, TN_HAS_KEYS) ? "`map of TYPE`" : "`list of TYPE`";
    tn_refuse(bake, rest, TN_SYNTAX, "%s cannot follow the type %s; write %s", tn_node_phrase(rest).text,
              tn_node_text(word), tn_field_has(&field->record, TN_HAS_ITEMS) ? remedy : "a default after `=`");
    return false;
}

// Leaves a plain `list`, `map` or `record` unfinished.
static bool read_type(tn_baking *bake, tn_field_plan *field, const tn_node *type, int depth) {
    const tn_node *word;
    const tn_node *rest;
    if (!split_word(bake, type, &word, &rest)) return false;
    type_name named = type_named(word->spelling);
    bool has_of = tn_type_has(named.type, TN_HAS_ITEMS) && strncmp(tn_node_text(rest), "of ", strlen("of ")) == 0;
    if (!has_of && strchr(tn_node_text(type), '|')) return read_words(bake, field, type);
    if (!named.name)
        return read_record_name(bake, field, word) && (!rest->spelling->length || refuse_rest(bake, field, word, rest));
    field->record.type = named.type;
    field->record.size = named.axes * (uint32_t)sizeof(float);
    field->open = tn_type_has(named.type, TN_HAS_AXES) && !named.axes;
    field->record.flags |= named.flags;
    if (!rest->spelling->length) return true;
    if (tn_type_has(named.type, TN_HAS_ROLE)) {
        field->role = rest;
        return true;
    }
    if (tn_type_has(named.type, TN_HAS_FIELDS)) return read_record_name(bake, field, rest);
    if (!has_of) return refuse_rest(bake, field, word, rest);
    if (depth >= TN_MOST_NESTING) {
        tn_refuse(bake, type, TN_PAST_LIMIT, "lists nest deeper than the limit of %d levels", TN_MOST_NESTING);
        return false;
    }
    tn_field_plan *held = split_word(bake, rest, &word, &rest) ? add_contents(bake, field) : NULL;
    return held && read_type(bake, held, rest, depth + 1);
}

static bool read_short_form(tn_baking *bake, tn_field_plan *field, const tn_node *node) {
    size_t length = strcspn(tn_node_text(node), "=");
    const tn_node *type = tn_scalar_part(bake, node, 0, length);
    if (!type || !read_type(bake, field, type, 0)) return false;
    if (length == node->spelling->length) return true;
    tn_node *given = tn_scalar_part(bake, node, length + 1, node->spelling->length - length - 1);
    if (!given) return false;
    tn_piece written = tn_trim(tn_piece_of(strchr(tn_node_as_written(node), '=') + 1));
    const char *text = written.start;
    length = tn_piece_length(written);
    bool quoted = length >= 2 && (text[0] == '"' || text[0] == '\'') && text[length - 1] == text[0];
    given->spelling = tn_spell_joined(&bake->document, text + quoted, quoted ? length - 2 : length);
    given->flags = quoted ? TN_NODE_QUOTED : TN_NODE_CELL;
    field->written_default = given->spelling ? given : NULL;
    return true;
}

// ---- The long form ----

static bool read_long_form(tn_baking *bake, tn_field_plan *field, const tn_node *map);

static bool is_number(const tn_node *node) {
    return node && node->kind == TN_NODE_SCALAR && strspn(tn_node_text(node), "0123456789+-.");
}

// Under `of`, a map is a record's fields, one of which may be called `type`. It is a long form only where it could not
// be those.
static bool is_long_form(const tn_node *of) {
    const tn_node *type = tn_node_find(of, "type");
    if (!type) return false;
    const char *last_word = strrchr(tn_node_text(type), ' ');
    last_word = last_word ? last_word + 1 : tn_node_text(type);
    const tn_node *precise = tn_node_find(of, "precise");
    bool flag;
    return (strcmp(last_word, "link") == 0 && tn_node_find(of, "when_gone")) || strcmp(last_word, "list") == 0 ||
           strcmp(last_word, "map") == 0 || strcmp(last_word, "record") == 0 ||
           (strncmp(tn_node_text(type), "map of ", strlen("map of ")) == 0 && tn_node_find(of, "key")) ||
           is_number(tn_node_find(of, "min")) || is_number(tn_node_find(of, "max")) ||
           is_number(tn_node_find(of, "capacity")) || tn_gives_width(of) ||
           (precise && tn_piece_as_flag(tn_trimmed(precise), &flag));
}

static bool read_contents(tn_baking *bake, tn_field_plan *field, const tn_node *of) {
    tn_field_plan *holder = held_by(field, false);
    if (!is_unfinished(holder)) {
        tn_refuse(bake, of, TN_WRONG_TYPE, "`of` goes with `type: list`, `type: map` or `type: record`");
        return false;
    }
    bool is_record = tn_field_has(&holder->record, TN_HAS_FIELDS);
    tn_field_plan *held = is_record ? holder : add_contents(bake, holder);
    if (!held || (of->kind != TN_NODE_MAP && !tn_expect_scalar(bake, of, "of"))) return false;
    if (of->kind != TN_NODE_MAP) return is_record ? read_record_name(bake, held, of) : read_type(bake, held, of, 0);
    if (is_record || !is_long_form(of)) {
        if (add_record(bake, held, of)) declare_fields(bake, held->item_shape);
        return held->item_shape;
    }
    if (!read_long_form(bake, held, of)) return false;
    if (!held->written_default && !held->was) return true;
    tn_refuse(bake, of, TN_UNKNOWN_KEY, "a default or `was` belongs to the field '%s', and not to what it holds",
              field->name->text);
    return false;
}

static bool read_key(tn_baking *bake, tn_field_plan *field, const tn_node *type) {
    const tn_field_plan *map = held_by(field, true);
    if (!tn_field_has(&map->record, TN_HAS_KEYS)) {
        tn_refuse(bake, type, TN_WRONG_TYPE, "only a map can have a key");
        return false;
    }
    if (!map->item) return true; // it will be reported as unfinished
    tn_field_plan *key = tn_key_plan(map);
    bool is_read = tn_expect_scalar(bake, type, "key") && read_type(bake, key, type, 0);
    if (is_read && tn_type_of(&key->record)->order && !(key->record.flags & TN_FIELD_GATE)) return true;
    if (is_read) {
        tn_refuse(bake, type, TN_WRONG_TYPE, "a key is text, an integer, a ref or words such as a | b, not %s",
                  tn_node_phrase(type).text);
    }
    give_up_on(held_by(key, false));
    give_up_on(key);
    return false;
}

static bool read_precision(tn_baking *bake, tn_field_plan *field, const tn_node *precise) {
    tn_field_record *record = &held_by(field, false)->record;
    if (!tn_read_flag(bake, precise, "precise")) return true;
    if (record->type != TN_NUMBER) {
        tn_refuse(bake, precise, TN_WRONG_TYPE, "only a number can be precise");
        return false;
    }
    record->type = TN_PRECISE;
    return true;
}

static void read_bound(tn_baking *bake, tn_field_plan *field, const tn_node *node, uint32_t flag) {
    const char *what = flag == TN_FIELD_HAS_MIN ? "min" : "max";
    tn_field_record *record = &held_by(field, false)->record;
    if (!node || !tn_expect_scalar(bake, node, what)) return;
    if (!tn_field_has(record, TN_HAS_BOUNDS)) {
        tn_refuse(bake, node, TN_WRONG_TYPE, "only a number, an integer or a vector can have a %s", what);
        return;
    }
    tn_bound *bound = flag == TN_FIELD_HAS_MIN ? &record->min : &record->max;
    const tn_spelling *typed = node->spelling;
    tn_parsed parsed = tn_parse_bound((tn_site){&bake->catalog, {0}, record}, typed->text, typed->length, bound);
    if (parsed == TN_PARSED) {
        record->flags |= flag;
    } else if (parsed == TN_TOO_LARGE) {
        tn_refuse(bake, node, TN_OUT_OF_RANGE, "%s is too large for this field's %s", tn_node_phrase(node).text, what);
    } else {
        tn_refuse(bake, node, TN_WRONG_TYPE, "%s takes %s, not %s", what,
                  tn_field_has(record, TN_IS_WHOLE) ? "a whole number" : "a number", tn_node_phrase(node).text);
    }
}

static bool read_bounds(tn_baking *bake, tn_field_plan *field, const tn_node *min, const tn_node *max) {
    read_bound(bake, field, min, TN_FIELD_HAS_MIN);
    read_bound(bake, field, max, TN_FIELD_HAS_MAX);
    const tn_field_record *record = &held_by(field, false)->record;
    if (!min || !max || !(record->flags & TN_FIELD_HAS_MIN) || !(record->flags & TN_FIELD_HAS_MAX)) return true;
    if (tn_field_has(record, TN_IS_WHOLE) ? record->min.integer <= record->max.integer
                                          : record->min.number <= record->max.number) {
        return true;
    }
    tn_refuse(bake, tn_later(min, max), TN_OUT_OF_RANGE,
              "no value fits %s.%s, because its min of %s is above its max of %s", field->shape->name->text,
              field->name->text, tn_node_text(min), tn_node_text(max));
    return false;
}

static bool read_capacity(tn_baking *bake, tn_field_plan *field, const tn_node *capacity) {
    if (field->record.type != TN_LIST) {
        tn_refuse(bake, capacity, TN_WRONG_TYPE, "only a list can have a capacity");
        return false;
    }
    if (!tn_read_count(bake, capacity, "capacity", TN_MOST_SHAPE_SIZE, &field->record.capacity)) return false;
    field->record.type = TN_BOUNDED;
    return true;
}

static bool read_when_gone(tn_baking *bake, tn_field_plan *field, const tn_node *rule) {
    tn_field_record *link = &held_by(field, false)->record;
    if (!tn_expect_scalar(bake, rule, "when_gone")) return false;
    uint32_t flag = tn_node_is(rule, "revoke") ? TN_FIELD_GONE_REVOKES : 0;
    if (tn_node_is(rule, "destroy")) flag = TN_FIELD_GONE_DESTROYS;
    uint32_t kind = field->shape->record.kind;
    if (!tn_field_has(link, TN_IS_LINK)) {
        tn_refuse(bake, rule, TN_WRONG_TYPE, "only a link can have a when_gone; write `type: link`");
    } else if (!flag && !tn_node_is(rule, "clear")) {
        tn_refuse(bake, rule, TN_WRONG_TYPE, "when_gone takes clear, revoke or destroy, not %s",
                  tn_node_phrase(rule).text);
    } else if (flag && kind > TN_COMPONENT && kind != TN_ITEM) {
        tn_refuse(bake, rule, TN_WRONG_KIND,
                  "no entity has %s, so there is nothing to %s; that is for a link in an aspect or a component",
                  field->shape->name->text, tn_node_text(rule));
    } else {
        link->flags |= flag;
        return true;
    }
    return false;
}

static bool read_long_form(tn_baking *bake, tn_field_plan *field, const tn_node *map) {
    static const tn_keyword keys[] = {"type", "default",  "min",       "max",  "doc",     "was",
                                      "of",   "capacity", "when_gone", "key",  "precise", "length",
                                      "bits", "unsigned", "values",    "bytes"};
    enum {
        TYPE,
        DEFAULT,
        MIN,
        MAX,
        DOC,
        WAS,
        OF,
        CAPACITY,
        WHEN_GONE,
        KEY,
        PRECISE,
        LENGTH,
        BITS,
        UNSIGNED,
        VALUES,
        BYTES
    };
    const tn_node *given[TN_COUNT_OF(keys)] = {0};
    bool known = true;
    for (uint32_t i = 0; i < tn_node_count(map); i++) {
        int key = tn_match_key(bake, tn_node_key(map, i), keys, "in the declaration of a field");
        if (key >= 0) given[key] = tn_node_value(map, i);
        known &= key >= 0;
    }
    if (known && !given[TYPE])
        tn_refuse(bake, field->key, TN_MISSING_KEY, "the field '%s' needs a `type`", field->name->text);
    if (!given[TYPE] || !tn_expect_scalar(bake, given[TYPE], "type") || !read_short_form(bake, field, given[TYPE]))
        return false;
    if (given[DEFAULT] && field->written_default) {
        tn_refuse(bake, given[DEFAULT], TN_DUPLICATE_KEY, "the field '%s' already has a default, after `=`",
                  field->name->text);
    }
    if (given[DEFAULT]) field->written_default = given[DEFAULT];
    if (given[DOC] && tn_expect_scalar(bake, given[DOC], "doc"))
        field->record.doc = tn_publish_text(bake, tn_node_as_written(given[DOC]));
    field->was = given[WAS];
    return (!given[OF] || read_contents(bake, field, given[OF])) &&
           (!given[KEY] || read_key(bake, field, given[KEY])) && read_precision(bake, field, given[PRECISE]) &&
           (!given[CAPACITY] || read_capacity(bake, field, given[CAPACITY])) &&
           tn_read_widths(bake, field, held_by(field, false),
                          (tn_widths){given[LENGTH], given[BITS], given[UNSIGNED], given[VALUES], given[BYTES]}) &&
           (!given[WHEN_GONE] || read_when_gone(bake, field, given[WHEN_GONE])) &&
           read_bounds(bake, field, given[MIN], given[MAX]) && known;
}

// ---- Shapes ----

static bool read_declaration(tn_baking *bake, tn_field_plan *field, const tn_node *node) {
    if (node->kind != TN_NODE_MAP && (node->kind != TN_NODE_SCALAR || !node->spelling->length)) {
        tn_refuse(bake, node->kind == TN_NODE_NULL ? field->key : node, TN_WRONG_TYPE,
                  "the field '%s' needs a type, such as `number` or `number = 0`, not %s", field->name->text,
                  tn_node_phrase(node).text);
        return false;
    }
    if (!(node->kind == TN_NODE_MAP ? read_long_form(bake, field, node) : read_short_form(bake, field, node)))
        return false;
    const tn_field_plan *held = held_by(field, false);
    if (!is_unfinished(held)) return true;
    const char *kind = tn_type_of(&held->record)->name;
    tn_refuse(bake, node, TN_MISSING_KEY, "the %s '%s' does not say what it holds; write `%s%s`", kind,
              field->name->text, held->record.type == TN_RECORD ? "of: {name: TYPE}" : kind,
              held->record.type == TN_RECORD ? "" : " of TYPE");
    return false;
}

static void read_storage(tn_baking *bake, tn_shape_plan *shape, const tn_node *value) {
    if (shape->record.kind > TN_COMPONENT) {
        tn_refuse(bake, value, TN_WRONG_KIND, "only an aspect or a component has a $storage");
    } else if (tn_node_is(value, "sparse")) {
        shape->record.flags |= TN_SHAPE_SPARSE;
    } else if (!tn_node_is(value, "dense")) {
        tn_refuse(bake, value, TN_WRONG_TYPE, "$storage takes dense or sparse, not %s", tn_node_phrase(value).text);
    }
}

static void read_watched(tn_baking *bake, tn_shape_plan *shape, const tn_node *value) {
    if (!tn_read_flag(bake, value, "$watched")) return;
    if (shape->record.kind > TN_COMPONENT) {
        tn_refuse(bake, value, TN_WRONG_KIND, "only an aspect or a component can be $watched");
    } else if (!tn_format_has(bake->catalog.game.format, TN_FORMAT_WATCHING)) {
        tn_refuse(
            bake, value, TN_WRONG_KIND,
            "$watched sends Granted, Changed and Revoked, which a game has only with `format: 2` in its manifest");
    } else {
        shape->record.flags |= TN_SHAPE_WATCHED;
    }
}

static void read_profile(tn_baking *bake, tn_shape_plan *shape, const tn_node *value) {
    if (shape->record.kind != TN_RESOURCE) {
        tn_refuse(bake, value, TN_WRONG_KIND, "only a resource can be part of the $profile");
    } else if (tn_expect_scalar(bake, value, "$profile") && tn_read_flag(bake, value, "$profile")) {
        shape->record.flags |= TN_SHAPE_PROFILE;
    }
}

// In another run, or after a load, the handle would be some other entity's.
static void refuse_entities_in_profile(tn_baking *bake, const tn_shape_plan *shape) {
    for (uint32_t i = 0; i < shape->fields.count; i++) {
        const tn_field_plan *field = tn_innermost(shape->fields.items[i]);
        if (field->item_shape) refuse_entities_in_profile(bake, field->item_shape);
        if (!field->broken && tn_field_has(&field->record, TN_IS_ENTITY))
            tn_refuse(bake, field->key, TN_WRONG_TYPE,
                      "%s.%s cannot hold an entity, because a $profile outlasts every entity; keep a `ref` or a text",
                      shape->name->text, field->name->text);
    }
}

static void declare_fields(tn_baking *bake, tn_shape_plan *shape) {
    static const tn_keyword keys[] = {"$storage", "$was", "$profile", "$doc", "$watched"};
    enum { STORAGE, WAS, PROFILE, DOC, WATCHED };
    if (!tn_expect_map(bake, shape->body, shape->name->text)) {
        shape->broken = true;
        return;
    }
    for (uint32_t i = 0; i < tn_node_count(shape->body) && !tn_stopped(bake); i++) {
        const tn_node *key = tn_node_key(shape->body, i);
        const tn_node *value = tn_node_value(shape->body, i);
        if (tn_node_text(key)[0] == '$') {
            int which = tn_match_key(bake, key, keys, "among the fields of a shape");
            if (which == STORAGE) read_storage(bake, shape, value);
            if (which == PROFILE) read_profile(bake, shape, value);
            if (which == WATCHED) read_watched(bake, shape, value);
            if (which == DOC && tn_expect_scalar(bake, value, "$doc"))
                shape->record.doc = tn_publish_text(bake, tn_node_as_written(value));
            continue;
        }
        tn_field_plan *field = tn_add_field_plan(bake, shape, key);
        if (!field) {
            shape->broken = true;
        } else if (!read_declaration(bake, field, value)) {
            give_up_on(held_by(field, false));
            give_up_on(field);
        }
    }
    if (shape->watched_by_another) read_watched(bake, shape, shape->watched_by_another);
    if (shape->record.flags & TN_SHAPE_PROFILE) refuse_entities_in_profile(bake, shape);
}

// ---- Records inside records ----

// A record that is used twice in each of a few others makes a great many fields, and saves and schemas spell them all.
enum { MOST_FIELD_DEPTH = 2 * TN_MOST_NESTING, MOST_FIELDS_IN_RECORDS = 65536 };

static void check_nesting(tn_baking *bake, tn_shape_plan *shape, uint32_t depth) {
    uint32_t in_records = 0;
    shape->is_on_path = true;
    for (uint32_t i = 0; i < shape->fields.count && !tn_stopped(bake); i++) {
        tn_field_plan *field = shape->fields.items[i];
        uint32_t height = 1;
        for (const tn_field_plan *list = field; list->item; list = list->item) height++;
        tn_shape_plan *inner = tn_innermost(field)->item_shape;
        if (inner && inner->is_on_path) {
            tn_refuse(bake, field->key, TN_CYCLE, "the record %s would hold itself, through %s.%s", inner->name->text,
                      shape->name->text, field->name->text);
            give_up_on(field);
            continue;
        }
        if (inner && !inner->weight && depth + height <= MOST_FIELD_DEPTH) check_nesting(bake, inner, depth + height);
        height += inner ? inner->height : 0;
        in_records += inner ? inner->weight : 0;
        if (height > shape->height) shape->height = height;
        if (inner && (depth + height > MOST_FIELD_DEPTH || in_records > MOST_FIELDS_IN_RECORDS) && !tn_stopped(bake)) {
            tn_refuse(bake, field->key, TN_PAST_LIMIT, "the records in %s pass the limit of %d levels or of %d fields",
                      shape->name->text, MOST_FIELD_DEPTH, MOST_FIELDS_IN_RECORDS);
        }
    }
    shape->is_on_path = false;
    shape->weight = 1 + shape->fields.count + in_records;
}

void tn_declare_shapes(tn_baking *bake) {
    uint32_t named = bake->declared.count; // records with no name come after these, and declare themselves
    for (uint32_t i = 0; i < named && !tn_stopped(bake); i++) {
        if (!bake->declared.items[i]->is_concept) declare_fields(bake, bake->declared.items[i]);
    }
    for (uint32_t i = 0; i < bake->declared.count && !tn_stopped(bake); i++) {
        if (!bake->declared.items[i]->weight) check_nesting(bake, bake->declared.items[i], 0);
    }
}
