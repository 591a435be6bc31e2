// Ids by hash: open addressing with linear probing, never more than three quarters full.
#include "id_table.h"

bool tn_id_table_reset(const tn_allocator *allocator, tn_id_table *table, uint32_t highest_id) {
    if (highest_id > 1U << 28) return false;
    tn_id_table empty = {.count = 16};
    while (!tn_id_table_has_room(&empty, highest_id)) empty.count *= 2;
    empty.capacity = empty.count;
    empty.items = tn_allocate(allocator, empty.capacity * sizeof *empty.items);
    if (!empty.items) return false;
    tn_array_free(allocator, table);
    *table = empty;
    return true;
}

void tn_id_table_add(tn_id_table *table, uint64_t hash, uint32_t id) {
    uint32_t mask = table->count - 1;
    uint32_t at = (uint32_t)hash & mask;
    while (table->items[at]) at = (at + 1) & mask;
    table->items[at] = ((uint32_t)(hash >> 32) & ~mask) | id;
}
