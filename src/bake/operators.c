// $add, $scale, $append and $remove on a field, and defaults that name another field.
#include "base/number.h"
#include "drafts.h"

#include <math.h>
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
                         tn_change *change) {
    tn_draft *draft = &change->draft;
    if (field->item) return tn_read_items(bake, field, node, author, &draft->cells);
    if (change->verb == TN_ADD && field->record.type == TN_VECTOR)
        return tn_read_axes(bake, field, node, &draft->value);
    if (change->verb == TN_SCALE || field->record.type == TN_NUMBER) {
        return read_factor(bake, node, operators[change->verb - TN_ADD], &draft->operand);
    }
    tn_spelled_number spelled = {.text = ""};
    if (node->kind == TN_NODE_SCALAR) tn_spell_number(node, &spelled);
    if (!spelled.doubt && tn_parse_integer(spelled.text, spelled.length, &draft->value.integer) == TN_PARSED)
        return true;
    tn_refuse(bake, node, TN_WRONG_TYPE, "%s.%s is an integer, so $add takes a whole number, not %s",
              field->shape->name->text, field->name->text, tn_node_phrase(node).text);
    return false;
}

bool tn_read_change(tn_baking *bake, const tn_field_plan *field, const tn_node *node, tn_author author,
                    tn_change *change) {
    if (tn_is_removal(node) && !(node->flags & TN_NODE_QUOTED)) {
        tn_refuse(bake, node, TN_BAD_OPERATOR,
                  "a field cannot be removed; give %s.%s a value, or remove all of it with `%s: $remove`",
                  field->shape->name->text, field->name->text, field->shape->name->text);
        return false;
    }

    bool is_operator = node->kind == TN_NODE_MAP && tn_node_count(node) &&
                       (tn_node_text(tn_node_key(node, 0))[0] == '$' ||
                        tn_lacks_dollar(tn_node_key(node, 0), operators, TN_COUNT_OF(operators)));
    if (!is_operator || field->broken) return tn_read_draft(bake, field, node, author, &change->draft);
    if (tn_node_count(node) > 1) {
        tn_refuse(bake, tn_node_key(node, 1), TN_BAD_OPERATOR,
                  "a field takes one operator at a time; put the other in a variant");
        return false;
    }
    const tn_node *key = tn_node_key(node, 0);
    int which = tn_match_key(bake, key, operators, "as an operator");
    if (which < 0) return false;
    tn_verb verb = (tn_verb)(TN_ADD + which);
    uint32_t type = field->record.type;
    bool takes_arithmetic = tn_is_numeric(type) || type == TN_VECTOR;
    if (verb >= TN_APPEND ? !field->item : !takes_arithmetic) {
        tn_refuse(bake, key, TN_BAD_OPERATOR, "%s works on %s, which %s.%s is not", operators[which],
                  verb >= TN_APPEND ? "a list" : "a number or a vector", field->shape->name->text, field->name->text);
        return false;
    }
    change->verb = (uint8_t)verb;
    return read_operand(bake, field, tn_node_value(node, 0), author, change);
}

// ---- Applying them ----

static bool convert(tn_baking *bake, const tn_field_plan *field, double number, const tn_node *blamed,
                    tn_value *value) {
    tn_objection objection;
    tn_status status = tn_convert_number(tn_site_of(bake, field), number, value, &objection);
    if (status) tn_refuse(bake, blamed, status, "%s", objection.message);
    return !status;
}

// The number that the designer wrote, as near as a double comes: 0.1, not 0.100000001490116.
static double as_written(float number) {
    tn_number_text text = tn_format_number(number);
    double exact = number;
    (void)tn_parse_double(text.text, strlen(text.text), &exact);
    return exact;
}

static bool change_integer(tn_baking *bake, const tn_field_plan *field, const tn_change *change, tn_value *value) {
    int64_t base = value->integer;
    if (change->verb == TN_SCALE) {
        // 1.15 is a hair under that in binary, and 10 times it must still round up.
        double product = (double)base * change->draft.operand;
        double nudged = fabs(product) < 0x1p40 ? product * (1 + 0x1p-50) : product;
        return convert(bake, field, round(nudged), change->node, value);
    }
    int64_t added = change->draft.value.integer;
    if (added > 0 ? base > INT64_MAX - added : base < INT64_MIN - added) {
        tn_refuse(bake, change->node, TN_OUT_OF_RANGE, "this $add overflows %s.%s", field->shape->name->text,
                  field->name->text);
        return false;
    }
    value->integer += added;
    return true;
}

static bool change_floats(tn_baking *bake, const tn_field_plan *field, const tn_change *change, tn_value *value) {
    for (uint32_t i = 0; i < tn_axis_count(&field->record); i++) {
        bool by_axis = change->verb == TN_ADD && field->record.type == TN_VECTOR;
        double operand = by_axis ? as_written(change->draft.value.axes[i]) : change->draft.operand;
        double base = as_written(value->axes[i]);
        tn_value result;
        if (!convert(bake, field, change->verb == TN_ADD ? base + operand : base * operand, change->node, &result))
            return false;
        value->axes[i] = result.number;
    }
    return true;
}

