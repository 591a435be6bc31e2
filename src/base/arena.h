// Many small allocations that end together. What an arena hands out never moves.
#ifndef TN_BASE_ARENA_H
#define TN_BASE_ARENA_H

#include "memory.h"

// Set `allocator` and leave the rest zero.
typedef struct tn_arena {
    const tn_allocator *allocator;
    struct tn_arena_block *first, *current;
    size_t used; // of the current block
} tn_arena;

// Zeroed memory, aligned for any type of that size, or NULL.
void *tn_arena_allocate(tn_arena *arena, size_t size);
void *tn_arena_copy(tn_arena *arena, const void *bytes, size_t size);
// A terminated copy of `length` bytes.
char *tn_arena_string(tn_arena *arena, const char *text, size_t length);

// Forgets every allocation but keeps the memory, so the same work again allocates nothing.
void tn_arena_reset(tn_arena *arena);
void tn_arena_free(tn_arena *arena);

#endif
