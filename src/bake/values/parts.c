// Reading what content says of the parts of a record or a map.
#include "parts.h"

#include "bake/common/names.h"

#include <stdlib.h>
#include <string.h>

int tn_order_parts(const tn_part_change *one, const tn_part_change *other) {
    return one->text ? strcmp(one->text, other->text) : (one->rank > other->rank) - (one->rank < other->rank);
}

static bool comes_second(const tn_part_change *part) {
    return part->change.verb == TN_ADD || part->change.verb == TN_APPEND;
}

static int by_part(const void *first, const void *second) {
    int order = tn_order_parts(first, second);
    return order ? order : comes_second(first) - comes_second(second);
}

static const tn_field_plan *field_of_part(const tn_field_plan *whole, const tn_part_change *part) {
    return whole->item_shape ? whole->item_shape->fields.items[part->rank] : tn_value_plan(whole);
}

static bool read_key(tn_baking *bake, const tn_field_plan *map, tn_author author, tn_part_change *part) {
    if (tn_node_text(part->name)[0] == '$') {
        tn_refuse(
            bake, part->name, TN_BAD_OPERATOR,
            "%s means nothing in the map %s.%s; write an operator under a key, `key: $remove`, or `$replace: true`",
            tn_node_phrase(part->name).text, map->shape->name->text, map->name->text);
        return false;
    }
    const tn_field_plan *key = tn_key_plan(map);
    tn_pending_value pending;
    if (!tn_read_pending(bake, key, part->name, author, &pending)) return false;
    part->key = pending.value;
    if (key->record.type == TN_TEXT) part->text = tn_node_as_written(part->name);
    part->rank = tn_field_has(&key->record, TN_IS_WHOLE | TN_HAS_WORDS) ? part->key.integer : part->key.being.id;
    return true;
}

static bool read_part(tn_baking *bake, const tn_field_plan *whole, const tn_node *name, tn_content_change like,
                      tn_author author, tn_part_changes *parts) {
    tn_part_change part = {.name = name};
    if (whole->item_shape) {
        const tn_field_plan *member = tn_use_field(bake, name, whole->item_shape);
        if (!member) return false;
        part.rank = member->id - whole->item_shape->record.fields.first;
    } else if (tn_node_is(name, "$replace")) {
        parts->replaces = tn_read_flag(bake, like.node, "$replace");
        return true;
    } else if (!read_key(bake, whole, author, &part)) {
        return false;
    }
    const tn_field_plan *field = field_of_part(whole, &part);
    tn_field_changes changes = {{like}, 1};
    changes.items[0].verb = TN_FORGET;
    if (whole->item_shape || !tn_removes_value(bake, field, like.node, true))
        changes = tn_read_changes(bake, field, like, author);
    for (uint32_t i = 0; i < changes.count; i++) {
        part.change = changes.items[i];
        parts->items[parts->count++] = part;
    }
    return !changes.items[0].broken;
}

// The reader has refused a key that is written twice alike, but `1` and `01` are one key too.
static bool has_no_repeats(tn_baking *bake, const tn_part_changes *parts) {
    bool sound = true;
    for (uint32_t i = 1; i < parts->count; i++) {
        const tn_part_change *one = &parts->items[i - 1];
        const tn_part_change *other = &parts->items[i];
        if (one->name == other->name || tn_order_parts(one, other)) continue;
        const tn_node *later = tn_later(one->name, other->name);
        tn_refuse(bake, later, TN_DUPLICATE_KEY, "%s is the same key as %s", tn_node_phrase(later).text,
                  tn_node_phrase(later == one->name ? other->name : one->name).text);
        sound = false;
    }
    return sound;
}

// In Lua a table whose keys run from 1 is a list.
static bool is_numbered_list(const tn_baking *bake, const tn_field_plan *field, const tn_node *node) {
    return node->kind == TN_NODE_LIST && !field->item_shape && tn_field_has(&tn_key_plan(field)->record, TN_IS_WHOLE) &&
           tn_is_written_in(bake, node, ".lua");
}

static const tn_node *number_of_item(tn_baking *bake, const tn_node *item, uint32_t index) {
    const char *text = tn_scratch_text(bake, "%u", index + 1);
    return text ? tn_scalar_like(bake, item, text, strlen(text)) : NULL;
}