static bool holds(const tn_baking *bake, const tn_field_plan *item, tn_range cells, tn_draft sought) {
    for (uint32_t i = 0; i < cells.count; i++) {
        if (tn_same_drafts(bake, item, bake->cells.items[cells.first + i], sought)) return true;
    }
    return false;
}

// Whether the item was in the list until a package that the remover knows nothing of took it out.
static bool was_taken(const tn_baking *bake, const tn_field_plan *field, const tn_change *removal, tn_draft item) {
    bool by_stranger = false;
    for (uint32_t at = removal->previous; at; at = bake->changes.items[at].previous) {
        const tn_change *earlier = &bake->changes.items[at];
        bool named = earlier->verb != TN_FORGET && holds(bake, field->item, earlier->draft.cells, item);
        if (named && earlier->verb != TN_REMOVE) return by_stranger;
        if (!named && (earlier->verb == TN_APPEND || earlier->verb == TN_REMOVE)) continue;
        if (tn_reaches(bake, removal->package, earlier->package)) return false;
        by_stranger = true;
    }
    return by_stranger && holds(bake, field->item, field->default_value.cells, item);
}

// Both lists may be long, so the items to remove are found by their hashes.
static bool remove_items(tn_baking *bake, const tn_field_plan *field, const tn_change *change, tn_range list) {
    enum { SOUGHT = 1, FOUND };
    tn_range operand = change->draft.cells;
    tn_map sought = {0};
    for (uint32_t i = 0; i < operand.count; i++)
        tn_remember(bake, &sought, tn_hash_draft(bake, field->item, bake->cells.items[operand.first + i]), SOUGHT);
    for (uint32_t i = 0; i < list.count; i++) {
        tn_draft item = bake->cells.items[list.first + i];
        uint64_t hash = tn_hash_draft(bake, field->item, item);
        (void)(tn_map_get(&sought, hash) ? tn_remember(bake, &sought, hash, FOUND) : tn_keep(bake, &bake->cells, item));
    }
    const tn_node *names = tn_cell_as_list(&bake->document, tn_node_value(change->node, 0));
    uint32_t idle = 0;
    for (uint32_t i = 0; names && i < operand.count && idle < TN_MOST_ERRORS; i++) {
        tn_draft item = bake->cells.items[operand.first + i];
        bool found = bake->merger.doubtful || tn_map_get(&sought, tn_hash_draft(bake, field->item, item)) == FOUND ||
                     was_taken(bake, field, change, item);
        tn_note_removal(bake, (tn_idle_removal){.node = tn_node_item(names, i), .field = field}, found);
        idle += !found;
    }
    tn_map_free(bake->allocator, &sought);
    return !tn_stopped(bake);
}

static bool copy_items(tn_baking *bake, tn_range items) {
    for (uint32_t i = 0; i < items.count; i++) {
        tn_draft item = bake->cells.items[items.first + i];
        if (!tn_keep(bake, &bake->cells, item)) return false;
    }
    return true;
}

static bool change_list(tn_baking *bake, const tn_field_plan *field, const tn_change *change, tn_range *list) {
    uint32_t first = bake->cells.count;
    bool changed = change->verb == TN_REMOVE ? remove_items(bake, field, change, *list)
                                             : copy_items(bake, *list) && copy_items(bake, change->draft.cells);
    *list = (tn_range){first, bake->cells.count - first};
    return changed;
}

bool tn_apply_operator(tn_baking *bake, const tn_field_plan *field, const tn_change *change, tn_draft *draft) {
    if (field->item) return change_list(bake, field, change, &draft->cells);
    return (field->record.type == TN_INTEGER ? change_integer : change_floats)(bake, field, change, &draft->value);
}

bool tn_follow_default(tn_baking *bake, const tn_field_plan *field, tn_draft named, const tn_node *blamed,
                       tn_draft *draft) {
    uint32_t type = field->default_field->record.type;
    *draft = named;
    if (type == field->record.type) return true;
    return convert(bake, field, type == TN_INTEGER ? (double)named.value.integer : named.value.number, blamed,
                   &draft->value);
}

// ---- Removals that find nothing ----

enum { REMOVAL_IDLE = 1, REMOVAL_USED };

// The items of a list in a sheet's cell all have the cell's place.
static uint64_t removal_key(tn_baking *bake, const tn_node *node) {
    return tn_pair_key(node->place, node->kind == TN_NODE_SCALAR ? tn_spelling_id(&bake->document, node->spelling) : 0);
}

void tn_note_removal(tn_baking *bake, tn_idle_removal removal, bool found) {
    uint64_t key = removal_key(bake, removal.node);
    uint32_t known = tn_map_get(&bake->used_removals, key);
    if (!known && !found) (void)tn_keep(bake, &bake->idle_removals, removal);
    if (known != REMOVAL_USED) tn_remember(bake, &bake->used_removals, key, found ? REMOVAL_USED : REMOVAL_IDLE);
}

void tn_refuse_idle_removals(tn_baking *bake) {
    for (uint32_t i = 0; i < bake->idle_removals.count && !tn_stopped(bake); i++) {
        const tn_idle_removal *removal = &bake->idle_removals.items[i];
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
