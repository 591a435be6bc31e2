// The values of a fit: a struct's defaults, and the base's values in their new layouts.
#include "fitting.h"

#include <string.h>

// ---- The program's ----

static void write_member_defaults(const tn_field *field, uint8_t *to) {
    tn_field_type type = tn_described_type(field);
    if (tn_type_has(type, TN_HAS_FIELDS)) tn_write_struct_defaults(field->item, to);
    if (!tn_type_has(type, TN_HAS_LENGTH)) return;
    tn_field item = tn_described_item(field);
    for (size_t at = 0; at < field->size; at += item.size) write_member_defaults(&item, to + at);
}

void tn_write_struct_defaults(const tn_type *type, uint8_t *to) {
    if (type->defaults) {
        memcpy(to, type->defaults, type->size);
        return;
    }
    TN_EACH_STATE_FIELD(field, type) write_member_defaults(field, to + field->offset);
}

static void find_early_id(const tn_walk *walk, const tn_field_record *field, size_t offset) {
    if (tn_field_has(field, TN_IS_POOLED | TN_IS_ENTITY | TN_MAY_BE_NONE) &&
        tn_read_value(field, walk->bytes + offset).integer)
        *(bool *)walk->user = true;
}

void tn_refuse_ids(tn_fitting *fit, const char *shape, const tn_field_record *field, const uint8_t *at) {
    bool has_id = false;
    tn_walk_field(&(tn_walk){&fit->catalog, find_early_id, at, &has_id}, field, 0);
    if (has_id)
        tn_refuse_struct(
            fit, shape, tn_catalog_text(&fit->catalog, field->name),
            "is given an id or a handle, and there are none yet; a being gives a text or a ref with TN_TEXT_VALUE");
}

// ---- The base's ----

static void move_base_shape(tn_fitting *fit, tn_shape shape, const uint8_t *from, uint32_t to);
static void move_base_field(tn_fitting *fit, uint32_t id, const uint8_t *from, uint32_t to);

static void move_base_items(tn_fitting *fit, uint32_t item, tn_slice items, uint32_t to) {
    for (uint32_t i = 0; i < items.count && !fit->status; i++) {
        move_base_field(fit, item, (const uint8_t *)items.items + (size_t)i * items.item_size,
                        to + i * fit->catalog.fields.items[item].size);
    }
}

// `from` and `to` are where the field itself lies.
static void move_base_field(tn_fitting *fit, uint32_t id, const uint8_t *from, uint32_t to) {
    tn_catalog *catalog = &fit->catalog;
    const tn_field_record *field = &catalog->fields.items[id];
    if (tn_field_has(field, TN_HAS_FIELDS)) {
        move_base_shape(fit, field->record, from, to);
        return;
    }
    if (!tn_holds_parts(tn_type_of(field))) memcpy(catalog->data.items + to, from, field->size);
    if (!tn_field_has(field, TN_HAS_ITEMS)) return;
    tn_slice items = tn_items_in(&(tn_dictionary){.catalog = fit->base}, &fit->base->fields.items[id], from);
    if (tn_type_of(field)->place_items) {
        uint8_t *first = catalog->data.items + to;
        if (!tn_field_has(field, TN_HAS_LENGTH)) first = tn_place_items(catalog, field, first, items.count);
        move_base_items(fit, field->item, items, (uint32_t)(first - catalog->data.items));
        return;
    }
    if (!items.count) return;
    uint64_t key = tn_pair_key(id, tn_read_value(field, from).list.id);
    tn_list list = {tn_map_get(&fit->slices, key)};
    tn_slice_record slice = {.count = items.count, .item_size = catalog->fields.items[field->item].size};
    size_t alignment = tn_field_alignment(catalog, &catalog->fields.items[field->item]);
    if (alignment < TN_BLOCK_ALIGNMENT) alignment = TN_BLOCK_ALIGNMENT;
    if (!list.id && tn_fit_has_room(fit, tn_catalog_add_data(catalog, (size_t)slice.count * slice.item_size, alignment,
                                                             &slice.offset))) {
        list.id = catalog->slices.count;
        tn_fit_has_room(fit, tn_array_push(&catalog->allocator, &catalog->slices, slice) &&
                                 tn_map_put(&catalog->allocator, &fit->slices, key, list.id));
        move_base_items(fit, field->item, items, slice.offset);
    }
    memcpy(catalog->data.items + to, &list, sizeof list);
}

static void move_base_shape(tn_fitting *fit, tn_shape shape, const uint8_t *from, uint32_t to) {
    tn_range fields = fit->base->shapes.items[shape.id].fields;
    for (uint32_t id = fields.first; id < fields.first + fields.count && !fit->status; id++) {
        move_base_field(fit, id, from + fit->base->fields.items[id].offset, to + fit->catalog.fields.items[id].offset);
    }
}

// The bytes that no field describes are the struct's own defaults or, where no struct is given, the base's.
static void move_base_value(tn_fitting *fit, tn_shape shape, const uint8_t *from, uint32_t to) {
    const tn_shape_record *record = &fit->base->shapes.items[shape.id];
    if (fit->structs.items[shape.id]) {
        tn_write_struct_defaults(fit->structs.items[shape.id], fit->catalog.data.items + to);
    } else if (record->size == fit->catalog.shapes.items[shape.id].size) {
        memcpy(fit->catalog.data.items + to, from, record->size);
    }
    move_base_shape(fit, shape, from, to);
}

static tn_row move_base_row(tn_fitting *fit, tn_row old) {
    tn_catalog *catalog = &fit->catalog;
    tn_range parts = fit->base->layouts.items[old.layout].parts;
    TN_ARRAY(tn_shape) shapes = {0};
    tn_row row = {0};
    for (uint32_t i = 0; i < parts.count; i++)
        tn_fit_has_room(fit,
                        tn_array_push(&catalog->allocator, &shapes, fit->base->parts.items[parts.first + i].shape));
    if (parts.count && !fit->status) {
        tn_fit_has_room(fit, tn_catalog_add_layout(catalog, shapes.items, shapes.count, &row.layout) &&
                                 tn_catalog_add_data(catalog, catalog->layouts.items[row.layout].size,
                                                     catalog->layouts.items[row.layout].alignment, &row.offset));
    }
    for (uint32_t i = 0; i < parts.count && !fit->status; i++) {
        tn_part part = fit->base->parts.items[parts.first + i];
        move_base_value(fit, part.shape, fit->base->data.items + old.offset + part.offset,
                        row.offset + tn_layout_part(catalog, row.layout, part.shape)->offset);
    }
    tn_array_free(&catalog->allocator, &shapes);
    return row;
}

void tn_move_base_values(tn_fitting *fit) {
    tn_catalog *catalog = &fit->catalog;
    for (tn_shape shape = {1}; shape.id < fit->base->shapes.count && !fit->status; shape.id++) {
        tn_shape_record *record = &catalog->shapes.items[shape.id];
        tn_fit_has_room(fit, tn_catalog_add_data(catalog, record->size, record->alignment, &record->defaults));
        if (!fit->status)
            move_base_value(fit, shape, fit->base->data.items + fit->base->shapes.items[shape.id].defaults,
                            record->defaults);
    }
    for (uint32_t i = 0; i < catalog->beings.count && !fit->status; i++)
        catalog->beings.items[i].row = move_base_row(fit, catalog->beings.items[i].row);
    for (uint32_t i = 0; i < catalog->placements.count && !fit->status; i++)
        catalog->placements.items[i].row = move_base_row(fit, catalog->placements.items[i].row);
}
