// Finding and sorting the entries of maps.
#include "entries.h"

static int order_of(const tn_dictionary *dictionary, const tn_field_record *key, const uint8_t *one,
                    const uint8_t *other) {
    return tn_type_of(key)->order(dictionary, key, one + key->offset, other + key->offset);
}

const uint8_t *tn_find_entry(const tn_dictionary *dictionary, const tn_field_record *key, tn_slice entries,
                             const void *key_at, uint32_t *index) {
    uint32_t low = 0;
    const uint8_t *found = NULL;
    for (uint32_t high = entries.count; low < high && !found;) {
        uint32_t middle = low + (high - low) / 2;
        int order = tn_type_of(key)->order(dictionary, key, tn_item_at(entries, middle) + key->offset, key_at);
        if (order > 0) {
            high = middle;
        } else {
            low = order ? middle + 1 : middle;
            found = order ? NULL : tn_item_at(entries, middle);
        }
    }
    if (index) *index = low;
    return found;
}

bool tn_entries_are_sorted(const tn_dictionary *dictionary, const tn_field_record *key, tn_slice entries) {
    for (uint32_t i = 1; i < entries.count; i++) {
        if (order_of(dictionary, key, tn_item_at(entries, i - 1), tn_item_at(entries, i)) >= 0) return false;
    }
    return true;
}

uint32_t tn_sort_entries(const tn_dictionary *dictionary, const tn_field_record *key, tn_slice entries, void *spare) {
    if (tn_entries_are_sorted(dictionary, key, entries)) return entries.count;
    size_t size = entries.item_size;
    tn_slice left = {entries.items, entries.count / 2, entries.item_size};
    tn_slice right = {tn_item_at(entries, left.count), entries.count - left.count, entries.item_size};
    left.count = tn_sort_entries(dictionary, key, left, spare);
    right.count = tn_sort_entries(dictionary, key, right, spare);
    uint32_t count = 0;
    for (uint32_t i = 0, j = 0; i < left.count || j < right.count; count++) {
        int order = (i == left.count) - (j == right.count);
        if (!order) order = order_of(dictionary, key, tn_item_at(left, i), tn_item_at(right, j));
        memcpy((uint8_t *)spare + count * size, order < 0 ? tn_item_at(left, i) : tn_item_at(right, j), size);
        i += order <= 0;
        j += order >= 0;
    }
    memcpy((void *)entries.items, spare, count * size);
    return count;
}

const char *tn_key_name(const tn_dictionary *dictionary, const tn_field_record *key, const uint8_t *entry,
                        tn_number_text *room) {
    const tn_type_info *type = tn_type_of(key);
    const char *name = type->to_name ? type->to_name(dictionary, key, entry + key->offset) : NULL;
    *room = type->format ? type->format(tn_read_value(key, entry + key->offset)) : (tn_number_text){""};
    return name ? name : room->text;
}

const uint8_t *tn_find_part(const tn_dictionary *dictionary, const tn_field_record **field, const uint8_t *at,
                            const char *name) {
    const tn_catalog *catalog = dictionary->catalog;
    const tn_field_record *whole = *field;
    *field = NULL;
    if (whole && tn_field_has(whole, TN_HAS_KEYS)) {
        tn_entry_fields fields = tn_entry_fields_of(catalog, whole);
        tn_slice entries = at ? tn_items_in(dictionary, whole, at) : (tn_slice){0};
        *field = fields.value;
        for (uint32_t i = 0; i < entries.count; i++) {
            tn_number_text room;
            if (strcmp(tn_key_name(dictionary, fields.key, tn_item_at(entries, i), &room), name) == 0)
                return tn_item_at(entries, i) + fields.value->offset;
        }
        return NULL;
    }
    tn_range fields = catalog->shapes.items[whole ? whole->record.id : 0].fields;
    for (uint32_t i = 0; i < fields.count && !*field; i++) {
        const tn_field_record *part = &catalog->fields.items[fields.first + i];
        if (strcmp(tn_catalog_text(catalog, part->name), name) == 0) *field = part;
    }
    return at && *field ? at + (*field)->offset : NULL;
}
