// Memory from the caller's allocator, or from the C library when there is none.
#include "memory.h"

#include <stdlib.h>
#include <string.h>

static size_t at_least_one(size_t size) {
    return size ? size : 1;
}

void *tn_allocate(const tn_allocator *allocator, size_t size) {
    if (!allocator->resize) return calloc(1, at_least_one(size));
    void *block = tn_reallocate(allocator, NULL, 0, size);
    return block ? memset(block, 0, size) : NULL;
}

void *tn_reallocate(const tn_allocator *allocator, void *block, size_t old_size, size_t new_size) {
    if (!allocator->resize) return realloc(block, at_least_one(new_size));
    return allocator->resize(allocator->user, block, block ? at_least_one(old_size) : 0, at_least_one(new_size));
}

void tn_release(const tn_allocator *allocator, void *block, size_t size) {
    if (!allocator->resize) {
        free(block);
    } else if (block) {
        allocator->resize(allocator->user, block, at_least_one(size), 0);
    }
}

// The byte before a block says how far it lies from the start of the larger one that holds it.
static void *resize_on_line(void *source, void *block, size_t old_size, size_t new_size) {
    size_t old_shift = block ? ((uint8_t *)block)[-1] : 0;
    uint8_t *whole = block ? (uint8_t *)block - old_shift : NULL;
    if (!new_size) {
        tn_release(source, whole, old_size + TN_LINE_SIZE);
        return NULL;
    }
    if (new_size > SIZE_MAX - TN_LINE_SIZE) return NULL;
    whole = tn_reallocate(source, whole, old_size + TN_LINE_SIZE, new_size + TN_LINE_SIZE);
    if (!whole) return NULL;
    uint8_t *start = tn_align_pointer(whole + 1, TN_LINE_SIZE);
    if (start != whole + old_shift) memmove(start, whole + old_shift, old_size < new_size ? old_size : new_size);
    start[-1] = (uint8_t)(start - whole);
    return start;
}

tn_allocator tn_line_allocator(const tn_allocator *source) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): it is only read
    return (tn_allocator){resize_on_line, (void *)(uintptr_t)source};
}
