// Settling what declarations leave to use: the aspects that a package infers, and how many axes a vector has.
#include "bake/common/names.h"
#include "bake/packages/definitions.h"
#include "base/number.h"
#include "base/suggest.h"
#include "declare.h"
#include "stages.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_NAMES_COMPARED = 2000 };

// The narrowest type that fits one value.
typedef struct evidence {
    bool counts;
    uint32_t type, size;
} evidence;

static void infer_from_body(tn_baking *bake, const tn_node *body, uint32_t package);

// ---- What a value tells ----

static evidence evidence_in_scalar(const tn_baking *bake, const tn_node *node) {
    if (node->flags & TN_NODE_QUOTED) return (evidence){true, TN_TEXT, 0};
    const char *text = tn_node_text(node);
    size_t length = node->spelling->length;
    if (tn_same_but_case(text, length, "true") || tn_same_but_case(text, length, "false")) {
        return (evidence){true, TN_FLAG, 0};
    }
    if (strpbrk(text, "xo") && !tn_format_has(tn_format_of(bake, node), TN_FORMAT_INFERS_ANY_BASE)) {
        return (evidence){true, TN_TEXT, 0};
    }
    tn_spelled_number spelled;
    tn_spell_number(node, &spelled);
    int64_t integer = 0;
    double number = 0;
    if (!memchr(spelled.text, '.', spelled.length) &&
        tn_parse_integer(spelled.text, spelled.length, &integer) == TN_PARSED) {
        return (evidence){true, TN_INTEGER, integer < INT32_MIN || integer > INT32_MAX ? sizeof(int64_t) : 0};
    }
    bool is_number = spelled.doubt || tn_parse_double(spelled.text, spelled.length, &number) != TN_NOT_A_NUMBER;
    return (evidence){true, is_number ? TN_NUMBER : TN_TEXT, 0};
}

static evidence evidence_in(tn_baking *bake, const tn_node *node) {
    if (node && node->kind == TN_NODE_MAP) node = tn_node_find(node, "$add");
    if (node && node->flags & TN_NODE_CELL && strspn(tn_node_text(node), "[("))
        node = tn_cell_as_list(&bake->document, node);
    if (!node || tn_is_nothing(node)) return (evidence){0};
    if (node->kind == TN_NODE_SCALAR) return evidence_in_scalar(bake, node);
    uint32_t axes = node->kind == TN_NODE_LIST ? tn_node_count(node) : 0;
    for (uint32_t i = 0; i < axes; i++) {
        const tn_node *axis = tn_node_item(node, i);
        if (axis->kind != TN_NODE_SCALAR || !tn_is_numeric(evidence_in_scalar(bake, axis).type)) return (evidence){0};
    }
    return (evidence){axes >= 2 && axes <= 4, TN_VECTOR, axes * (uint32_t)sizeof(float)};
}

static const char *kind_phrase(uint32_t type, uint32_t size) {
    if (tn_is_numeric(type)) return "a number";
    if (type != TN_VECTOR) return type == TN_FLAG ? "a flag" : "text";
    static const char vectors[][24] = {"a vector of 2 numbers", "a vector of 3 numbers", "a vector of 4 numbers"};
    return vectors[size / sizeof(float) - 2];
}

static void weigh(tn_baking *bake, tn_field_plan *field, evidence found, tn_written use) {
    tn_field_record *record = &field->record;
    if (!field->deciding_use.node) {
        field->deciding_use = use;
        record->type = found.type;
        record->size = found.size;
    } else if (tn_is_numeric(record->type) && tn_is_numeric(found.type)) {
        if (found.type == TN_NUMBER) record->type = TN_NUMBER;
        if (found.size > record->size) record->size = found.size;
    } else if (record->type != found.type || record->size != found.size) {
        // A later package's number is as good as text, once that is the field's type.
        if (record->type == TN_TEXT && use.package != field->deciding_use.package && found.type != TN_VECTOR) return;
        bool is_later = use.node->place >= field->deciding_use.node->place;
        const char *settled = kind_phrase(record->type, record->size);
        const char *given = kind_phrase(found.type, found.size);
        tn_refuse(bake, is_later ? use.node : field->deciding_use.node, TN_INFERENCE_CONFLICT,
                  "%s.%s is %s here, but %s at %s", field->shape->name->text, field->name->text,
                  is_later ? given : settled, is_later ? settled : given,
                  tn_where(bake, is_later ? field->deciding_use.node : use.node).text);
        field->broken = true;
    }
}

