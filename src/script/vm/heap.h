// All of Lua's memory. The allocator's own records lie inside it, so a copy of its used parts is a snapshot of every
// value and every coroutine. It grows by pieces, which never move and are kept until it is freed.
#ifndef TN_SCRIPT_HEAP_H
#define TN_SCRIPT_HEAP_H

#include <tenet/base.h>

typedef struct tn_heap tn_heap;

enum { TN_LEAST_HEAP_SIZE = 256 * 1024 };

// An empty heap, or NULL when memory runs out. The allocator must outlast it.
tn_heap *tn_heap_new(const tn_allocator *allocator, size_t most_bytes);
void tn_heap_free(tn_heap *heap);
// Frees every block. The first one made afterwards always has the same address.
void tn_heap_clear(tn_heap *heap);
// A heap that is already past its new limit keeps its blocks.
void tn_heap_set_limit(tn_heap *heap, size_t most_bytes);
// While this is on, the limit is four times as high, so that a full heap can still be hashed, saved and loaded.
void tn_heap_allow_excess(tn_heap *heap, bool is_allowed);

// As realloc, except that a size of 0 frees. Blocks are aligned to 16 bytes.
void *tn_heap_resize(tn_heap *heap, void *bytes, size_t size);
// Whether the last failure of that came from the allocator, and not from the limit.
bool tn_heap_was_refused(const tn_heap *heap);

// The size of a snapshot, which is what the limit bounds.
size_t tn_heap_extent(const tn_heap *heap);
// False when the output fails.
bool tn_heap_write(const tn_heap *heap, tn_output output);
// Takes what this same heap wrote.
void tn_heap_restore(tn_heap *heap, const void *snapshot);

#endif
