// The pool of texts and lists, and its collector.
#include "pool.h"

#include "base/hash.h"
#include "knowledge/entries.h"

enum { SMALLEST_WORTH_COLLECTING = 64 * 1024, BYTES_FOR_EACH_ROOT = 8 };

void tn_pool_init(tn_pool *pool, const tn_knowledge *knowledge, const tn_allocator *allocator) {
    *pool = (tn_pool){.dictionary.catalog = &knowledge->catalog,
                      .knowledge = knowledge,
                      .allocator = allocator,
                      .arena.allocator = allocator,
                      .spare.allocator = allocator};
}

void tn_pool_free(tn_pool *pool) {
    tn_array_free(pool->allocator, &pool->dictionary.made);
    tn_array_free(pool->allocator, &pool->marks);
    tn_map_free(pool->allocator, &pool->texts);
    tn_arena_free(&pool->arena);
    tn_arena_free(&pool->spare);
}

// Returns the copy's address, or NULL.
static void *add(tn_pool *pool, tn_slice slice, uint32_t *index) {
    tn_dictionary *dictionary = &pool->dictionary;
    uint32_t at = pool->first_vacant;
    while (at < dictionary->made.count && dictionary->made.items[at].items) at++;
    if (at == TN_MADE_IN_PLAY || !tn_array_extend(pool->allocator, &dictionary->made, at + 1)) return NULL;
    size_t size = tn_slice_size(slice);
    void *copy = slice.items ? tn_arena_copy(&pool->arena, slice.items, size) : tn_arena_allocate(&pool->arena, size);
    if (!copy) return NULL;
    slice.items = copy;
    dictionary->made.items[at] = slice;
    pool->first_vacant = at + 1;
    pool->size += size + sizeof slice;
    *index = at;
    return copy;
}

// Returns 1 + the text's index, or 0 with the key under which it belongs. Texts whose hashes collide take the next key.
static uint32_t search(const tn_pool *pool, const char *characters, uint64_t *key) {
    for (*key = tn_hash_string(characters);; ++*key) {
        uint32_t found = tn_map_get(&pool->texts, *key);
        if (!found || strcmp(pool->dictionary.made.items[found - 1].items, characters) == 0) return found;
    }
}

bool tn_pool_text(tn_pool *pool, const char *characters, tn_text *text) {
    size_t length = strlen(characters);
    text->id = tn_interner_find(&pool->dictionary.catalog->texts, characters, length);
    if (text->id != TN_NOT_INTERNED) return true;
    text->id = 0;

    uint64_t key;
    uint32_t index = search(pool, characters, &key);
    if (index) {
        index--;
    } else {
        if (length >= UINT32_MAX || !tn_map_reserve(pool->allocator, &pool->texts, pool->texts.count + 1) ||
            !add(pool, (tn_slice){characters, (uint32_t)length + 1, TN_TEXT_ITEM_SIZE}, &index)) {
            return false;
        }
        (void)tn_map_put(pool->allocator, &pool->texts, key, index + 1);
    }
    text->id = TN_MADE_IN_PLAY | index;
    return true;
}

bool tn_pool_list(tn_pool *pool, tn_slice items, tn_list *list, void **copy) {
    uint32_t index = 0;
    *copy = add(pool, items, &index);
    list->id = *copy ? TN_MADE_IN_PLAY | index : 0;
    return *copy != NULL;
}

// ---- Maps ----

// Makes `*map` the entries of `old` before `start`, then `entry` unless it is NULL, and then those from `end` on.
static bool splice(tn_pool *pool, tn_list *map, tn_slice old, uint32_t start, const void *entry, uint32_t end) {
    size_t size = old.item_size;
    uint32_t after = old.count - end;
    tn_slice made = {NULL, start + (entry != NULL) + after, old.item_size};
    if (!made.count) {
        *map = (tn_list){0};
        return true;
    }
    tn_list list;
    void *copy;
    if (!tn_pool_list(pool, made, &list, &copy)) return false;
    if (start) memcpy(copy, old.items, start * size);
    if (entry) memcpy((uint8_t *)copy + start * size, entry, size);
    if (after) memcpy((uint8_t *)copy + (made.count - after) * size, tn_item_at(old, end), after * size);
    *map = list;
    return true;
}

bool tn_pool_put_entries(tn_pool *pool, const tn_field_record *key, tn_list *map, tn_slice entries) {
    tn_slice old = tn_list_in(&pool->dictionary, *map, entries.item_size);
    old.item_size = entries.item_size;
    if (entries.count == 0) return true;
    if (entries.count == 1) {
        uint32_t index;
        bool is_there = tn_find_entry(&pool->dictionary, key, old, tn_item_at(entries, 0) + key->offset, &index);
        return splice(pool, map, old, index, entries.items, index + is_there);
    }
    size_t size = tn_slice_size(old) + tn_slice_size(entries);
    uint8_t *room = tn_allocate(pool->allocator, 2 * size);
    if (!room) return false;
    if (old.count) memcpy(room, old.items, tn_slice_size(old));
    memcpy(room + tn_slice_size(old), entries.items, tn_slice_size(entries));
    tn_slice all = {room, old.count + entries.count, entries.item_size};
    all.count = tn_sort_entries(&pool->dictionary, key, all, room + size);
    bool is_made = splice(pool, map, all, all.count, NULL, all.count);
    tn_release(pool->allocator, room, 2 * size);
    return is_made;
}

bool tn_pool_drop_entry(tn_pool *pool, const tn_field_record *key, tn_list *map, uint32_t entry_size,
                        const void *key_at) {
    tn_slice old = tn_list_in(&pool->dictionary, *map, entry_size);
    uint32_t index;
    return !tn_find_entry(&pool->dictionary, key, old, key_at, &index) ||
           splice(pool, map, old, index, NULL, index + 1);
}

