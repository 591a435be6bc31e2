// Reading a node as the value of a field.
#include "pending.h"

#include "aseprite.h"
#include "bake/common/names.h"
#include "base/hash.h"
#include "gate.h"
#include "names/normal_form.h"
#include "parts.h"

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
    if (!tn_field_has(&field->record, TN_HAS_BOUNDS)) {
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
    } else if (tn_field_has(&field->record, TN_HAS_WORDS)) {
        // An enum may also be given a number, or the second of two words for one value.
        const char *word = tn_word_for(&bake->catalog, &field->record, value->word);
        if (word && tn_same_but_case(spelled.text, spelled.length, word)) tn_check_spelling(bake, node, word);
    }
    return !status;
}

bool tn_read_axes(tn_baking *bake, const tn_field_plan *field, const tn_node *node, tn_value *value) {
    if (tn_means_colour(&field->record, tn_node_text(node))) {
        tn_objection objection;
        tn_status status = tn_parse_colour_axes(tn_site_of(bake, field), tn_node_text(node), value, &objection);
        if (status) tn_refuse(bake, node, status, "%s", objection.message);
        return !status;
    }
    const tn_node *list = tn_cell_as_list(&bake->document, node);
    if (!list) return false;
    uint32_t axes = tn_axis_count(&field->record);
    // YAML takes a colour with no quotes for a comment, which leaves `vector3 =` with nothing.
    if (list->kind != TN_NODE_LIST || (list != node && !tn_node_count(list) && axes > 2))
        return refuse_type(bake, field, node);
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

static const char *text_for(const tn_baking *bake, const tn_field_plan *field, const tn_node *node) {
    const char *written = tn_node_as_written(node);
    if (written == tn_node_text(node)) return written;
    const char *package = bake->packages.items[field->shape->package].name;
    return tn_text_field_holds_name(package, field->name->text) ? tn_node_text(node) : written;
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
    if (field->record.type == TN_ASSET) {
        value->asset = tn_use_asset(bake, node, package, NULL);
        if (value->asset.id) tn_read_if_sprite_sheet(bake, field, node, value->asset);
        return value->asset.id;
    }
    value->text = tn_publish_text(bake, tn_node_text(node));
    return check_gate(bake, field, node, package);
}

// They wait as a text, since no value has room for them.
static bool read_characters(tn_baking *bake, const tn_field_plan *field, const tn_node *node, tn_value *value) {
    if (node->kind != TN_NODE_SCALAR) return refuse_type(bake, field, node);
    tn_objection objection;
    tn_status status = tn_check_characters(tn_site_of(bake, field), strlen(tn_node_as_written(node)), &objection);
    if (status) tn_refuse(bake, node, status, "%s", objection.message);
    if (!status) value->text = tn_publish_text(bake, tn_node_as_written(node));
    return !status;
}

// ---- Lists and records ----

bool tn_take_cells(tn_baking *bake, uint32_t count, tn_range *cells) {
    *cells = (tn_range){bake->cells.count, count};
    return tn_lengthen(bake, &bake->cells, (size_t)bake->cells.count + count);
}

bool tn_read_items(tn_baking *bake, const tn_field_plan *field, const tn_node *node, tn_author author,
                   tn_range *cells) {
    if (tn_is_nothing(node) || (node->kind == TN_NODE_MAP && !tn_node_count(node))) return true;
    const tn_node *list = tn_cell_as_list(&bake->document, node);
    if (!list) return false;
    if (list->kind != TN_NODE_LIST) return refuse_type(bake, field, node);
    if (!tn_take_cells(bake, tn_node_count(list), cells)) return false;
    bool sound = true;
    for (uint32_t i = 0; i < cells->count && !tn_stopped(bake); i++) {
        tn_pending_value item;
        sound &= tn_read_pending(bake, field->item, tn_node_item(list, i), author, &item);
        bake->cells.items[cells->first + i] = item;
    }
    return sound;
}

static bool read_whole(tn_baking *bake, const tn_field_plan *field, const tn_node *node, tn_author author,
                       tn_pending_value *pending) {
    tn_content_change like = {.node = node, .package = (uint16_t)author.package};
    const tn_part_changes *parts = tn_read_parts(bake, field, like, author);
    return parts && tn_work_out_parts((tn_working){bake, node, false}, field, &parts, 1, pending);
}

bool tn_check_pending(tn_baking *bake, const tn_field_plan *field, tn_pending_value pending, const tn_node *blamed) {
    if (!tn_has_room_for(&field->record, pending.cells.count)) {
        tn_refuse(bake, blamed, TN_OUT_OF_RANGE, "%s.%s has a capacity of %u, and would hold %u items",
                  field->shape->name->text, field->name->text, field->record.capacity, pending.cells.count);
        return false;
    }
    tn_objection objection;
    tn_status status = tn_check_bounds(tn_site_of(bake, field), pending.value, &objection);
    if (status) tn_refuse(bake, blamed, status, "%s", objection.message);
    return !status;
}

bool tn_read_pending(tn_baking *bake, const tn_field_plan *field, const tn_node *node, tn_author author,
                     tn_pending_value *pending) {
    memset(pending, 0, sizeof *pending);
    if (field->broken) return false;
    if (node->flags & TN_NODE_FROM_MAP) node = tn_fit_property(bake, field, node, author.package);
    if (!node) return false;
    switch ((tn_field_type)field->record.type) {
    case TN_TEXT:
        if (field->record.flags & TN_FIELD_GATE) return read_name(bake, field, node, author.package, &pending->value);
        if (node->kind != TN_NODE_SCALAR) return refuse_type(bake, field, node);
        pending->value.text = tn_publish_text(bake, text_for(bake, field, node));
        return true;
    case TN_CHARS: return read_characters(bake, field, node, &pending->value);
    case TN_REF:
    case TN_ASSET: return read_name(bake, field, node, author.package, &pending->value);
    case TN_LINK:
    case TN_ENTITY:
        if (tn_is_none(node)) return true;
        pending->link.name = node;
        pending->link.in_placement = author.in_placement;
        return node->kind == TN_NODE_SCALAR || refuse_type(bake, field, node);
    case TN_MAP:
    case TN_RECORD: return read_whole(bake, field, node, author, pending);
    case TN_LIST:
    case TN_FIXED_ARRAY:
    case TN_BOUNDED:
        return tn_read_items(bake, field, node, author, &pending->cells) &&
               tn_check_pending(bake, field, *pending, node);
    case TN_VECTOR:
        return tn_read_axes(bake, field, node, &pending->value) && tn_check_pending(bake, field, *pending, node);
    case TN_NUMBER:
    case TN_PRECISE:
    case TN_INTEGER:
    case TN_UNSIGNED:
    case TN_FLAG:
    case TN_WORD:
        return read_scalar(bake, field, node, &pending->value) && tn_check_pending(bake, field, *pending, node);
    }
    return false;
}

bool tn_same_pending(const tn_baking *bake, const tn_field_plan *field, tn_pending_value one, tn_pending_value other) {
    if (tn_field_has(&field->record, TN_IS_ENTITY)) {
        return one.link.name && other.link.name ? tn_same_spelling(one.link.name->spelling, other.link.name->spelling)
                                                : one.link.name == other.link.name;
    }
    if (tn_field_has(&field->record, TN_HAS_CHARACTERS)) return one.value.text.id == other.value.text.id;
    if (!field->item && !field->item_shape) {
        unsigned char bytes[2][sizeof(tn_value)] = {0};
        tn_write_value(&field->record, bytes[0], one.value);
        tn_write_value(&field->record, bytes[1], other.value);
        return memcmp(bytes[0], bytes[1], sizeof bytes[0]) == 0;
    }
    bool same = one.cells.count == other.cells.count;
    for (uint32_t i = 0; same && i < one.cells.count; i++) {
        const tn_field_plan *part = field->item ? field->item : field->item_shape->fields.items[i];
        same = tn_same_pending(bake, part, bake->cells.items[one.cells.first + i],
                               bake->cells.items[other.cells.first + i]);
    }
    return same;
}

uint64_t tn_hash_pending(const tn_baking *bake, const tn_field_plan *field, tn_pending_value pending) {
    if (tn_field_has(&field->record, TN_IS_ENTITY))
        return pending.link.name ? tn_hash_string(tn_node_text(pending.link.name)) : 0;
    if (tn_field_has(&field->record, TN_HAS_CHARACTERS)) return tn_hash_mix(0, pending.value.text.id);
    if (!field->item && !field->item_shape) {
        unsigned char bytes[sizeof(tn_value)] = {0};
        tn_write_value(&field->record, bytes, pending.value);
        return tn_hash_bytes(bytes, sizeof bytes);
    }
    uint64_t hash = pending.cells.count;
    for (uint32_t i = 0; i < pending.cells.count; i++) {
        const tn_field_plan *part = field->item ? field->item : field->item_shape->fields.items[i];
        hash = tn_hash_mix(hash, tn_hash_pending(bake, part, bake->cells.items[pending.cells.first + i]));
    }
    return hash;
}
