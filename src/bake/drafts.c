// Reading a node as the value of a field.
#include "drafts.h"

#include "base/hash.h"
#include "names.h"
#include "states/gate.h"

#include <string.h>

static bool refuse_type(tn_baking *bake, const tn_field_plan *field, const tn_node *node) {
    tn_objection objection;
    tn_status status = tn_object_to_type(tn_site_of(bake, field), tn_node_phrase(node).text, &objection);
    tn_refuse(bake, node, status, "%s", objection.message);
    return false;
}

static bool read_scalar(tn_baking *bake, const tn_field_plan *field, const tn_node *node, tn_value *value) {
    if (node->kind != TN_NODE_SCALAR) return refuse_type(bake, field, node);
    tn_spelled_number spelled = {.text = node->spelling->text, .length = node->spelling->length};
    uint32_t type = field->record.type;
    if (type == TN_WORD || type == TN_FLAG) {
        tn_piece word = tn_trimmed(node);
        spelled.text = word.start;
        spelled.length = tn_piece_length(word);
    } else {
        tn_spell_number(node, &spelled);
    }
    if (spelled.doubt) {
        tn_refuse(bake, node, TN_AMBIGUOUS_VALUE, "%s %s", tn_node_phrase(node).text, spelled.doubt);
        return false;
    }
    tn_objection objection;
    tn_status status = tn_parse_scalar(tn_site_of(bake, field), spelled.text, spelled.length, value, &objection);
    if (status) {
        tn_refuse(bake, node, status, "%s", objection.message);
    } else if (type == TN_WORD) {
        tn_check_spelling(bake, node, tn_word_in(&bake->catalog, &field->record, value->word));
    }
    return !status;
}

bool tn_read_axes(tn_baking *bake, const tn_field_plan *field, const tn_node *node, tn_value *value) {
    const tn_node *list = tn_cell_as_list(&bake->document, node);
    if (!list) return false;
    if (list->kind != TN_NODE_LIST) return refuse_type(bake, field, node);
    uint32_t axes = tn_axis_count(&field->record);
    if (tn_node_count(list) != axes) {
        tn_refuse(bake, node, TN_WRONG_TYPE, "%s.%s takes a vector of %u numbers, not of %u", field->shape->name->text,
                  field->name->text, axes, tn_node_count(list));
        return false;
    }
    bool sound = true;
    for (uint32_t i = 0; i < axes; i++) {
        tn_value axis = {0};
        sound &= read_scalar(bake, field, tn_node_item(list, i), &axis);
        value->axes[i] = axis.number;
    }
    return sound;
}

// ---- Names ----

static bool use_being(tn_baking *bake, const tn_field_plan *field, const tn_node *name, uint32_t package,
                      tn_being *being) {
    const tn_being_plan *found = tn_use_concrete_being(bake, name, package);
    if (!found) return false;
    being->id = found->definition.id;
    return (field->record.type == TN_REF && !field->record.role.id) ||
           tn_keep(bake, &bake->refs, (tn_ref_use){name, field, *being});
}

static bool check_gate(tn_baking *bake, const tn_field_plan *field, const tn_node *node, uint32_t package) {
    tn_gate gate;
    tn_status status = tn_compile_gate(tn_node_text(node), &gate);
    if (status) {
        const tn_node *culprit = tn_scalar_part(bake, node, gate.culprit.first, gate.culprit.count);
        tn_refuse(bake, culprit, status, "%s", gate.problem);
        return false;
    }
    bool sound = true;
    for (uint32_t i = 0; i < gate.count; i++) {
        const tn_node *name = tn_scalar_part(bake, node, gate.sensors[i].first, gate.sensors[i].count);
        tn_being sensor;
        sound &= name && use_being(bake, field, name, package, &sensor);
    }
    return sound;
}

