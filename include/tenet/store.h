// A game's own storage for a world's components. Tenet still owns handles, parents and names, and speaks to the store
// in slots: small numbers, each of which stands for one live entity at a time.
#ifndef TENET_STORE_H
#define TENET_STORE_H

#include "type.h"

typedef struct tn_store_query {
    const tn_shape *with, *without, *optional;
    int with_count, without_count, optional_count;
} tn_store_query;

// `look` and `next` are called from many threads at once. The others are called alone, and only they may move memory.
typedef struct tn_store_desc {
    void *user;

    // A slot starts with no components. Returns false when memory runs out.
    bool (*spawn)(void *user, uint32_t slot);
    // The slot's components go with it.
    void (*destroy)(void *user, uint32_t slot);

    // NULL when the entity lacks the component.
    void *(*look)(void *user, uint32_t slot, tn_shape shape);
    // Makes room for a component that the entity lacks, aligned as its struct needs, or returns NULL.
    void *(*grant)(void *user, uint32_t slot, tn_shape shape, size_t size);
    void (*revoke)(void *user, uint32_t slot, tn_shape shape);

    // Gives the next run of matching entities and returns their count, or 0 at the end. `*cursor` starts at 0, and is
    // the store's to advance. In a run, each component of `with` is one array, and each of `optional` is either one
    // array or absent throughout. `*slots` must stay good until the store next changes.
    int (*next)(void *user, const tn_store_query *query, uint32_t *cursor, const uint32_t **slots);

    // For snapshots, which are refused without both. After `copy_in`, `next` must give the same runs as it did before.
    bool (*copy_out)(void *user, tn_output output);
    bool (*copy_in)(void *user, const void *bytes, size_t size);
} tn_store_desc;

#endif
