// A store as a game might write one, on the public API alone: for each shape, one plain array indexed by slot.
#ifndef TESTS_FRAME_ARRAY_STORE_H
#define TESTS_FRAME_ARRAY_STORE_H

#include <tenet/store.h>

enum { STORE_SLOTS = 256, STORE_SHAPES = 48, STORE_MOST_SIZE = 8 };

// Start from zero.
typedef struct array_store {
    _Alignas(16) unsigned char values[STORE_SHAPES][STORE_SLOTS * STORE_MOST_SIZE];
    bool has[STORE_SHAPES][STORE_SLOTS];
    size_t sizes[STORE_SHAPES];
    bool lives[STORE_SLOTS];
    uint32_t slots[STORE_SLOTS]; // each holds its own index, so a run of them is a stretch of this
} array_store;

tn_store_desc describe_store(array_store *store);

#endif