// A ref, an asset or a gate.
static bool read_name(tn_baking *bake, const tn_field_plan *field, const tn_node *node, uint32_t package,
                      tn_value *value) {
    if (tn_is_none(node)) {
        if (field->record.flags & TN_FIELD_OPTIONAL) return true;
        tn_refuse(bake, node, TN_WRONG_TYPE, "%s.%s cannot be none; to allow that, declare it with `= none`",
                  field->shape->name->text, field->name->text);
        return false;
    }
    if (node->kind != TN_NODE_SCALAR) return refuse_type(bake, field, node);
    if (field->record.type == TN_REF) return use_being(bake, field, node, package, &value->being);
    if (field->record.type == TN_ASSET) return (value->asset = tn_use_asset(bake, node, package, NULL)).id;
    value->text = tn_publish_text(bake, tn_node_text(node));
    return check_gate(bake, field, node, package);
}

// ---- Lists and records ----

// An item may hold lists of its own, so its cell is taken before it is read.
static bool take_cells(tn_baking *bake, uint32_t count, tn_range *cells) {
    *cells = (tn_range){bake->cells.count, count};
    return tn_lengthen(bake, &bake->cells, (size_t)bake->cells.count + count);
}

bool tn_read_items(tn_baking *bake, const tn_field_plan *field, const tn_node *node, tn_author author,
                   tn_range *cells) {
    if (tn_is_nothing(node) || (node->kind == TN_NODE_MAP && !tn_node_count(node))) return true;
    const tn_node *list = tn_cell_as_list(&bake->document, node);
    if (!list) return false;
    if (list->kind != TN_NODE_LIST) return refuse_type(bake, field, node);
    if (!take_cells(bake, tn_node_count(list), cells)) return false;
    bool sound = true;
    for (uint32_t i = 0; i < cells->count && !tn_stopped(bake); i++) {
        tn_draft item;
        sound &= tn_read_draft(bake, field->item, tn_node_item(list, i), author, &item);
        bake->cells.items[cells->first + i] = item;
    }
    return sound;
}

static const tn_node *value_for(tn_baking *bake, const tn_field_plan *field, const tn_node *map) {
    for (uint32_t i = 0; i < tn_node_count(map); i++) {
        if (tn_field_named(bake, field->shape, tn_node_key(map, i)->spelling) == field) return tn_node_value(map, i);
    }
    return NULL;
}

// The value of a field that a record leaves out. Those that it gives are in `cells` already.
static bool fill_in(tn_baking *bake, const tn_field_plan *field, const tn_node *map, tn_range cells, tn_draft *draft) {
    if (field->record.flags & TN_FIELD_REQUIRED) {
        tn_refuse(bake, map, TN_MISSING_FIELD, "this item of %s needs a value for '%s'", field->shape->name->text,
                  field->name->text);
        return false;
    }
    const tn_field_plan *named = field->default_field;
    *draft = field->default_value;
    if (!named) return true;
    tn_draft source = bake->cells.items[cells.first + named->id - field->shape->record.fields.first];
    if (!value_for(bake, named, map) && !fill_in(bake, named, map, cells, &source)) return false;
    return tn_follow_default(bake, field, source, map, draft) && tn_check_draft(bake, field, *draft, map);
}

static bool read_record(tn_baking *bake, const tn_shape_plan *shape, const tn_node *map, tn_author author,
                        tn_range *cells) {
    if (!tn_expect_map(bake, map, shape->name->text) || !take_cells(bake, shape->fields.count, cells)) return false;
    bool sound = true;
    for (uint32_t i = 0; i < tn_node_count(map); i++) {
        const tn_field_plan *field = tn_use_field(bake, tn_node_key(map, i), shape);
        tn_draft draft = {0};
        sound &= field && tn_read_draft(bake, field, tn_node_value(map, i), author, &draft);
        if (field) bake->cells.items[cells->first + field->id - shape->record.fields.first] = draft;
    }
    bool complete = true;
    for (uint32_t i = 0; sound && i < shape->fields.count; i++) {
        if (value_for(bake, shape->fields.items[i], map)) continue;
        complete &= fill_in(bake, shape->fields.items[i], map, *cells, &bake->cells.items[cells->first + i]);
    }
    return sound && complete;
}