static void infer_from_value(tn_baking *bake, tn_field_plan *field, const tn_node *node, uint32_t package);

static void infer_from_fields(tn_baking *bake, tn_shape_plan *shape, const tn_node *map, uint32_t package) {
    bool may_grow = shape->record.flags & TN_SHAPE_INFERRED && bake->packages.items[package].infers;
    for (uint32_t i = 0; map->kind == TN_NODE_MAP && i < tn_node_count(map) && !tn_stopped(bake); i++) {
        const tn_node *key = tn_node_key(map, i);
        tn_field_plan *field = tn_field_named(bake, shape, key->spelling);
        if (!field && may_grow && tn_node_text(key)[0] != '$') {
            field = tn_add_field_plan(bake, shape, key);
            shape->broken |= !field;
            if (field) field->open = true;
            if (field) field->record.flags = TN_FIELD_INFERRED;
        }
        if (field) infer_from_value(bake, field, tn_node_value(map, i), package);
    }
}

static bool may_be_open(tn_field_plan *field) {
    return tn_innermost(field)->open || tn_innermost(field)->item_shape;
}

static void infer_from_value(tn_baking *bake, tn_field_plan *field, const tn_node *node, uint32_t package) {
    if (field->broken || !may_be_open(field) || tn_removes_value(bake, field, node, false)) return;
    if (tn_merges_by_part(field)) node = tn_cell_as_map(&bake->document, node);
    if (!node) return;
    if (field->item_shape) {
        infer_from_fields(bake, field->item_shape, node, package);
    } else if (tn_merges_by_part(field)) {
        for (uint32_t i = 0; node->kind == TN_NODE_MAP && i < tn_node_count(node); i++)
            infer_from_value(bake, tn_value_plan(field), tn_node_value(node, i), package);
    } else if (!(field->record.flags & TN_FIELD_INFERRED) && !field->item && *tn_node_text(node) == '#') {
        bool has_opacity = node->spelling->length == strlen("#rgba") || node->spelling->length == strlen("#rrggbbaa");
        if (!field->deciding_use.node)
            weigh(bake, field, (evidence){true, TN_VECTOR, (3U + has_opacity) * (uint32_t)sizeof(float)},
                  (tn_written){node, package});
    } else if (field->item) {
        const tn_node *appended = tn_node_find(node, "$append");
        node = tn_cell_as_list(&bake->document, appended ? appended : node);
        for (uint32_t i = 0; node && node->kind == TN_NODE_LIST && i < tn_node_count(node); i++) {
            infer_from_value(bake, field->item, tn_node_item(node, i), package);
        }
    } else {
        bool inferred = field->record.flags & TN_FIELD_INFERRED;
        if (!inferred && node->kind == TN_NODE_SCALAR) node = tn_cell_as_list(&bake->document, node);
        evidence found = evidence_in(bake, node);
        if (found.counts && (inferred || found.type == TN_VECTOR))
            weigh(bake, field, found, (tn_written){node, package});
    }
}

// ---- Finding the uses ----

// The shape that `key` names, which is made if the package may infer it.
static tn_shape_plan *shape_in_use(tn_baking *bake, const tn_node *key, uint32_t package) {
    tn_shape_plan *shape = tn_shape_named(bake, key->spelling);
    if (!bake->packages.items[package].infers || key->flags & TN_NODE_IMPLIED) return shape;
    if (!shape) {
        if (!tn_is_identifier(tn_trimmed(key)) || tn_may_be_unread(bake, tn_node_text(key))) return NULL;
        tn_shape_plan plan = {.key = key, .package = package, .record.flags = TN_SHAPE_INFERRED};
        plan.name = tn_new_name(bake, key, TN_IDENTIFIER, "an aspect");
        shape = plan.name ? tn_add_shape_plan(bake, plan) : NULL;
    }
    if (!shape || !(shape->record.flags & TN_SHAPE_INFERRED)) return shape;
    tn_indexes *inferrers = &shape->inferrers;
    if (!inferrers->count || inferrers->items[inferrers->count - 1] != package) (void)tn_keep(bake, inferrers, package);
    return shape;
}

