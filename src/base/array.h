// The growable array. Its zero value is empty. The macros may evaluate `array` more than once.
#ifndef TN_BASE_ARRAY_H
#define TN_BASE_ARRAY_H

#include "memory.h"

#define TN_ARRAY(type)            \
    struct {                      \
        type *items;              \
        uint32_t count, capacity; \
    }

// Each of these returns false when memory runs out, and the array is then unchanged.

// Makes room for `wanted` items in all.
#define tn_array_reserve(allocator, array, wanted) \
    ((size_t)(wanted) <= (array)->capacity ||      \
     tn_array_grow(allocator, &(array)->items, &(array)->capacity, wanted, sizeof *(array)->items))

#define tn_array_push(allocator, array, ...)                                        \
    (tn_array_reserve(allocator, array, (size_t)(array)->count + 1)                 \
         ? ((array)->items[(array)->count] = (__VA_ARGS__), (array)->count++, true) \
         : false)

// Copies `added` items to the end. They may not lie in the array itself. With NULL for `source` they are zero.
#define tn_array_append(allocator, array, source, added)                     \
    (tn_array_reserve(allocator, array, (size_t)(array)->count + (added)) && \
     tn_array_fill((array)->items, &(array)->count, source, added, sizeof *(array)->items))

// Lengthens the array with zeroed items until it has at least `wanted`.
#define tn_array_extend(allocator, array, wanted) \
    ((size_t)(wanted) <= (array)->count || tn_array_append(allocator, array, NULL, (size_t)(wanted) - (array)->count))

#define tn_array_free(allocator, array)                                                                        \
    (tn_release(allocator, (array)->items, (array)->capacity * sizeof *(array)->items), (array)->items = NULL, \
     (void)((array)->count = (array)->capacity = 0))

typedef TN_ARRAY(uint8_t) tn_bytes;
typedef TN_ARRAY(uint32_t) tn_indexes;

// Sorts, drops repeats, and returns how many are left.
uint32_t tn_sort_distinct(uint32_t *items, uint32_t count);

// The untyped halves of the macros above. `items_address` points at the array's `items` member.
bool tn_array_grow(const tn_allocator *allocator, void *items_address, uint32_t *capacity, size_t wanted,
                   size_t item_size);
bool tn_array_fill(void *items, uint32_t *count, const void *source, size_t added, size_t item_size);

#endif
