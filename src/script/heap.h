// The arena that holds all of Lua's memory. The allocator's own records lie inside it, so a copy of its used part is a
// snapshot of every value and every coroutine.
#ifndef TN_SCRIPT_HEAP_H
#define TN_SCRIPT_HEAP_H

#include <tenet/base.h>

typedef struct tn_heap tn_heap;

enum { TN_LEAST_HEAP_SIZE = 256 * 1024 };

// Makes an empty heap of `memory`, which is aligned as malloc would. Pages are touched only as they come into use.
tn_heap *tn_heap_in(void *memory, size_t size);
// As realloc, except that a size of 0 frees. Blocks are aligned to 16 bytes.
void *tn_heap_resize(tn_heap *heap, void *bytes, size_t size);
// How many bytes, from the heap's own address, a snapshot must copy.
size_t tn_heap_extent(const tn_heap *heap);

#endif
