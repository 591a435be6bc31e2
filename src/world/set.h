// The sparse set: values of one size, packed together and found by slot.
#ifndef TN_WORLD_SET_H
#define TN_WORLD_SET_H

#include "base/array.h"

#include <string.h>

// Set `size` and leave the rest zero.
typedef struct tn_set {
    tn_indexes places; // by slot: 1 + its place in `slots`, or 0
    tn_indexes slots;
    uint8_t *values; // room for `room` of them
    uint32_t room, size;
} tn_set;

enum { TN_SMALL_VALUE = 32 };

// memcpy with no call, for a size from 4 to TN_SMALL_VALUE, as most components have.
static inline void tn_copy_small_value(void *restrict to, const void *restrict from, size_t size) {
    uint8_t *out = to;
    const uint8_t *in = from;
    if (size < 8) {
        memcpy(out, in, 4);
        memcpy(out + size - 4, in + size - 4, 4);
    } else if (size <= 16) {
        memcpy(out, in, 8);
        memcpy(out + size - 8, in + size - 8, 8);
    } else {
        memcpy(out, in, 16);
        memcpy(out + size - 16, in + size - 16, 16);
    }
}

static inline bool tn_is_small(size_t size) {
    return size >= 4 && size <= TN_SMALL_VALUE;
}

static inline void tn_copy_value(void *restrict to, const void *restrict from, size_t size) {
    if (TN_LIKELY_(tn_is_small(size))) {
        tn_copy_small_value(to, from, size);
    } else {
        memcpy(to, from, size);
    }
}

static inline void *tn_set_value(const tn_set *set, uint32_t place) {
    return set->values + (size_t)place * set->size;
}

static inline bool tn_set_has(const tn_set *set, uint32_t slot) {
    return slot < set->places.count && set->places.items[slot];
}

// NULL when the slot is absent.
static inline void *tn_set_find(const tn_set *set, uint32_t slot) {
    return tn_set_has(set, slot) ? tn_set_value(set, set->places.items[slot] - 1) : NULL;
}

// Slots tend to arrive in rising order, so `places` grows a page's worth at a time.
static inline size_t tn_places_for(uint32_t slot_limit) {
    return tn_align_up(slot_limit, 1024);
}

// Makes room for `count` values in all, of slots below `slot_limit`.
bool tn_set_reserve(const tn_allocator *allocator, tn_set *set, uint32_t count, uint32_t slot_limit);

static inline bool tn_set_has_room(const tn_set *set, uint32_t slot) {
    return set->slots.count < set->room && slot < set->places.count;
}

// Adds a slot that is absent and has room, and returns its value, which is unset.
static inline void *tn_set_append(tn_set *set, uint32_t slot) {
    uint32_t place = set->slots.count++;
    void *value = tn_set_value(set, place);
    set->slots.items[place] = slot;
    set->places.items[slot] = place + 1;
    return value;
}

// The same, making room. NULL when memory runs out.
static inline void *tn_set_add(const tn_allocator *allocator, tn_set *set, uint32_t slot) {
    if (!tn_set_has_room(set, slot) && !tn_set_reserve(allocator, set, set->slots.count + 1, slot + 1)) return NULL;
    return tn_set_append(set, slot);
}

// Removes a slot that is present. The last value takes its place.
static inline void tn_set_remove(tn_set *set, uint32_t slot) {
    uint32_t place = set->places.items[slot] - 1;
    uint32_t last = --set->slots.count;
    uint32_t size = set->size;
    uint32_t moved = set->slots.items[last];
    set->slots.items[place] = moved;
    set->places.items[moved] = place + 1;
    set->places.items[slot] = 0;
    if (place != last) tn_copy_value(set->values + (size_t)place * size, set->values + (size_t)last * size, size);
}

void tn_set_clear(tn_set *set);
void tn_set_free(const tn_allocator *allocator, tn_set *set);

#endif
