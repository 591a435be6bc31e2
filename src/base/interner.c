// The string interner.
#include "interner.h"

#include "hash.h"

#include <string.h>

// Returns the id, or 0 with the key under which the string belongs. Strings whose hashes collide take the next key.
static uint32_t search(const tn_interner *interner, const char *text, size_t length, uint64_t *key) {
    for (*key = tn_hash_bytes(text, length);; ++*key) {
        uint32_t id = tn_map_get(&interner->by_hash, *key);
        if (id == 0) return 0;
        if (tn_interned_length(interner, id) == length && memcmp(tn_interned(interner, id), text, length) == 0) {
            return id;
        }
    }
}

uint32_t tn_interner_find(const tn_interner *interner, const char *text, size_t length) {
    if (length == 0) return 0;
    uint64_t key;
    uint32_t id = search(interner, text, length, &key);
    return id ? id : TN_NOT_INTERNED;
}

uint32_t tn_intern(const tn_allocator *allocator, tn_interner *interner, const char *text, size_t length) {
    if (length == 0) return 0;
    uint64_t key;
    uint32_t id = search(interner, text, length, &key);
    if (id) return id;

    id = tn_interner_count(interner);
    size_t end = interner->characters.count + length + 1;
    if (!tn_array_reserve(allocator, &interner->characters, end) || !tn_array_reserve(allocator, &interner->ends, id) ||
        !tn_map_put(allocator, &interner->by_hash, key, id)) {
        return TN_NOT_INTERNED;
    }
    memcpy(interner->characters.items + interner->characters.count, text, length);
    interner->characters.items[end - 1] = '\0';
    interner->characters.count = (uint32_t)end;
    interner->ends.items[interner->ends.count++] = (uint32_t)end;
    return id;
}

bool tn_interner_reindex(const tn_allocator *allocator, tn_interner *interner) {
    if (!tn_map_reserve(allocator, &interner->by_hash, interner->ends.count)) return false;
    for (uint32_t id = 1; id < tn_interner_count(interner); id++) {
        uint64_t key;
        if (search(interner, tn_interned(interner, id), tn_interned_length(interner, id), &key)) continue;
        (void)tn_map_put(allocator, &interner->by_hash, key, id);
    }
    return true;
}

void tn_interner_free(const tn_allocator *allocator, tn_interner *interner) {
    tn_array_free(allocator, &interner->characters);
    tn_array_free(allocator, &interner->ends);
    tn_map_free(allocator, &interner->by_hash);
}
