// The string interner.
#include "interner.h"

#include "hash.h"

#include <string.h>

// 0 when it is absent.
static uint32_t search(const tn_interner *interner, const char *text, size_t length, uint64_t hash) {
    tn_id_search candidates = {.table = &interner->by_hash, .hash = hash};
    for (;;) {
        uint32_t id = tn_next_candidate(&candidates);
        if (id == 0 || id >= tn_interner_count(interner)) return 0;
        if (tn_interned_length(interner, id) == length && memcmp(tn_interned(interner, id), text, length) == 0) {
            return id;
        }
    }
}

uint32_t tn_interner_find(const tn_interner *interner, const char *text, size_t length) {
    if (length == 0) return 0;
    uint32_t id = search(interner, text, length, tn_hash_bytes(text, length));
    return id ? id : TN_NOT_INTERNED;
}

static bool index_again(const tn_allocator *allocator, tn_interner *interner, uint32_t highest_id) {
    if (!tn_id_table_reset(allocator, &interner->by_hash, highest_id)) return false;
    for (uint32_t id = 1; id < tn_interner_count(interner); id++) {
        uint64_t hash = tn_hash_bytes(tn_interned(interner, id), tn_interned_length(interner, id));
        tn_id_table_add(&interner->by_hash, hash, id);
    }
    return true;
}

uint32_t tn_intern(const tn_allocator *allocator, tn_interner *interner, const char *text, size_t length) {
    if (length == 0) return 0;
    uint64_t hash = tn_hash_bytes(text, length);
    uint32_t id = search(interner, text, length, hash);
    if (id) return id;

    id = tn_interner_count(interner);
    size_t end = interner->characters.count + length + 1;
    if (!tn_array_reserve(allocator, &interner->characters, end) || !tn_array_reserve(allocator, &interner->ends, id) ||
        !(tn_id_table_has_room(&interner->by_hash, id) || index_again(allocator, interner, id))) {
        return TN_NOT_INTERNED;
    }
    tn_id_table_add(&interner->by_hash, hash, id);
    memcpy(interner->characters.items + interner->characters.count, text, length);
    interner->characters.items[end - 1] = '\0';
    interner->characters.count = (uint32_t)end;
    interner->ends.items[interner->ends.count++] = (uint32_t)end;
    return id;
}

bool tn_interner_copy(const tn_allocator *allocator, tn_interner *empty, const tn_interner *from) {
    if (from->ends.count == 0) return true;
    return tn_array_append(allocator, &empty->characters, from->characters.items, from->characters.count) &&
           tn_array_append(allocator, &empty->ends, from->ends.items, from->ends.count) &&
           index_again(allocator, empty, from->ends.count);
}

void tn_interner_free(const tn_allocator *allocator, tn_interner *interner) {
    tn_array_free(allocator, &interner->characters);
    tn_array_free(allocator, &interner->ends);
    tn_array_free(allocator, &interner->by_hash);
}