static void infer_from_placements(tn_baking *bake, const tn_node *map, uint32_t package) {
    for (uint32_t i = 0; map->kind == TN_NODE_MAP && i < tn_node_count(map); i++) {
        if (tn_node_text(tn_node_key(map, i))[0] != '$') infer_from_body(bake, tn_node_value(map, i), package);
    }
}

// A member of a Tiled class comes as "Aspect.field". It may add a field to an inferred aspect, and makes no aspect.
static void infer_from_member(tn_baking *bake, const tn_node *key, uint32_t package) {
    const char *dot = strchr(tn_node_text(key), '.');
    if (!dot || !dot[1] || strchr(dot + 1, '.')) return;
    size_t length = (size_t)(dot - tn_node_text(key));
    const tn_node *aspect = tn_scalar_part(bake, key, 0, length);
    tn_shape_plan *shape =
        aspect && tn_shape_named(bake, aspect->spelling) ? shape_in_use(bake, aspect, package) : NULL;
    const tn_node *pair =
        shape ? tn_make_pair(bake, tn_scalar_part(bake, key, length + 1, strlen(dot + 1)), key + 1) : NULL;
    if (pair) infer_from_fields(bake, shape, pair, package);
}

static void infer_from_body(tn_baking *bake, const tn_node *body, uint32_t package) {
    for (uint32_t i = 0; body->kind == TN_NODE_MAP && i < tn_node_count(body) && !tn_stopped(bake); i++) {
        const tn_node *key = tn_node_key(body, i);
        const tn_node *value = tn_node_value(body, i);
        if (tn_node_is(key, "$children")) infer_from_placements(bake, value, package);
        if (key->flags & TN_NODE_FROM_MAP) infer_from_member(bake, key, package);
        if (tn_node_text(key)[0] == '$' || (value->kind != TN_NODE_MAP && tn_node_count(value))) continue;
        if (value->kind == TN_NODE_FUNCTION || tn_is_removal(value)) continue;
        tn_shape_plan *shape = shape_in_use(bake, key, package);
        if (shape && (shape->has_open_field || shape->record.flags & TN_SHAPE_INFERRED))
            infer_from_fields(bake, shape, value, package);
    }
}

static void infer_from_declaration(tn_baking *bake, tn_shape_plan *shape) {
    for (uint32_t i = 0; i < shape->fields.count; i++) {
        tn_field_plan *field = shape->fields.items[i];
        if (field->written_default) infer_from_value(bake, field, field->written_default, shape->package);
    }
    if (!shape->is_concept) return;
    tn_nodes revealed = tn_read_scalars(bake, shape->body, shape->name->text);
    for (uint32_t i = 0; i < revealed.count; i++) shape_in_use(bake, &revealed.items[i], shape->package);
}

// A being's, or a scene's, entry.
typedef struct use {
    const tn_entry *entry;
    bool of_scene;
} use;

typedef TN_ARRAY(use) use_list;

static int in_load_order(const void *first, const void *second) {
    const tn_entry *one = ((const use *)first)->entry;
    const tn_entry *other = ((const use *)second)->entry;
    if (one->package != other->package) return one->package < other->package ? -1 : 1;
    return (one->key->place > other->key->place) - (one->key->place < other->key->place);
}

static bool is_in_load_order(const use_list *uses) {
    for (uint32_t i = 1; i < uses->count; i++) {
        if (in_load_order(&uses->items[i - 1], &uses->items[i]) > 0) return false;
    }
    return true;
}

static void list_uses(tn_baking *bake, use_list *uses, const tn_entry *entry, bool of_scene) {
    for (; entry; entry = entry->next) {
        if (entry->body) (void)tn_keep(bake, uses, (use){entry, of_scene});
    }
}

static void infer_from_packages(tn_baking *bake) {
    use_list uses = {0};
    for (uint32_t i = 0; i < bake->beings.count; i++)
        list_uses(bake, &uses, &bake->beings.items[i].definition.entry, false);
    for (uint32_t i = 0; i < bake->scenes.count; i++) list_uses(bake, &uses, &bake->scenes.items[i].entry, true);
    if (!is_in_load_order(&uses)) qsort(uses.items, uses.count, sizeof *uses.items, in_load_order);
    uint32_t next = 0;
    for (uint32_t package = 0; package < bake->packages.count && !tn_stopped(bake); package++) {
        for (uint32_t i = 0; i < bake->declared.count; i++) {
            if (bake->declared.items[i]->package == package) infer_from_declaration(bake, bake->declared.items[i]);
        }
        for (; next < uses.count && uses.items[next].entry->package == package; next++) {
            (uses.items[next].of_scene ? infer_from_placements : infer_from_body)(bake, uses.items[next].entry->body,
                                                                                  package);
        }
    }
    tn_array_free(bake->allocator, &uses);
}