bool tn_pool_drop_entries(tn_pool *pool, const tn_field_record *key, tn_list *map, tn_slice dropped) {
    tn_slice old = tn_list_in(&pool->dictionary, *map, dropped.item_size);
    if (!old.count || !dropped.count) return true;
    uint8_t *room = tn_allocate(pool->allocator, tn_slice_size(old));
    if (!room) return false;
    tn_slice kept = {room, 0, old.item_size};
    for (uint32_t i = 0; i < old.count; i++) {
        if (!tn_find_entry(&pool->dictionary, key, dropped, tn_item_at(old, i) + key->offset, NULL))
            memcpy(room + (size_t)kept.count++ * old.item_size, tn_item_at(old, i), old.item_size);
    }
    bool is_made = splice(pool, map, kept, kept.count, NULL, kept.count);
    tn_release(pool->allocator, room, tn_slice_size(old));
    return is_made;
}

// ---- Collecting ----

static void reindex(tn_pool *pool) {
    pool->generation++;
    tn_map_clear(&pool->texts);
    pool->first_vacant = 0;
    pool->size = 0;
    for (uint32_t i = 0; i < pool->dictionary.made.count; i++) {
        tn_slice slice = pool->dictionary.made.items[i];
        if (!slice.items) continue;
        pool->size += tn_slice_size(slice) + sizeof slice;
        uint64_t key;
        if (slice.item_size == TN_TEXT_ITEM_SIZE && !search(pool, slice.items, &key)) {
            (void)tn_map_put(pool->allocator, &pool->texts, key, i + 1);
        }
    }
    pool->size_after_collection = pool->size;
}

static size_t alignment_of_items(tn_slice slice) {
    return slice.item_size && tn_may_need_line(slice.item_size) ? TN_LINE_SIZE : TN_BLOCK_ALIGNMENT;
}

// `entries` may be the pool's own.
bool tn_pool_replace(tn_pool *pool, const tn_slice *entries, uint32_t count) {
    size_t total = 0;
    size_t texts = 0;
    for (uint32_t i = 0; i < count; i++) {
        total = tn_align_up(total, alignment_of_items(entries[i])) + tn_slice_size(entries[i]);
        texts += entries[i].items && entries[i].item_size == TN_TEXT_ITEM_SIZE;
    }
    tn_arena_reset(&pool->spare);
    uint8_t *room = total ? tn_arena_allocate(&pool->spare, tn_align_up(total, TN_LINE_SIZE)) : NULL;
    if ((total && !room) || !tn_array_reserve(pool->allocator, &pool->dictionary.made, count) ||
        !tn_map_reserve(pool->allocator, &pool->texts, texts)) {
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        tn_slice slice = entries[i];
        if (slice.items && room) {
            room = tn_align_pointer(room, alignment_of_items(slice));
            slice.items = memcpy(room, slice.items, tn_slice_size(slice));
            room += tn_slice_size(slice);
        }
        pool->dictionary.made.items[i] = slice;
    }
    pool->dictionary.made.count = count;
    tn_arena emptied = pool->arena;
    pool->arena = pool->spare;
    pool->spare = emptied;
    reindex(pool);
    return true;
}

bool tn_pool_is_due(const tn_pool *pool, size_t roots) {
    return pool->size > 2 * pool->size_after_collection + SMALLEST_WORTH_COLLECTING + roots * BYTES_FOR_EACH_ROOT;
}

bool tn_pool_begin_marking(tn_pool *pool) {
    pool->marks.count = 0;
    return tn_array_extend(pool->allocator, &pool->marks, pool->dictionary.made.count);
}

// Whether the id stands for an entry that was not marked until now.
static bool mark(tn_pool *pool, uint32_t id) {
    uint32_t index = id & ~TN_MADE_IN_PLAY;
    if (id == index || index >= pool->marks.count || pool->marks.items[index]) return false;
    pool->marks.items[index] = 1;
    return true;
}

void tn_pool_mark_text(tn_pool *pool, tn_text text) {
    mark(pool, text.id);
}

static void mark_value(const tn_walk *walk, const tn_field_record *field, size_t offset) {
    tn_pool *pool = walk->user;
    if (!tn_field_has(field, TN_IS_POOLED) || !mark(pool, tn_read_value(field, walk->bytes + offset).list.id)) return;
    if (tn_field_has(field, TN_HAS_ITEMS))
        tn_walk_items(walk, field, tn_items_in(&pool->dictionary, field, walk->bytes + offset));
}

void tn_pool_mark(tn_pool *pool, tn_shape shape, const void *values, size_t count) {
    if (!tn_may_hold_pool_ids(pool->knowledge, shape)) return;
    tn_walk walk = {pool->dictionary.catalog, mark_value, values, pool};
    size_t size = tn_shape_record_of(pool->knowledge, shape)->size;
    for (size_t i = 0; i < count; i++) tn_walk_shape(&walk, shape, i * size);
}

void tn_pool_sweep(tn_pool *pool) {
    tn_slice *entries = pool->dictionary.made.items;
    uint32_t count = 0;
    for (uint32_t i = 0; i < pool->dictionary.made.count; i++) {
        if (pool->marks.items[i]) {
            count = i + 1;
        } else {
            entries[i] = (tn_slice){0};
        }
    }
    // With no memory for the copy, the garbage keeps its room until next time, but loses its ids.
    if (!tn_pool_replace(pool, entries, count)) reindex(pool);
}
