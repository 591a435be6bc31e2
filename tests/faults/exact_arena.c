// Stands in for src/base/arena.c, and gives each request a block of its own. Every request can then be made to fail,
// not only one that happens to fill a block, and the sanitizer sees an overrun or a use after a reset.
#include "base/arena.h"

#include <string.h>

typedef struct tn_arena_block {
    struct tn_arena_block *next;
    size_t size;
    unsigned char bytes[];
} tn_arena_block;

void *tn_arena_allocate(tn_arena *arena, size_t size) {
    size_t alignment = size % TN_LINE_SIZE ? sizeof(tn_arena_block) : TN_LINE_SIZE;
    size_t whole = size + alignment;
    tn_arena_block *block = size <= SIZE_MAX / 2 ? tn_allocate(arena->allocator, whole) : NULL;
    if (!block) return NULL;
    block->next = arena->first;
    block->size = whole;
    arena->first = block;
    return tn_align_pointer(block->bytes, alignment);
}

void *tn_arena_copy(tn_arena *arena, const void *bytes, size_t size) {
    void *room = tn_arena_allocate(arena, size);
    return room && size ? memcpy(room, bytes, size) : room;
}

char *tn_arena_string(tn_arena *arena, const char *text, size_t length) {
    char *copy = tn_arena_allocate(arena, length + 1);
    return copy && length ? memcpy(copy, text, length) : copy;
}

void tn_arena_reset(tn_arena *arena) {
    tn_arena_free(arena);
}

void tn_arena_free(tn_arena *arena) {
    while (arena->first) {
        tn_arena_block *block = arena->first;
        arena->first = block->next;
        tn_release(arena->allocator, block, block->size);
    }
}
