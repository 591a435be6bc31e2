// Memory from the caller's allocator. Whoever frees a block says how large it was.
#ifndef TN_BASE_MEMORY_H
#define TN_BASE_MEMORY_H

#include <tenet/base.h>

#define TN_COUNT_OF(array) (sizeof(array) / sizeof *(array))

// A cache line, which is also the widest vector register.
enum { TN_LINE_SIZE = 64 };
// That of an allocator's blocks.
enum { TN_BLOCK_ALIGNMENT = 16 };

// Returns zeroed memory, or NULL when there is none. A size of 0 still gives a block.
void *tn_allocate(const tn_allocator *allocator, size_t size);
// Keeps the contents, and leaves any new bytes unset. On failure returns NULL, and `block` is untouched.
void *tn_reallocate(const tn_allocator *allocator, void *block, size_t old_size, size_t new_size);
void tn_release(const tn_allocator *allocator, void *block, size_t size);

// An allocator whose blocks come from `source`, and start on a cache line.
tn_allocator tn_line_allocator(const tn_allocator *source);

// Whether a type of this size may need more alignment than a block has. A type's alignment divides its size.
static inline bool tn_may_need_line(size_t size) {
    return size % (2 * (size_t)TN_BLOCK_ALIGNMENT) == 0;
}

// `alignment` is a power of two.
static inline size_t tn_align_up(size_t size, size_t alignment) {
    return (size + alignment - 1) & ~(alignment - 1);
}

static inline void *tn_align_pointer(void *pointer, size_t alignment) {
    uintptr_t address = (uintptr_t)pointer;
    return (char *)pointer + (tn_align_up(address, alignment) - address);
}

// For the rare half of a hot function, which would otherwise make the common half save registers for it.
#if defined(__GNUC__)
#define TN_OUT_OF_LINE __attribute__((noinline))
#else
#define TN_OUT_OF_LINE
#endif

#endif
