// The entries of maps. A map is a list of records of a key and a value, in order of key and with no key twice, so
// whatever walks, copies or collects lists does so for maps too.
#ifndef TN_KNOWLEDGE_ENTRIES_H
#define TN_KNOWLEDGE_ENTRIES_H

#include "value.h"

// The fields of a map's entry.
typedef struct tn_entry_fields {
    const tn_field_record *key, *value;
    tn_shape shape;
    uint32_t size;
} tn_entry_fields;

static inline tn_entry_fields tn_entry_fields_of(const tn_catalog *catalog, const tn_field_record *map) {
    const tn_field_record *item = &catalog->fields.items[map->item];
    const tn_field_record *key = &catalog->fields.items[catalog->shapes.items[item->record.id].fields.first];
    return (tn_entry_fields){key, key + 1, item->record, item->size};
}

static inline const uint8_t *tn_item_at(tn_slice items, size_t index) {
    return (const uint8_t *)items.items + index * items.item_size;
}

// The entry whose key is the one at `key_at`, or NULL. `*index`, which may be NULL, gets where it is or would be.
const uint8_t *tn_find_entry(const tn_dictionary *dictionary, const tn_field_record *key, tn_slice entries,
                             const void *key_at, uint32_t *index);
// Sorts entries where they lie, and returns how many are left: of those with one key, the last. `spare` has as much
// room as they take.
uint32_t tn_sort_entries(const tn_dictionary *dictionary, const tn_field_record *key, tn_slice entries, void *spare);
bool tn_entries_are_sorted(const tn_dictionary *dictionary, const tn_field_record *key, tn_slice entries);

// A key as content spells it, which may lie in `room`. "" for a ref that is none.
const char *tn_key_name(const tn_dictionary *dictionary, const tn_field_record *key, const uint8_t *entry,
                        tn_number_text *room);
// Moves `*field`, a record or a map, to its part that has exactly this name, and returns that part's value. NULL when a
// map has no such key, or `at` is NULL. When there can be no such part, `*field` is NULL too.
const uint8_t *tn_find_part(const tn_dictionary *dictionary, const tn_field_record **field, const uint8_t *at,
                            const char *name);

#endif
