// The hash map: open addressing with linear probing, never more than three quarters full.
#include "map.h"

#include <string.h>

static uint32_t home_of(const tn_map *map, uint64_t key) {
    return (uint32_t)(((key ^ key >> 29) * 0x9E3779B97F4A7C15U) >> 32) & (map->capacity - 1);
}

// The key's entry, or the vacant one where it would go.
static uint32_t probe(const tn_map *map, uint64_t key) {
    uint32_t at = home_of(map, key);
    while (map->entries[at].value && map->entries[at].key != key) at = (at + 1) & (map->capacity - 1);
    return at;
}

uint32_t tn_map_get(const tn_map *map, uint64_t key) {
    return map->count ? map->entries[probe(map, key)].value : 0;
}

bool tn_map_reserve(const tn_allocator *allocator, tn_map *map, size_t count) {
    if (count <= (size_t)map->capacity / 4 * 3) return true;
    if (count > (1U << 26)) return false;
    tn_map grown = {.count = map->count, .capacity = 16};
    while ((size_t)grown.capacity / 4 * 3 < count) grown.capacity *= 2;
    grown.entries = tn_allocate(allocator, grown.capacity * sizeof *grown.entries);
    if (!grown.entries) return false;
    for (uint32_t i = 0; i < map->capacity; i++) {
        if (map->entries[i].value) grown.entries[probe(&grown, map->entries[i].key)] = map->entries[i];
    }
    tn_map_free(allocator, map);
    *map = grown;
    return true;
}

bool tn_map_put(const tn_allocator *allocator, tn_map *map, uint64_t key, uint32_t value) {
    if (!tn_map_reserve(allocator, map, (size_t)map->count + 1)) return false;
    tn_map_entry *entry = &map->entries[probe(map, key)];
    if (!entry->value) map->count++;
    *entry = (tn_map_entry){key, value};
    return true;
}

void tn_map_remove(tn_map *map, uint64_t key) {
    if (!map->count) return;
    uint32_t mask = map->capacity - 1;
    uint32_t hole = probe(map, key);
    if (!map->entries[hole].value) return;

    // Later entries slide back over the hole, so that no probe stops short of them.
    for (uint32_t at = (hole + 1) & mask; map->entries[at].value; at = (at + 1) & mask) {
        if (((at - home_of(map, map->entries[at].key)) & mask) < ((at - hole) & mask)) continue;
        map->entries[hole] = map->entries[at];
        hole = at;
    }
    map->entries[hole].value = 0;
    map->count--;
}

void tn_map_clear(tn_map *map) {
    if (map->count) memset(map->entries, 0, map->capacity * sizeof *map->entries);
    map->count = 0;
}

void tn_map_free(const tn_allocator *allocator, tn_map *map) {
    tn_release(allocator, map->entries, map->capacity * sizeof *map->entries);
    *map = (tn_map){0};
}
