// $add, $scale, $append and $remove on a field.
#include "base/number.h"
#include "parts.h"

#include <string.h>

// In the order of tn_verb, from TN_ADD.
static const tn_keyword operators[] = {"$add", "$scale", "$append", "$remove"};

static bool read_factor(tn_baking *bake, const tn_node *node, const char *verb, double *operand) {
    tn_spelled_number spelled = {.text = ""};
    if (node->kind == TN_NODE_SCALAR) tn_spell_number(node, &spelled);
    if (spelled.doubt) {
        tn_refuse(bake, node, TN_AMBIGUOUS_VALUE, "%s %s", tn_node_phrase(node).text, spelled.doubt);
        return false;
    }
    if (tn_parse_double(spelled.text, spelled.length, operand) == TN_PARSED) return true;
    tn_refuse(bake, node, TN_WRONG_TYPE, "%s takes a finite number, not %s", verb, tn_node_phrase(node).text);
    return false;
}

static bool read_operand(tn_baking *bake, const tn_field_plan *field, const tn_node *node, tn_author author,
                         tn_content_change *change) {
    tn_pending_value *pending = &change->pending;
    if (field->item) return tn_read_items(bake, field, node, author, &pending->cells);
    if (change->verb == TN_ADD && tn_field_has(&field->record, TN_HAS_AXES))
        return tn_read_axes(bake, field, node, &pending->value);
    if (change->verb == TN_SCALE || !tn_field_has(&field->record, TN_IS_WHOLE)) {
        return read_factor(bake, node, operators[change->verb - TN_ADD], &pending->operand);
    }
    tn_spelled_number spelled = {.text = ""};
    if (node->kind == TN_NODE_SCALAR) tn_spell_number(node, &spelled);
    if (!spelled.doubt && tn_parse_integer(spelled.text, spelled.length, &pending->value.integer) == TN_PARSED)
        return true;
    tn_refuse(bake, node, TN_WRONG_TYPE, "%s.%s is an integer, so $add takes a whole number, not %s",
              field->shape->name->text, field->name->text, tn_node_phrase(node).text);
    return false;
}

// `change->node` is a map of this one operator.
static bool read_operator(tn_baking *bake, const tn_field_plan *field, tn_author author, tn_content_change *change) {
    const tn_node *key = tn_node_key(change->node, 0);
    int which = tn_match_key(bake, key, operators, "as an operator");
    if (which < 0) return false;
    tn_verb verb = (tn_verb)(TN_ADD + which);
    if (verb >= TN_APPEND ? !field->item || tn_field_has(&field->record, TN_HAS_LENGTH)
                          : !tn_field_has(&field->record, TN_HAS_BOUNDS)) {
        tn_refuse(bake, key, TN_BAD_OPERATOR, "%s works on %s, which %s.%s is not", operators[which],
                  verb < TN_APPEND ? "a number or a vector"
                  : field->item    ? "a list that can grow"
                                   : "a list",
                  field->shape->name->text, field->name->text);
        return false;
    }
    change->verb = (uint8_t)verb;
    return read_operand(bake, field, tn_node_value(change->node, 0), author, change);
}

// No field takes more than two. They apply in one order however they are written, since JSON and Lua keep none.
static bool read_operators(tn_baking *bake, const tn_field_plan *field, tn_content_change like, tn_author author,
                           tn_field_changes *changes) {
    uint32_t count = tn_node_count(like.node);
    for (uint32_t i = 0; i < count; i++) {
        tn_content_change change = like;
        if (count > 1) change.node = tn_make_pair(bake, tn_node_key(like.node, i), tn_node_value(like.node, i));
        if (!change.node || !read_operator(bake, field, author, &change)) return false;
        bool is_second = count > 1 && (change.verb == TN_ADD || change.verb == TN_APPEND);
        changes->items[is_second] = change;
    }
    changes->count = count;
    return true;
}

static bool has_operators(const tn_node *node) {
    return node->kind == TN_NODE_MAP && tn_node_count(node) &&
           (tn_node_text(tn_node_key(node, 0))[0] == '$' ||
            tn_lacks_dollar(tn_node_key(node, 0), operators, TN_COUNT_OF(operators)));
}