const tn_part_changes *tn_read_parts(tn_baking *bake, const tn_field_plan *field, tn_content_change like,
                                     tn_author author) {
    const tn_node *map = tn_cell_as_map(&bake->document, like.node);
    if (!map) return NULL;
    bool is_list = is_numbered_list(bake, field, map);
    if (!is_list && !tn_expect_map(bake, map, (field->item ? field->item : field)->item_shape->name->text)) return NULL;
    size_t room = tn_node_count(map);
    for (uint32_t i = 0; i < tn_node_count(map); i++)
        room += (is_list ? tn_node_item(map, i) : tn_node_value(map, i))->kind == TN_NODE_MAP;
    tn_part_changes *parts = tn_scratch(bake, sizeof *parts + room * sizeof *parts->items);
    if (!parts) return NULL;
    bool sound = true;
    for (uint32_t i = 0; i < tn_node_count(map) && !tn_stopped(bake); i++) {
        like.node = is_list ? tn_node_item(map, i) : tn_node_value(map, i);
        const tn_node *name = is_list ? number_of_item(bake, like.node, i) : tn_node_key(map, i);
        sound &= name && read_part(bake, field, name, like, author, parts);
    }
    if (!sound || tn_stopped(bake)) return NULL;
    qsort(parts->items, parts->count, sizeof *parts->items, by_part);
    return field->item_shape || has_no_repeats(bake, parts) ? parts : NULL;
}

// In a sheet's heading, spaces read as '_' in the name of a field or in a word, but not in any other key.
static const tn_node *name_of_part(tn_baking *bake, const tn_field_plan *whole, const tn_node *name) {
    if (!name || !(name->flags & TN_NODE_FROM_SHEET) || !strchr(tn_node_text(name), ' ') ||
        !(whole->item_shape || (whole->item && tn_field_has(&tn_key_plan(whole)->record, TN_HAS_WORDS))))
        return name;
    char *joined = tn_scratch(bake, name->spelling->length);
    if (!joined) return NULL;
    size_t length = 0;
    for (const char *at = tn_node_text(name); *at; at++) {
        if (*at != ' ' || at[1] != ' ') joined[length++] = (char)(*at == ' ' ? '_' : *at);
    }
    return tn_scalar_like(bake, name, joined, length);
}

const tn_node *tn_nest_under_path(tn_baking *bake, const tn_field_plan *field, const tn_node *path,
                                  const tn_node *value) {
    size_t length = strcspn(tn_node_text(path), ".");
    if (length == path->spelling->length) return tn_make_pair(bake, name_of_part(bake, field, path), value);
    const tn_node *first = name_of_part(bake, field, tn_scalar_part(bake, path, 0, length));
    const tn_node *rest = tn_scalar_part(bake, path, length + 1, path->spelling->length - length - 1);
    if (!first || !rest) return NULL;
    const tn_field_plan *part =
        field->item_shape ? tn_field_named(bake, field->item_shape, first->spelling) : tn_value_plan(field);
    // Where the path can go no deeper, its dots are part of a key.
    if (!part || !tn_merges_by_part(part)) return tn_make_pair(bake, path, value);
    return tn_make_pair(bake, first, tn_nest_under_path(bake, part, rest, value));
}

// ---- Conflicts between patches ----

static tn_overlap overlap_of_parts(const tn_baking *bake, const tn_field_plan *field, const tn_part_changes *earlier,
                                   const tn_part_changes *later, const tn_node **part) {
    tn_overlap worst = TN_APART;
    for (uint32_t i = 0, j = 0; i < earlier->count && j < later->count;) {
        const tn_part_change *one = &earlier->items[i];
        const tn_part_change *other = &later->items[j];
        int order = tn_order_parts(one, other);
        const tn_node *inner = NULL;
        tn_overlap overlap =
            order ? TN_APART : tn_overlap_of(bake, field_of_part(field, one), &one->change, &other->change, &inner);
        if (overlap > worst) {
            worst = overlap;
            *part = other->name;
        }
        i += order <= 0;
        j += order >= 0;
    }
    return worst;
}

tn_overlap tn_overlap_of(const tn_baking *bake, const tn_field_plan *field, const tn_content_change *earlier,
                         const tn_content_change *later, const tn_node **part) {
    if (later->verb == TN_MERGE) {
        if (earlier->verb != TN_MERGE || later->pending.parts->replaces)
            return tn_same_nodes(earlier->node, later->node) ? TN_AGREEING : TN_DIFFERING;
        return overlap_of_parts(bake, field, earlier->pending.parts, later->pending.parts, part);
    }
    if (later->verb != TN_SET && later->verb != TN_FORGET) return TN_AGREEING;
    bool agree = earlier->verb == later->verb &&
                 (later->verb == TN_FORGET || tn_same_pending(bake, field, earlier->pending, later->pending));
    return agree ? TN_AGREEING : TN_DIFFERING;
}
