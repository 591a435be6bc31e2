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
