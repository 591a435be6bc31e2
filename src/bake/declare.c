// Reading the declarations of shapes: their fields, in the short form and the long.
#include "declare.h"
#include "base/number.h"
#include "base/suggest.h"
#include "definitions.h"
#include "names.h"
#include "stages.h"

#include <string.h>

typedef struct type_name {
    char name[8];
    uint8_t type, axes;
} type_name;

static const type_name type_names[] = {
    {"number", TN_NUMBER, 0}, {"integer", TN_INTEGER, 0}, {"flag", TN_FLAG, 0},      {"text", TN_TEXT, 0},
    {"vector", TN_VECTOR, 0}, {"vector2", TN_VECTOR, 2},  {"vector3", TN_VECTOR, 3}, {"vector4", TN_VECTOR, 4},
    {"entity", TN_ENTITY, 0}, {"asset", TN_ASSET, 0},     {"ref", TN_REF, 0},        {"list", TN_LIST, 0},
    {"gate", TN_TEXT, 0},
};

// What programmers type for a type that has another name here.
static const char other_names[][2][8] = {
    {"float", "number"}, {"double", "number"}, {"real", "number"}, {"int", "integer"},
    {"bool", "flag"},    {"boolean", "flag"},  {"string", "text"}, {"vec2", "vector2"},
    {"vec3", "vector3"}, {"vec4", "vector4"},  {"array", "list"},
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

static bool refuse_type(tn_baking *bake, const tn_node *word) {
    tn_suggestion suggestion = {.typed = tn_node_text(word)};
    for (size_t i = 0; i < TN_COUNT_OF(type_names); i++) tn_consider(&suggestion, type_names[i].name);
    for (size_t i = 0; i < TN_COUNT_OF(other_names); i++) {
        if (tn_same_but_case(suggestion.typed, word->spelling->length, other_names[i][0])) {
            suggestion.nearest = other_names[i][1];
        }
    }
    tn_refuse(bake, word, TN_UNKNOWN_NAME, "%s is not a type%s", tn_node_phrase(word).text,
              suggestion.nearest ? tn_suggestion_text(&suggestion)
                                 : "; the types are number, integer, flag, text, vector, entity, asset, ref, "
                                   "list of T and words such as a | b");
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

// Splits a scalar at its first space. The rest may be empty.
static bool split_word(tn_baking *bake, const tn_node *scalar, const tn_node **word, const tn_node **rest) {
    size_t length = strcspn(tn_node_text(scalar), " \t");
    *word = tn_scalar_part(bake, scalar, 0, length);
    *rest = tn_scalar_part(bake, scalar, length, scalar->spelling->length - length);
    return *word && *rest;
}

static const type_name *type_named(const tn_spelling *word) {
    for (size_t i = 0; i < TN_COUNT_OF(type_names); i++) {
        if (strcmp(word->text, type_names[i].name) == 0) return &type_names[i];
    }
    return NULL;
}

// Leaves a plain `list` without its item.
static bool read_type(tn_baking *bake, tn_field_plan *field, const tn_node *type, int depth) {
    const tn_node *word;
    const tn_node *rest;
    if (!split_word(bake, type, &word, &rest)) return false;
    const type_name *named = type_named(word->spelling);
    bool is_list_of = named && named->type == TN_LIST && strncmp(tn_node_text(rest), "of ", strlen("of ")) == 0;
    if (!is_list_of && strchr(tn_node_text(type), '|')) return read_words(bake, field, type);
    if (!named) return refuse_type(bake, word);
    field->record.type = named->type;
    field->record.size = named->axes * (uint32_t)sizeof(float);
    field->open = named->type == TN_VECTOR && !named->axes;
    if (strcmp(named->name, "gate") == 0) field->record.flags |= TN_FIELD_GATE;
    if (!rest->spelling->length) return true;
    if (named->type == TN_REF) {
        field->role = rest;
        return true;
    }
    if (!is_list_of) {
        tn_refuse(bake, rest, TN_SYNTAX, "%s cannot follow the type %s; write %s", tn_node_phrase(rest).text,
                  named->name, named->type == TN_LIST ? "`list of TYPE`" : "a default after `=`");
        return false;
    }
    if (depth >= TN_MOST_NESTING) {
        tn_refuse(bake, type, TN_PAST_LIMIT, "lists nest deeper than the limit of %d levels", TN_MOST_NESTING);
        return false;
    }
    return split_word(bake, rest, &word, &rest) && add_item(bake, field) &&
           read_type(bake, field->item, rest, depth + 1);
}

static bool read_short_form(tn_baking *bake, tn_field_plan *field, const tn_node *node) {
    size_t length = strcspn(tn_node_text(node), "=");
    const tn_node *type = tn_scalar_part(bake, node, 0, length);
    if (!type || !read_type(bake, field, type, 0)) return false;
    if (length == node->spelling->length) return true;
    tn_node *given = tn_scalar_part(bake, node, length + 1, node->spelling->length - length - 1);
    if (!given) return false;
    const char *text = tn_node_text(given);
    length = given->spelling->length;
    bool quoted = length >= 2 && (text[0] == '"' || text[0] == '\'') && text[length - 1] == text[0];
    if (quoted) given = tn_scalar_like(bake, given, text + 1, length - 2);
    if (given) given->flags = quoted ? TN_NODE_QUOTED : TN_NODE_CELL;
    field->written_default = given;
    return true;
}

// ---- The long form ----

static bool read_items(tn_baking *bake, tn_field_plan *field, const tn_node *of) {
    tn_field_plan *list = tn_innermost(field);
    if (list->record.type != TN_LIST) {
        tn_refuse(bake, of, TN_WRONG_TYPE, "`of` goes with `type: list`");
        return false;
    }
    tn_field_plan *item = add_item(bake, list);
    if (!item) return false;
    if (of->kind != TN_NODE_MAP) return tn_expect_scalar(bake, of, "of") && read_type(bake, item, of, 0);
    const char *text = tn_scratch_text(bake, "%s.%s", field->shape->name->text, field->name->text);
    const tn_spelling *name = text ? tn_spell(&bake->document, text, strlen(text)) : NULL;
    if (!name) return false;
    item->record.type = TN_RECORD;
    item->item_shape = tn_add_shape_plan(
        bake,
        (tn_shape_plan){
            .key = field->key, .body = of, .name = name, .package = field->shape->package, .record.kind = TN_ITEM});
    if (item->item_shape) declare_fields(bake, item->item_shape);
    return item->item_shape;
}

static void read_bound(tn_baking *bake, tn_field_plan *field, const tn_node *node, uint32_t flag) {
    const char *what = flag == TN_FIELD_HAS_MIN ? "min" : "max";
    tn_field_record *record = &tn_innermost(field)->record;
    if (!node || !tn_expect_scalar(bake, node, what)) return;
    if (record->type != TN_NUMBER && record->type != TN_INTEGER && record->type != TN_VECTOR) {
        tn_refuse(bake, node, TN_WRONG_TYPE, "only a number, an integer or a vector can have a %s", what);
        return;
    }
    tn_bound *bound = flag == TN_FIELD_HAS_MIN ? &record->min : &record->max;
    const tn_spelling *typed = node->spelling;
    float number = 0;
    tn_parsed parsed = record->type == TN_INTEGER ? tn_parse_integer(typed->text, typed->length, &bound->integer)
                                                  : tn_parse_float(typed->text, typed->length, &number);
    if (record->type != TN_INTEGER) bound->number = number;
    if (parsed == TN_PARSED) {
        record->flags |= flag;
    } else if (parsed == TN_TOO_LARGE) {
        tn_refuse(bake, node, TN_OUT_OF_RANGE, "%s is too large for this field's %s", tn_node_phrase(node).text, what);
    } else {
        tn_refuse(bake, node, TN_WRONG_TYPE, "%s takes %s, not %s", what,
                  record->type == TN_INTEGER ? "a whole number" : "a number", tn_node_phrase(node).text);
    }
}

static bool read_bounds(tn_baking *bake, tn_field_plan *field, const tn_node *min, const tn_node *max) {
    read_bound(bake, field, min, TN_FIELD_HAS_MIN);
    read_bound(bake, field, max, TN_FIELD_HAS_MAX);
    const tn_field_record *record = &tn_innermost(field)->record;
    if (!min || !max || !(record->flags & TN_FIELD_HAS_MIN) || !(record->flags & TN_FIELD_HAS_MAX)) return true;
    if (record->type == TN_INTEGER ? record->min.integer <= record->max.integer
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

static bool read_long_form(tn_baking *bake, tn_field_plan *field, const tn_node *map) {
    static const tn_keyword keys[] = {"type", "default", "min", "max", "doc", "was", "of", "capacity"};
    enum { TYPE, DEFAULT, MIN, MAX, DOC, WAS, OF, CAPACITY };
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
        field->record.doc = tn_publish_text(bake, tn_node_text(given[DOC]));
    field->was = given[WAS];
    return (!given[OF] || read_items(bake, field, given[OF])) &&
           (!given[CAPACITY] || read_capacity(bake, field, given[CAPACITY])) &&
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
    uint32_t type = tn_innermost(field)->record.type;
    if (type != TN_LIST && type != TN_BOUNDED) return true;
    tn_refuse(bake, node, TN_MISSING_KEY, "the list '%s' does not say what it holds; write `list of TYPE`",
              field->name->text);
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

static void declare_fields(tn_baking *bake, tn_shape_plan *shape) {
    static const tn_keyword keys[] = {"$storage", "$was", "$doc"};
    enum { STORAGE, WAS, DOC };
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
            if (which == DOC && tn_expect_scalar(bake, value, "$doc"))
                shape->record.doc = tn_publish_text(bake, tn_node_text(value));
            continue;
        }
        tn_field_plan *field = tn_add_field_plan(bake, shape, key);
        if (!field) {
            shape->broken = true;
        } else if (!read_declaration(bake, field, value)) {
            *field = (tn_field_plan){.key = key, .name = field->name, .shape = shape, .broken = true};
        }
    }
}

void tn_declare_shapes(tn_baking *bake) {
    uint32_t named = bake->declared.count; // the items of lists come after these, and declare themselves
    for (uint32_t i = 0; i < named && !tn_stopped(bake); i++) {
        if (!bake->declared.items[i]->is_concept) declare_fields(bake, bake->declared.items[i]);
    }
}
