// Reading, writing and walking field values.
#include "value.h"

#include <string.h>

tn_value tn_read_value(const tn_field_record *field, const void *at) {
    tn_value value = {.axes = {0}};
    if (field->type == TN_FLAG) {
        value.flag = *(const unsigned char *)at != 0;
    } else if (field->type == TN_INTEGER && field->size == sizeof(int32_t)) {
        int32_t narrow;
        memcpy(&narrow, at, sizeof narrow);
        value.integer = narrow;
    } else {
        memcpy(&value, at, field->size);
    }
    return value;
}

void tn_write_value(const tn_field_record *field, void *at, tn_value value) {
    if (field->type == TN_INTEGER && field->size == sizeof(int32_t)) {
        int32_t narrow = (int32_t)value.integer;
        memcpy(at, &narrow, sizeof narrow);
    } else {
        memcpy(at, &value, field->size);
    }
}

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

static uint32_t bounded_count(const tn_field_record *field, const void *at) {
    int32_t count;
    memcpy(&count, at, sizeof count);
    if (count < 0) return 0;
    return (uint32_t)count < field->capacity ? (uint32_t)count : field->capacity;
}

tn_slice tn_items_in(const tn_dictionary *dictionary, const tn_field_record *field, const void *at) {
    uint32_t item_size = dictionary->catalog->fields.items[field->item].size;
    if (field->type == TN_LIST) return tn_list_in(dictionary, tn_read_value(field, at).list, item_size);
    return (tn_slice){(const char *)at + tn_bounded_items_offset(dictionary->catalog, field), bounded_count(field, at),
                      item_size};
}

const char *tn_word_in(const tn_catalog *catalog, const tn_field_record *field, int32_t word) {
    if ((uint32_t)word >= field->words.count) return NULL;
    return tn_interned(&catalog->texts, catalog->indexes.items[field->words.first + (uint32_t)word]);
}

void tn_walk_field(const tn_walk *walk, const tn_field_record *field, size_t offset) {
    if (field->type == TN_RECORD) {
        tn_walk_shape(walk, field->record, offset);
    } else if (field->type == TN_BOUNDED) {
        const tn_field_record *item = &walk->catalog->fields.items[field->item];
        size_t first = offset + tn_bounded_items_offset(walk->catalog, field);
        uint32_t count = bounded_count(field, walk->bytes + offset);
        for (size_t i = 0; i < count; i++) tn_walk_field(walk, item, first + i * item->size);
    } else {
        walk->visit(walk, field, offset);
    }
}

void tn_walk_shape(const tn_walk *walk, tn_shape shape, size_t offset) {
    tn_range fields = walk->catalog->shapes.items[shape.id].fields;
    for (uint32_t i = 0; i < fields.count; i++) {
        const tn_field_record *field = &walk->catalog->fields.items[fields.first + i];
        tn_walk_field(walk, field, offset + field->offset);
    }
}
