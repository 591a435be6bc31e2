#include "array_store.h"

static bool spawn(void *user, uint32_t slot) {
    array_store *store = user;
    if (slot >= STORE_SLOTS || store->lives[slot]) return false;
    store->lives[slot] = true;
    store->slots[slot] = slot;
    return true;
}

static void destroy(void *user, uint32_t slot) {
    array_store *store = user;
    store->lives[slot] = false;
    for (int shape = 0; shape < STORE_SHAPES; shape++) store->has[shape][slot] = false;
}

static void *look(void *user, uint32_t slot, tn_shape shape) {
    array_store *store = user;
    return store->has[shape.id][slot] ? store->values[shape.id] + slot * store->sizes[shape.id] : NULL;
}

static void *grant(void *user, uint32_t slot, tn_shape shape, size_t size) {
    array_store *store = user;
    if (size > STORE_MOST_SIZE || shape.id >= STORE_SHAPES || store->has[shape.id][slot]) return NULL;
    store->sizes[shape.id] = size;
    store->has[shape.id][slot] = true;
    return look(user, slot, shape);
}

static void revoke(void *user, uint32_t slot, tn_shape shape) {
    ((array_store *)user)->has[shape.id][slot] = false;
}

// Whether `slot` matches, and has the same optional components as `first`.
static bool belongs(const array_store *store, const tn_store_query *query, uint32_t first, uint32_t slot) {
    bool matches = slot < STORE_SLOTS && store->lives[slot];
    for (int i = 0; matches && i < query->with_count; i++) matches = store->has[query->with[i].id][slot];
    for (int i = 0; matches && i < query->without_count; i++) matches = !store->has[query->without[i].id][slot];
    for (int i = 0; matches && i < query->optional_count; i++)
        matches = store->has[query->optional[i].id][slot] == store->has[query->optional[i].id][first];
    return matches;
}

static int next(void *user, const tn_store_query *query, uint32_t *cursor, const uint32_t **slots) {
    const array_store *store = user;
    while (*cursor < STORE_SLOTS && !belongs(store, query, *cursor, *cursor)) ++*cursor;
    uint32_t first = *cursor;
    while (belongs(store, query, first, *cursor)) ++*cursor;
    *slots = store->slots + first;
    return (int)(*cursor - first);
}

static bool copy_out(void *user, tn_output output) {
    return output.write(output.user, user, sizeof(array_store));
}

static bool copy_in(void *user, const void *bytes, size_t size) {
    return size == sizeof(array_store) && memcpy(user, bytes, size);
}

tn_store_desc describe_store(array_store *store) {
    return (tn_store_desc){store, spawn, destroy, look, grant, revoke, next, copy_out, copy_in};
}
