// An arena: a chain of blocks, filled front to back.
#include "arena.h"

#include <string.h>

enum { SMALLEST_BLOCK = 1024, LARGEST_ORDINARY_BLOCK = 1024 * 1024 };

typedef struct tn_arena_block {
    struct tn_arena_block *next;
    size_t size;
    unsigned char bytes[];
} tn_arena_block;

// A type's alignment divides its size, so the size's lowest set bit is always enough.
static size_t alignment_for(size_t size) {
    size_t lowest_bit = size & (0 - size);
    return lowest_bit == 0 || lowest_bit > TN_LINE_SIZE ? TN_LINE_SIZE : lowest_bit;
}

// Moves on to a block of at least `size` bytes: one kept by a reset if it can, or else a new one.
static bool advance(tn_arena *arena, size_t size) {
    tn_arena_block **link = arena->current ? &arena->current->next : &arena->first;
    while (*link && (*link)->size < size) link = &(*link)->next;
    if (!*link) {
        size_t grown = arena->current ? arena->current->size * 2 : SMALLEST_BLOCK;
        if (grown > LARGEST_ORDINARY_BLOCK) grown = LARGEST_ORDINARY_BLOCK;
        if (grown < size) grown = size;
        tn_arena_block *block = tn_reallocate(arena->allocator, NULL, 0, sizeof *block + grown);
        if (!block) return false;
        block->next = NULL;
        block->size = grown;
        *link = block;
    }
    arena->current = *link;
    arena->used = 0;
    return true;
}

static void *take(tn_arena *arena, size_t size, size_t alignment) {
    if (size > SIZE_MAX / 2) return NULL;
    size_t worst = size + alignment;
    if ((!arena->current || arena->current->size - arena->used < worst) && !advance(arena, worst)) return NULL;
    unsigned char *start = tn_align_pointer(arena->current->bytes + arena->used, alignment);
    arena->used = (size_t)(start - arena->current->bytes) + size;
    return start;
}

void *tn_arena_allocate(tn_arena *arena, size_t size) {
    void *room = take(arena, size, alignment_for(size));
    return room ? memset(room, 0, size) : NULL;
}

void *tn_arena_copy(tn_arena *arena, const void *bytes, size_t size) {
    void *room = take(arena, size, alignment_for(size));
    return room && size ? memcpy(room, bytes, size) : room;
}

char *tn_arena_string(tn_arena *arena, const char *text, size_t length) {
    char *copy = take(arena, length + 1, 1);
    if (!copy) return NULL;
    if (length) memcpy(copy, text, length);
    copy[length] = '\0';
    return copy;
}

void tn_arena_reset(tn_arena *arena) {
    arena->current = NULL;
    arena->used = 0;
}

void tn_arena_free(tn_arena *arena) {
    while (arena->first) {
        tn_arena_block *block = arena->first;
        arena->first = block->next;
        tn_release(arena->allocator, block, sizeof *block + block->size);
    }
    tn_arena_reset(arena);
}
