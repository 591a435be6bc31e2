// The bodies that one probe has found, nearest first. A few lie on the stack, and more take memory.
#ifndef KIT_FINDS_H
#define KIT_FINDS_H

#include "bodies.h"

#include <limits.h>

enum { TN_FEW_FINDS = 64, TN_ALL_FINDS = INT_MAX };

typedef struct tn_find {
    const tn_body *body;
    float gap;
} tn_find;

// Open it once, then start, keep and sort for each probe, and close it.
typedef struct tn_finds {
    const tn_allocator *allocator;
    tn_room many;
    bool ran_out;
    int count, most;
    tn_find few[TN_FEW_FINDS];
} tn_finds;

TN_INLINE_ void tn_open_finds(tn_finds *finds, const tn_bodies *bodies) {
    finds->allocator = bodies->allocator;
    finds->many = (tn_room){0};
    finds->ran_out = false;
}

// Fails the step if memory ran out.
void tn_close_finds(const tn_step *step, tn_finds *finds);

// Only the `most` nearest will be kept, which must be 1 or more.
TN_INLINE_ void tn_start_finds(tn_finds *finds, int most) {
    finds->count = 0;
    finds->most = most;
}

TN_INLINE_ bool tn_is_nearer(tn_find one, tn_find other) {
    return one.gap < other.gap || (one.gap == other.gap && one.body->entity.bits < other.body->entity.bits);
}

void tn_keep_among_many(tn_finds *finds, tn_find found);
const tn_find *tn_sort_many(tn_finds *finds);

TN_INLINE_ void tn_keep_find(tn_finds *finds, tn_find found) {
    if (finds->count >= TN_FEW_FINDS && finds->most > TN_FEW_FINDS) {
        tn_keep_among_many(finds, found);
        return;
    }
    if (finds->count == finds->most && !tn_is_nearer(found, finds->few[finds->most - 1])) return;
    int at = finds->count < finds->most ? finds->count++ : finds->most - 1;
    for (; at && tn_is_nearer(found, finds->few[at - 1]); at--) finds->few[at] = finds->few[at - 1];
    finds->few[at] = found;
}

// Afterwards `count` says how many there are.
TN_INLINE_ const tn_find *tn_sort_finds(tn_finds *finds) {
    return finds->count > TN_FEW_FINDS ? tn_sort_many(finds) : finds->few;
}

#endif
