// The growable array.
#include "array.h"

#include <stdlib.h>
#include <string.h>

bool tn_array_grow(const tn_allocator *allocator, void *items_address, uint32_t *capacity, size_t wanted,
                   size_t item_size) {
    // A large array grows by less, since what it leaves unused is worth more than the copy that it saves.
    enum { LARGE = 1024 * 1024 };
    uint64_t added = (uint64_t)*capacity * item_size < LARGE ? *capacity : (*capacity + UINT64_C(1)) / 2;
    uint64_t grown = *capacity ? *capacity + added : 8;
    if (grown < wanted || grown > UINT32_MAX) grown = wanted;
    if (grown > UINT32_MAX || grown > SIZE_MAX / item_size) return false;

    // The member is a pointer to some other type, so it is reached by copying its bytes.
    void *items;
    memcpy(&items, items_address, sizeof items);
    items = tn_reallocate(allocator, items, *capacity * item_size, (size_t)grown * item_size);
    if (!items) return false;
    memcpy(items_address, &items, sizeof items);
    *capacity = (uint32_t)grown;
    return true;
}

bool tn_array_fill(void *items, uint32_t *count, const void *source, size_t added, size_t item_size) {
    if (added == 0) return true;
    char *end = (char *)items + *count * item_size;
    if (source) {
        memcpy(end, source, added * item_size);
    } else {
        memset(end, 0, added * item_size);
    }
    *count += (uint32_t)added;
    return true;
}

static int ascending(const void *first, const void *second) {
    uint32_t one = *(const uint32_t *)first;
    uint32_t other = *(const uint32_t *)second;
    return (one > other) - (one < other);
}

uint32_t tn_sort_distinct(uint32_t *items, uint32_t count) {
    if (count < 2) return count;
    qsort(items, count, sizeof *items, ascending);
    uint32_t kept = 1;
    for (uint32_t i = 1; i < count; i++) {
        if (items[i] != items[kept - 1]) items[kept++] = items[i];
    }
    return kept;
}