tn_field_changes tn_read_changes(tn_baking *bake, const tn_field_plan *field, tn_content_change change,
                                 tn_author author) {
    change.verb = TN_SET;
    tn_field_changes changes = {{change}, 1};
    tn_content_change *first = changes.items;
    bool sound = !field->broken;
    if (!sound || tn_removes_value(bake, field, change.node, false)) {
        first->verb = TN_FORGET;
    } else if (change.node->flags & TN_NODE_FROM_MAP && tn_is_unset_property(bake, field, change.node)) {
        changes.count = 0;
    } else if (tn_merges_by_part(field)) {
        first->verb = TN_MERGE;
        first->pending.parts = tn_read_parts(bake, field, change, author);
        sound = first->pending.parts;
    } else if (has_operators(change.node)) {
        sound = read_operators(bake, field, change, author, &changes);
    } else {
        sound = tn_read_pending(bake, field, change.node, author, &first->pending);
    }
    change.broken = true;
    return sound ? changes : (tn_field_changes){{change}, 1};
}

// ---- Applying them ----

tn_bound tn_operand_of(const tn_field_plan *field, const tn_content_change *change) {
    if (change->verb == TN_ADD && tn_field_has(&field->record, TN_IS_WHOLE))
        return (tn_bound){.integer = change->pending.value.integer};
    return (tn_bound){.number = change->pending.operand};
}

static bool change_number(tn_baking *bake, const tn_field_plan *field, const tn_content_change *change,
                          tn_bound operand, tn_value *value) {
    tn_objection objection;
    tn_status status = tn_apply_arithmetic(tn_site_of(bake, field), (tn_verb)change->verb, operand, value, &objection);
    if (status) tn_refuse(bake, change->node, status, "%s", objection.message);
    return !status;
}

static bool change_axes(tn_baking *bake, const tn_field_plan *field, const tn_content_change *change, tn_value *value) {
    for (uint32_t i = 0; i < tn_axis_count(&field->record); i++) {
        double operand = change->verb == TN_ADD
                             ? tn_number_as_written(&field->record, (tn_value){.number = change->pending.value.axes[i]})
                             : change->pending.operand;
        tn_value axis = {.number = value->axes[i]};
        if (!change_number(bake, field, change, (tn_bound){.number = operand}, &axis)) return false;
        value->axes[i] = axis.number;
    }
    return true;
}

static bool holds(const tn_baking *bake, const tn_field_plan *item, tn_range cells, tn_pending_value sought) {
    for (uint32_t i = 0; i < cells.count; i++) {
        if (tn_same_pending(bake, item, bake->cells.items[cells.first + i], sought)) return true;
    }
    return false;
}

// Whether the item was in the list until a package that the remover knows nothing of took it out.
static bool was_taken(const tn_baking *bake, const tn_field_plan *field, const tn_content_change *removal,
                      tn_pending_value item) {
    bool by_stranger = false;
    for (uint32_t at = removal->previous; at; at = bake->changes.items[at].previous) {
        const tn_content_change *earlier = &bake->changes.items[at];
        bool named = earlier->verb != TN_FORGET && holds(bake, field->item, earlier->pending.cells, item);
        if (named && earlier->verb != TN_REMOVE) return by_stranger;
        if (!named && (earlier->verb == TN_APPEND || earlier->verb == TN_REMOVE)) continue;
        if (tn_reaches(bake, removal->package, earlier->package)) return false;
        by_stranger = true;
    }
    return by_stranger && holds(bake, field->item, field->default_value.cells, item);
}