// ---- Afterwards ----

// Names such as x and y, or slot1 and slot2, are meant to differ by one character.
static bool is_one_slip(const tn_spelling *one, const tn_spelling *other) {
    if (one->length < 3 || other->length < 3 || tn_slips_between(one->text, other->text, 1) != 1) return false;
    size_t at = 0;
    while (tn_fold_case(one->text[at]) == tn_fold_case(other->text[at])) at++;
    const char *series =
        at && one->text[at - 1] == '_' && !one->text[at + (one->text[at] != '\0')] ? "0123456789xyzw" : "0123456789";
    return !strchr(series, one->text[at]) || !strchr(series, other->text[at]);
}

static void warn_of_slip(tn_baking *bake, const tn_node *one, const tn_node *other) {
    const tn_node *later = tn_later(one, other);
    const tn_node *earlier = later == one ? other : one;
    tn_warn(bake, later, TN_SIMILAR_NAMES, "%s is one slip away from %s at %s; if both are meant, declare them",
            tn_node_phrase(later).text, tn_node_phrase(earlier).text, tn_where(bake, earlier).text);
}

static int by_field_name(const void *first, const void *second) {
    return strcmp((*(tn_field_plan *const *)first)->name->text, (*(tn_field_plan *const *)second)->name->text);
}

static void finish_inferred(tn_baking *bake, uint32_t index) {
    tn_shape_plan *shape = bake->declared.items[index];
    for (uint32_t i = 0; i < index && index < MOST_NAMES_COMPARED; i++) {
        const tn_shape_plan *other = bake->declared.items[i];
        if (!other->is_concept && is_one_slip(shape->name, other->name)) warn_of_slip(bake, shape->key, other->key);
    }
    // In order of name, so that the order of files changes no layout.
    tn_field_plan **fields = shape->fields.items;
    if (shape->fields.count) qsort((void *)fields, shape->fields.count, sizeof *fields, by_field_name);
    shape->space = tn_new_space(bake);
    for (uint32_t i = 0; i < shape->fields.count; i++) {
        tn_field_plan *field = fields[i];
        tn_add_name(bake, shape->space, field->name, i + 1);
        for (uint32_t other = 0; other < i && i < MOST_NAMES_COMPARED; other++) {
            if (is_one_slip(field->name, fields[other]->name)) warn_of_slip(bake, field->key, fields[other]->key);
        }
        if (field->record.type == TN_INTEGER && field->record.size) {
            field->record.flags |= TN_FIELD_HAS_MAX;
            field->record.max.integer = INT64_MAX;
        }
        if (field->deciding_use.node) continue;
        tn_refuse(bake, field->key, TN_INFERENCE_CONFLICT,
                  "the type of %s.%s cannot be inferred, since no use gives it a flag, a number, a vector or text; "
                  "declare %s under `aspects`",
                  shape->name->text, field->name->text, shape->name->text);
        field->broken = true;
    }
}

// Marks the shapes whose uses are worth reading.
static bool needs_inference(tn_baking *bake) {
    bool needs = false;
    for (uint32_t i = 0; i < bake->packages.count; i++) needs |= bake->packages.items[i].infers;
    for (uint32_t i = 0; i < bake->declared.count; i++) {
        tn_shape_plan *shape = bake->declared.items[i];
        for (uint32_t at = 0; at < shape->fields.count; at++) {
            shape->has_open_field |= may_be_open(shape->fields.items[at]);
            needs |= tn_innermost(shape->fields.items[at])->open;
        }
    }
    return needs;
}

void tn_infer_types(tn_baking *bake) {
    if (!needs_inference(bake)) return;
    infer_from_packages(bake);
    for (uint32_t i = 0; i < bake->declared.count && !tn_stopped(bake); i++) {
        if (bake->declared.items[i]->record.flags & TN_SHAPE_INFERRED) finish_inferred(bake, i);
    }
}
