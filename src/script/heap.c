// Blocks with boundary tags, in bins by size. A freed block joins its free neighbours, so what a runaway script took
// is of use to the others again, and the extent falls.
#include "heap.h"

#include <string.h>

enum { GRAIN = 16, TAG_SIZE = sizeof(size_t), SMALLEST = 32, BIN_COUNT = 192, IS_FREE = 1, FOLLOWS_FREE = 2 };

// One in use has only its tag. A free one also ends with its size.
typedef struct block {
    size_t tag;
    struct block *next, *previous;
} block;

struct tn_heap {
    char *top, *end;
    uint64_t filled[BIN_COUNT / 64]; // a bit for each bin
    block *bins[BIN_COUNT];
};

static size_t size_of(const block *one) {
    return one->tag & ~(size_t)(GRAIN - 1);
}

static block *block_at(void *start, size_t offset) {
    return (void *)((char *)start + offset);
}

// Small sizes have a bin each, and larger ones four for each doubling.
static unsigned bin_for(size_t size) {
    if (size < 1024) return (unsigned)size / GRAIN;
    unsigned power = 63 - (unsigned)__builtin_clzll(size);
    unsigned bin = 64 + (power - 10) * 4 + (unsigned)(size >> (power - 2) & 3);
    return bin < BIN_COUNT ? bin : BIN_COUNT - 1;
}

static void leave_bin(tn_heap *heap, const block *one) {
    unsigned bin = bin_for(size_of(one));
    if (one->next) one->next->previous = one->previous;
    *(one->previous ? &one->previous->next : &heap->bins[bin]) = one->next;
    if (!heap->bins[bin]) heap->filled[bin / 64] &= ~(UINT64_C(1) << bin % 64);
}

// Neither neighbour is free, and the block is not the last.
static void enter_bin(tn_heap *heap, block *one, size_t size) {
    unsigned bin = bin_for(size);
    *one = (block){size | IS_FREE, heap->bins[bin], NULL};
    if (one->next) one->next->previous = one;
    heap->bins[bin] = one;
    heap->filled[bin / 64] |= UINT64_C(1) << bin % 64;
    memcpy((char *)one + size - TAG_SIZE, &size, TAG_SIZE);
    block_at(one, size)->tag |= FOLLOWS_FREE;
}

static void release(tn_heap *heap, block *one) {
    size_t size = size_of(one);
    if (one->tag & FOLLOWS_FREE) {
        size_t before;
        memcpy(&before, (char *)one - TAG_SIZE, TAG_SIZE);
        one = (void *)((char *)one - before);
        leave_bin(heap, one);
        size += before;
    }
    block *after = block_at(one, size);
    if ((char *)after == heap->top) {
        heap->top = (char *)one;
        return;
    }
    if (after->tag & IS_FREE) {
        leave_bin(heap, after);
        size += size_of(after);
    }
    enter_bin(heap, one, size);
}

// Gives back the end of a block in use, if that is enough to make another.
static void trim(tn_heap *heap, block *one, size_t size) {
    size_t spare = size_of(one) - size;
    if (spare < SMALLEST) return;
    one->tag -= spare;
    block_at(one, size)->tag = spare;
    release(heap, block_at(one, size));
}

static block *find_free(const tn_heap *heap, size_t size) {
    unsigned bin = bin_for(size);
    if (heap->bins[bin] && size_of(heap->bins[bin]) >= size) return heap->bins[bin];
    for (bin++; bin < BIN_COUNT; bin = (bin / 64 + 1) * 64) {
        uint64_t higher = heap->filled[bin / 64] >> bin % 64;
        if (higher) return heap->bins[bin + (unsigned)__builtin_ctzll(higher)];
    }
    return NULL;
}

static block *take(tn_heap *heap, size_t size) {
    block *one = find_free(heap, size);
    if (one) {
        leave_bin(heap, one);
        one->tag = size_of(one);
        block_at(one, one->tag)->tag &= ~(size_t)FOLLOWS_FREE;
        trim(heap, one, size);
    } else if (size + sizeof(block) <= (size_t)(heap->end - heap->top)) {
        one = block_at(heap->top, 0);
        one->tag = size;
        heap->top += size;
    }
    return one;
}

tn_heap *tn_heap_in(void *memory, size_t size) {
    size_t first = (sizeof(tn_heap) / GRAIN + 2) * GRAIN - TAG_SIZE;
    tn_heap *heap = memset(memory, 0, first);
    heap->top = (char *)memory + first;
    heap->end = (char *)memory + size;
    return heap;
}

void *tn_heap_resize(tn_heap *heap, void *bytes, size_t size) {
    block *old = bytes ? (void *)((char *)bytes - TAG_SIZE) : NULL;
    if (size == 0) {
        if (old) release(heap, old);
        return NULL;
    }
    if (size > (size_t)(heap->end - (char *)heap)) return NULL;
    size = size + TAG_SIZE < SMALLEST ? SMALLEST : (size + TAG_SIZE + GRAIN - 1) & ~(size_t)(GRAIN - 1);
    if (old && size <= size_of(old)) {
        trim(heap, old, size);
        return bytes;
    }
    block *fresh = take(heap, size);
    if (!fresh) return NULL;
    if (old) {
        memcpy((char *)fresh + TAG_SIZE, bytes, size_of(old) - TAG_SIZE);
        release(heap, old);
    }
    return (char *)fresh + TAG_SIZE;
}

size_t tn_heap_extent(const tn_heap *heap) {
    return (size_t)(heap->top - (const char *)heap);
}
