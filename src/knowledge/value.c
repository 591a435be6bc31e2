// What ids stand for, and what is done to each field of a shape in turn.
#include "value.h"

#include "base/json.h"

static tn_slice made_slice(const tn_dictionary *dictionary, uint32_t id, size_t item_size) {
    uint32_t index = id & ~TN_MADE_IN_PLAY;
    bool fits = index < dictionary->made.count && dictionary->made.items[index].item_size == item_size;
    return fits ? dictionary->made.items[index] : (tn_slice){0};
}

const char *tn_text_in(const tn_dictionary *dictionary, tn_text text) {
    if (text.id < tn_interner_count(&dictionary->catalog->texts)) return tn_catalog_text(dictionary->catalog, text);
    const char *made = text.id & TN_MADE_IN_PLAY ? made_slice(dictionary, text.id, TN_TEXT_ITEM_SIZE).items : NULL;
    return made ? made : "";
}

tn_slice tn_list_in(const tn_dictionary *dictionary, tn_list list, size_t item_size) {
    const tn_catalog *catalog = dictionary->catalog;
    if (item_size == TN_TEXT_ITEM_SIZE) return (tn_slice){0};
    if (list.id & TN_MADE_IN_PLAY) return made_slice(dictionary, list.id, item_size);
    if (list.id >= catalog->slices.count) return (tn_slice){0};
    const tn_slice_record *record = &catalog->slices.items[list.id];
    if (record->item_size != item_size || record->count == 0) return (tn_slice){0};
    return (tn_slice){catalog->data.items + record->offset, record->count, record->item_size};
}

void tn_copy_described(const tn_catalog *catalog, const tn_field_record *field, void *to, const void *from) {
    if (tn_field_has(field, TN_HAS_FIELDS)) {
        tn_range fields = catalog->shapes.items[field->record.id].fields;
        for (uint32_t i = 0; i < fields.count; i++) {
            const tn_field_record *part = &catalog->fields.items[fields.first + i];
            tn_copy_described(catalog, part, (char *)to + part->offset, (const char *)from + part->offset);
        }
    } else if (tn_field_has(field, TN_HAS_LENGTH)) {
        const tn_field_record *item = &catalog->fields.items[field->item];
        for (size_t at = 0; at < field->size; at += item->size)
            tn_copy_described(catalog, item, (char *)to + at, (const char *)from + at);
    } else {
        memcpy(to, from, field->size);
    }
}

const tn_field_record *tn_innermost_item(const tn_catalog *catalog, const tn_field_record *field) {
    while (tn_field_has(field, TN_HAS_ITEMS)) field = &catalog->fields.items[field->item];
    return field;
}

const tn_field_record *tn_differing_field(const tn_dictionary *one, const tn_dictionary *other, tn_shape shape,
                                          const void *bytes, const void *other_bytes) {
    tn_range fields = one->catalog->shapes.items[shape.id].fields;
    for (uint32_t i = 0; i < fields.count; i++) {
        const tn_field_record *field = &one->catalog->fields.items[fields.first + i];
        if (!tn_same_field(one, other, field, (const char *)bytes + field->offset,
                           (const char *)other_bytes + field->offset))
            return field;
    }
    return NULL;
}

uint64_t tn_hash_shape(const tn_dictionary *dictionary, tn_shape shape, const void *bytes) {
    const tn_catalog *catalog = dictionary->catalog;
    tn_range fields = catalog->shapes.items[shape.id].fields;
    uint64_t hash = 0;
    for (uint32_t i = 0; i < fields.count; i++) {
        const tn_field_record *field = &catalog->fields.items[fields.first + i];
        hash = tn_hash_mix(hash, tn_hash_field(dictionary, field, (const char *)bytes + field->offset));
    }
    return hash;
}

void tn_put_json_shape(const tn_value_printer *printer, tn_shape shape, const void *bytes) {
    const tn_catalog *catalog = printer->dictionary->catalog;
    tn_range fields = catalog->shapes.items[shape.id].fields;
    tn_json json = {.out = printer->out};
    tn_json_begin_object(&json, NULL);
    for (uint32_t i = 0; i < fields.count; i++) {
        const tn_field_record *field = &catalog->fields.items[fields.first + i];
        (void)tn_json_value(&json, tn_catalog_text(catalog, field->name));
        tn_put_json_field(printer, field, (const char *)bytes + field->offset);
    }
    tn_json_end_object(&json);
}

static void walk_placed_items(const tn_walk *walk, const tn_field_record *field, size_t offset) {
    tn_slice items = tn_items_in(&(tn_dictionary){.catalog = walk->catalog}, field, walk->bytes + offset);
    size_t first = (size_t)((const unsigned char *)items.items - walk->bytes);
    for (size_t i = 0; i < items.count; i++)
        tn_walk_field(walk, &walk->catalog->fields.items[field->item], first + i * items.item_size);
}

void tn_walk_field(const tn_walk *walk, const tn_field_record *field, size_t offset) {
    if (!tn_holds_parts(tn_type_of(field))) {
        walk->visit(walk, field, offset);
    } else if (tn_field_has(field, TN_HAS_FIELDS)) {
        tn_walk_shape(walk, field->record, offset);
    } else {
        walk_placed_items(walk, field, offset);
    }
}

void tn_walk_items(const tn_walk *walk, const tn_field_record *field, tn_slice items) {
    tn_walk inner = {walk->catalog, walk->visit, items.items, walk->user};
    for (size_t i = 0; i < items.count; i++)
        tn_walk_field(&inner, &walk->catalog->fields.items[field->item], i * items.item_size);
}

void tn_walk_shape(const tn_walk *walk, tn_shape shape, size_t offset) {
    tn_range fields = walk->catalog->shapes.items[shape.id].fields;
    for (uint32_t i = 0; i < fields.count; i++) {
        const tn_field_record *field = &walk->catalog->fields.items[fields.first + i];
        tn_walk_field(walk, field, offset + field->offset);
    }
}
