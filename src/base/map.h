// The hash map, from 64-bit keys to 32-bit values other than 0. Its zero value is empty.
// It cannot be iterated, so its order never reaches a result.
#ifndef TN_BASE_MAP_H
#define TN_BASE_MAP_H

#include "memory.h"

typedef struct tn_map_entry {
    uint64_t key;
    uint32_t value; // 0 marks a vacant entry
} tn_map_entry;

typedef struct tn_map {
    tn_map_entry *entries;
    uint32_t count, capacity;
} tn_map;

// 0 when the key is absent.
uint32_t tn_map_get(const tn_map *map, uint64_t key);
// Adds or replaces. Returns false when memory runs out, which cannot happen within what was reserved.
bool tn_map_put(const tn_allocator *allocator, tn_map *map, uint64_t key, uint32_t value);
bool tn_map_reserve(const tn_allocator *allocator, tn_map *map, size_t count);
void tn_map_remove(tn_map *map, uint64_t key);
// Empties the map and keeps its memory.
void tn_map_clear(tn_map *map);
void tn_map_free(const tn_allocator *allocator, tn_map *map);

static inline uint64_t tn_pair_key(uint32_t high, uint32_t low) {
    return (uint64_t)high << 32 | low;
}

#endif
