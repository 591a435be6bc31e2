// Blocks with boundary tags, in bins by size. A freed block joins its free neighbours, so what a runaway script took
// is of use to the others again, and the extent falls.
#include "heap.h"

#include "base/memory.h"

#include <string.h>

enum { GRAIN = 16, TAG_SIZE = sizeof(size_t), SMALLEST = 32, BIN_COUNT = 192 };
enum { FIRST_PIECE_SIZE = 2 * 1024 * 1024, MOST_PIECES = 64, MOST_EXCESS = 4 };
// The low bits of a tag. The used part of each piece ends with a tag that IS_TOP, and has its index in place of a size.
enum { IS_FREE = 1, FOLLOWS_FREE = 2, IS_TOP = 4 };

// One in use has only its tag. A free one also ends with its size.
typedef struct block {
    size_t tag;
    struct block *next, *previous;
} block;

typedef struct piece {
    void *memory;
    char *start; // the tag of its first block
    size_t room;
} piece;

struct tn_heap {
    const tn_allocator *allocator;
    size_t most_bytes;
    bool allows_excess, was_refused;
    size_t piece_count;
    piece pieces[MOST_PIECES]; // the first follows this struct, in one allocation

    // A snapshot starts here.
    size_t extent;
    size_t used[MOST_PIECES];
    uint64_t filled[BIN_COUNT / 64]; // a bit for each bin
    block *bins[BIN_COUNT];
};

enum { RECORDS_START = offsetof(tn_heap, extent), RECORDS_SIZE = sizeof(tn_heap) - RECORDS_START };

// ---- Blocks ----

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

static void move_top(tn_heap *heap, size_t index, size_t used) {
    heap->extent += used - heap->used[index];
    heap->used[index] = used;
    block_at(heap->pieces[index].start, used)->tag = index * GRAIN | IS_TOP;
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
    if (after->tag & IS_TOP) {
        size_t index = after->tag / GRAIN;
        move_top(heap, index, heap->used[index] - size);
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

// ---- Pieces ----

// What a piece takes besides its room: enough to align its first block, and its last tag.
enum { MARGIN = 2 * GRAIN + sizeof(block) };
// No block and no limit is larger, so that no sum of two wraps round.
static const size_t largest = SIZE_MAX / 2 - 2 * (size_t)MARGIN;

static piece piece_in(void *memory, size_t room) {
    return (piece){memory, (char *)tn_align_pointer(memory, GRAIN) + GRAIN - TAG_SIZE, room};
}

static size_t limit_of(const tn_heap *heap) {
    size_t times = heap->allows_excess ? MOST_EXCESS : 1;
    return heap->most_bytes < largest / times ? heap->most_bytes * times : largest;
}

// Each new piece doubles the heap, as far as the limit leaves any use for it.
static bool add_piece(tn_heap *heap, size_t needed) {
    if (heap->piece_count == MOST_PIECES) return false;
    size_t room = 0;
    for (size_t i = 0; i < heap->piece_count; i++) room += heap->pieces[i].room;
    if (room > limit_of(heap) - heap->extent) room = limit_of(heap) - heap->extent;
    if (room < needed) room = needed;
    void *memory = tn_reallocate(heap->allocator, NULL, 0, MARGIN + room);
    heap->was_refused = !memory;
    if (memory) heap->pieces[heap->piece_count++] = piece_in(memory, room);
    return memory;
}

static block *take_from_top(tn_heap *heap, size_t size) {
    heap->was_refused = false;
    if (heap->extent + size > limit_of(heap)) return NULL;
    size_t index = 0;
    while (index < heap->piece_count && heap->pieces[index].room - heap->used[index] < size) index++;
    if (index == heap->piece_count && !add_piece(heap, size)) return NULL;
    block *one = block_at(heap->pieces[index].start, heap->used[index]);
    one->tag = size;
    move_top(heap, index, heap->used[index] + size);
    return one;
}

static block *take(tn_heap *heap, size_t size) {
    block *one = find_free(heap, size);
    if (!one) return take_from_top(heap, size);
    leave_bin(heap, one);
    one->tag = size_of(one);
    block_at(one, one->tag)->tag &= ~(size_t)FOLLOWS_FREE;
    trim(heap, one, size);
    return one;
}

// ---- The heap ----

tn_heap *tn_heap_new(const tn_allocator *allocator, size_t most_bytes) {
    size_t room = most_bytes < FIRST_PIECE_SIZE ? most_bytes : FIRST_PIECE_SIZE;
    tn_heap *heap = tn_reallocate(allocator, NULL, 0, sizeof *heap + MARGIN + room);
    if (!heap) return NULL;
    *heap = (tn_heap){.allocator = allocator, .piece_count = 1, .pieces = {piece_in(heap + 1, room)}};
    tn_heap_set_limit(heap, most_bytes);
    tn_heap_clear(heap);
    return heap;
}

void tn_heap_free(tn_heap *heap) {
    if (!heap) return;
    for (const piece *one = heap->pieces + heap->piece_count - 1; one > heap->pieces; one--)
        tn_release(heap->allocator, one->memory, MARGIN + one->room);
    tn_release(heap->allocator, heap, sizeof *heap + MARGIN + heap->pieces[0].room);
}

void tn_heap_clear(tn_heap *heap) {
    memset((char *)heap + RECORDS_START, 0, RECORDS_SIZE);
    heap->extent = RECORDS_SIZE;
}

void tn_heap_set_limit(tn_heap *heap, size_t most_bytes) {
    heap->most_bytes = most_bytes;
}

void tn_heap_allow_excess(tn_heap *heap, bool is_allowed) {
    heap->allows_excess = is_allowed;
}

void *tn_heap_resize(tn_heap *heap, void *bytes, size_t size) {
    block *old = bytes ? (void *)((char *)bytes - TAG_SIZE) : NULL;
    if (size == 0) {
        if (old) release(heap, old);
        return NULL;
    }
    if (size > largest) size = largest; // which is past any limit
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

bool tn_heap_was_refused(const tn_heap *heap) {
    return heap->was_refused;
}

// ---- Snapshots ----

size_t tn_heap_extent(const tn_heap *heap) {
    return heap->extent;
}

bool tn_heap_write(const tn_heap *heap, tn_output output) {
    bool is_written = output.write(output.user, (const char *)heap + RECORDS_START, RECORDS_SIZE);
    for (size_t i = 0; is_written && i < heap->piece_count; i++)
        is_written = !heap->used[i] || output.write(output.user, heap->pieces[i].start, heap->used[i]);
    return is_written;
}

void tn_heap_restore(tn_heap *heap, const void *snapshot) {
    memcpy((char *)heap + RECORDS_START, snapshot, RECORDS_SIZE);
    const char *next = (const char *)snapshot + RECORDS_SIZE;
    for (size_t i = 0; i < heap->piece_count; next += heap->used[i++]) {
        memcpy(heap->pieces[i].start, next, heap->used[i]);
        move_top(heap, i, heap->used[i]);
    }
}
