// The pool: texts and lists that were made in play. What it hands out stays put until the next collection.
#ifndef TN_WORLD_POOL_H
#define TN_WORLD_POOL_H

#include "knowledge/knowledge.h"
#include "knowledge/value.h"

typedef struct tn_pool {
    tn_dictionary dictionary; // a vacant entry has no items
    const tn_knowledge *knowledge;
    const tn_allocator *allocator;
    tn_arena arena, spare; // a collection copies what is live from one to the other
    tn_map texts;          // from a text's hash to 1 + its index
    uint32_t first_vacant; // no entry before this one is vacant
    size_t size, size_after_collection;
    uint64_t generation; // goes up whenever entries are dropped or replaced
    tn_bytes marks;
} tn_pool;

void tn_pool_init(tn_pool *pool, const tn_knowledge *knowledge, const tn_allocator *allocator);
void tn_pool_free(tn_pool *pool);

// These return false when memory runs out.
bool tn_pool_text(tn_pool *pool, const char *characters, tn_text *text);
// `count` is at least 1. With NULL for `items` they are zero. `*copy` may be filled in until the list is shared.
bool tn_pool_list(tn_pool *pool, tn_slice items, tn_list *list, void **copy);

// These point `*map` at a changed copy, since others may share it. `key` is the field of an entry. Each returns false
// when memory runs out, and has then changed nothing.
// `entries` may be in any order, and of two with one key the later counts.
bool tn_pool_put_entries(tn_pool *pool, const tn_field_record *key, tn_list *map, tn_slice entries);
bool tn_pool_drop_entry(tn_pool *pool, const tn_field_record *key, tn_list *map, uint32_t entry_size,
                        const void *key_at);
// Drops each key that another map has.
bool tn_pool_drop_entries(tn_pool *pool, const tn_field_record *key, tn_list *map, tn_slice dropped);

// Makes the pool hold copies of exactly these entries, under the same ids. After a failure it is unchanged.
// What the old entries pointed at lasts until the next call, or the next sweep.
bool tn_pool_replace(tn_pool *pool, const tn_slice *entries, uint32_t count);

static inline size_t tn_slice_size(tn_slice slice) {
    return slice.item_size == TN_TEXT_ITEM_SIZE ? slice.count : (size_t)slice.count * slice.item_size;
}

// ---- Collecting: begin, mark every value that may hold an id, then sweep ----

// Whether enough has been made since the last collection to pay for another. `roots` is about how many there are.
bool tn_pool_is_due(const tn_pool *pool, size_t roots);
bool tn_pool_begin_marking(tn_pool *pool);
void tn_pool_mark_text(tn_pool *pool, tn_text text);
void tn_pool_mark(tn_pool *pool, tn_shape shape, const void *values, size_t count);
void tn_pool_sweep(tn_pool *pool);

static inline bool tn_may_hold_pool_ids(const tn_knowledge *knowledge, tn_shape shape) {
    return tn_shape_holds(knowledge, shape, TN_IS_POOLED);
}

#endif