// Both lists may be long, so the items to remove are found by their hashes.
static bool remove_items(tn_baking *bake, const tn_field_plan *field, const tn_content_change *change, tn_range list) {
    enum { SOUGHT = 1, FOUND };
    tn_range operand = change->pending.cells;
    tn_map sought = {0};
    for (uint32_t i = 0; i < operand.count; i++)
        tn_remember(bake, &sought, tn_hash_pending(bake, field->item, bake->cells.items[operand.first + i]), SOUGHT);
    for (uint32_t i = 0; i < list.count; i++) {
        tn_pending_value item = bake->cells.items[list.first + i];
        uint64_t hash = tn_hash_pending(bake, field->item, item);
        (void)(tn_map_get(&sought, hash) ? tn_remember(bake, &sought, hash, FOUND) : tn_keep(bake, &bake->cells, item));
    }
    const tn_node *names = tn_cell_as_list(&bake->document, tn_node_value(change->node, 0));
    uint32_t idle = 0;
    for (uint32_t i = 0; names && i < operand.count && idle < TN_MOST_ERRORS; i++) {
        tn_pending_value item = bake->cells.items[operand.first + i];
        bool found = bake->merger.doubtful || tn_map_get(&sought, tn_hash_pending(bake, field->item, item)) == FOUND ||
                     was_taken(bake, field, change, item);
        tn_note_removal(bake, (tn_unmatched_removal){.node = tn_node_item(names, i), .field = field}, found);
        idle += !found;
    }
    tn_map_free(bake->allocator, &sought);
    return !tn_stopped(bake);
}

static bool copy_items(tn_baking *bake, tn_range items) {
    for (uint32_t i = 0; i < items.count; i++) {
        tn_pending_value item = bake->cells.items[items.first + i];
        if (!tn_keep(bake, &bake->cells, item)) return false;
    }
    return true;
}

static bool change_list(tn_baking *bake, const tn_field_plan *field, const tn_content_change *change, tn_range *list) {
    uint32_t first = bake->cells.count;
    bool changed = change->verb == TN_REMOVE ? remove_items(bake, field, change, *list)
                                             : copy_items(bake, *list) && copy_items(bake, change->pending.cells);
    *list = (tn_range){first, bake->cells.count - first};
    return changed;
}

bool tn_apply_operator(tn_baking *bake, const tn_field_plan *field, const tn_content_change *change,
                       tn_pending_value *pending) {
    if (field->item) return change_list(bake, field, change, &pending->cells);
    if (tn_field_has(&field->record, TN_HAS_AXES)) return change_axes(bake, field, change, &pending->value);
    return change_number(bake, field, change, tn_operand_of(field, change), &pending->value);
}

// ---- Removals that find nothing ----

enum { REMOVAL_IDLE = 1, REMOVAL_USED };

// The items of a list in a sheet's cell all have the cell's place.
static uint64_t removal_key(tn_baking *bake, const tn_node *node) {
    return tn_pair_key(node->place, node->kind == TN_NODE_SCALAR ? tn_spelling_id(&bake->document, node->spelling) : 0);
}

void tn_note_removal(tn_baking *bake, tn_unmatched_removal removal, bool found) {
    uint64_t key = removal_key(bake, removal.node);
    uint32_t known = tn_map_get(&bake->used_removals, key);
    if (!known && !found) (void)tn_keep(bake, &bake->unmatched_removals, removal);
    if (known != REMOVAL_USED) tn_remember(bake, &bake->used_removals, key, found ? REMOVAL_USED : REMOVAL_IDLE);
}

void tn_refuse_unmatched_removals(tn_baking *bake) {
    for (uint32_t i = 0; i < bake->unmatched_removals.count && !tn_stopped(bake); i++) {
        const tn_unmatched_removal *removal = &bake->unmatched_removals.items[i];
        const tn_node *node = removal->node;
        if (tn_map_get(&bake->used_removals, removal_key(bake, node)) == REMOVAL_USED) continue;
        if (removal->field) {
            tn_refuse(bake, node, TN_BAD_OPERATOR, "%s is not in %s.%s, so $remove has nothing to remove",
                      node->kind == TN_NODE_SCALAR ? tn_node_phrase(node).text : "this item",
                      removal->field->shape->name->text, removal->field->name->text);
        } else {
            tn_refuse(bake, node, TN_BAD_OPERATOR, "there is no %s %s here, so $remove has nothing to remove",
                      removal->kind, tn_node_phrase(node).text);
        }
    }
}