bool tn_check_draft(tn_baking *bake, const tn_field_plan *field, tn_draft draft, const tn_node *blamed) {
    if (field->record.type == TN_BOUNDED && draft.cells.count > field->record.capacity) {
        tn_refuse(bake, blamed, TN_OUT_OF_RANGE, "%s.%s has a capacity of %u, and would hold %u items",
                  field->shape->name->text, field->name->text, field->record.capacity, draft.cells.count);
        return false;
    }
    tn_objection objection;
    tn_status status = tn_check_bounds(tn_site_of(bake, field), draft.value, &objection);
    if (status) tn_refuse(bake, blamed, status, "%s", objection.message);
    return !status;
}

bool tn_read_draft(tn_baking *bake, const tn_field_plan *field, const tn_node *node, tn_author author,
                   tn_draft *draft) {
    memset(draft, 0, sizeof *draft);
    if (field->broken) return false;
    switch (field->record.type) {
    case TN_TEXT:
        if (field->record.flags & TN_FIELD_GATE) return read_name(bake, field, node, author.package, &draft->value);
        if (node->kind != TN_NODE_SCALAR) return refuse_type(bake, field, node);
        draft->value.text = tn_publish_text(bake, tn_node_text(node));
        return true;
    case TN_REF:
    case TN_ASSET: return read_name(bake, field, node, author.package, &draft->value);
    case TN_ENTITY:
        if (tn_is_none(node)) return true;
        draft->link.name = node;
        draft->link.in_placement = author.in_placement;
        return node->kind == TN_NODE_SCALAR || refuse_type(bake, field, node);
    case TN_RECORD: return read_record(bake, field->item_shape, node, author, &draft->cells);
    case TN_LIST:
    case TN_BOUNDED:
        return tn_read_items(bake, field, node, author, &draft->cells) && tn_check_draft(bake, field, *draft, node);
    case TN_VECTOR: return tn_read_axes(bake, field, node, &draft->value) && tn_check_draft(bake, field, *draft, node);
    default: return read_scalar(bake, field, node, &draft->value) && tn_check_draft(bake, field, *draft, node);
    }
}

bool tn_same_drafts(const tn_baking *bake, const tn_field_plan *field, tn_draft one, tn_draft other) {
    if (field->record.type == TN_ENTITY) {
        return one.link.name && other.link.name ? tn_same_spelling(one.link.name->spelling, other.link.name->spelling)
                                                : one.link.name == other.link.name;
    }
    if (!field->item && !field->item_shape) {
        unsigned char bytes[2][sizeof(tn_value)] = {0};
        tn_write_value(&field->record, bytes[0], one.value);
        tn_write_value(&field->record, bytes[1], other.value);
        return memcmp(bytes[0], bytes[1], sizeof bytes[0]) == 0;
    }
    bool same = one.cells.count == other.cells.count;
    for (uint32_t i = 0; same && i < one.cells.count; i++) {
        const tn_field_plan *part = field->item ? field->item : field->item_shape->fields.items[i];
        same = tn_same_drafts(bake, part, bake->cells.items[one.cells.first + i],
                              bake->cells.items[other.cells.first + i]);
    }
    return same;
}

uint64_t tn_hash_draft(const tn_baking *bake, const tn_field_plan *field, tn_draft draft) {
    if (field->record.type == TN_ENTITY) return draft.link.name ? tn_hash_string(tn_node_text(draft.link.name)) : 0;
    if (!field->item && !field->item_shape) {
        unsigned char bytes[sizeof(tn_value)] = {0};
        tn_write_value(&field->record, bytes, draft.value);
        return tn_hash_bytes(bytes, sizeof bytes);
    }
    uint64_t hash = draft.cells.count;
    for (uint32_t i = 0; i < draft.cells.count; i++) {
        const tn_field_plan *part = field->item ? field->item : field->item_shape->fields.items[i];
        hash = tn_hash_mix(hash, tn_hash_draft(bake, part, bake->cells.items[draft.cells.first + i]));
    }
    return hash;
}
