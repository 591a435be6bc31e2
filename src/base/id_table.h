// Ids by hash, for things that keep their own keys. A slot is one word: an id in the bits that the count of slots
// leaves room for, and some of its hash in the rest. So a table is small, and can be stored as it is.
//
// The count of slots is 0 or a power of two. Given that, a search ends whatever the slots hold.
#ifndef TN_BASE_ID_TABLE_H
#define TN_BASE_ID_TABLE_H

#include "array.h"

typedef tn_indexes tn_id_table;

static inline bool tn_id_table_has_room(const tn_id_table *table, uint32_t highest_id) {
    return highest_id <= table->count / 4 * 3;
}

// Empties the table, with room for ids up to `highest_id`. False when memory runs out, and it is then unchanged.
bool tn_id_table_reset(const tn_allocator *allocator, tn_id_table *table, uint32_t highest_id);
// `id` is not 0, and the table has room for it.
void tn_id_table_add(tn_id_table *table, uint64_t hash, uint32_t id);

typedef struct tn_id_search {
    const tn_id_table *table;
    uint64_t hash;
    uint32_t steps; // starts at 0
} tn_id_search;

// The next id that may have the hash, or 0. The caller checks its range and its key.
static inline uint32_t tn_next_candidate(tn_id_search *search) {
    uint32_t mask = search->table->count - 1;
    while (search->steps < search->table->count) {
        uint32_t slot = search->table->items[((uint32_t)search->hash + search->steps++) & mask];
        if (slot == 0 || (slot ^ (uint32_t)(search->hash >> 32)) <= mask) return slot & mask;
    }
    return 0;
}

#endif
