// Finds that outgrow the stack.
#include "finds.h"

#include <stdlib.h>
#include <string.h>

void tn_keep_among_many(tn_finds *finds, tn_find found) {
    tn_find *many = tn_make_room(finds->allocator, &finds->many, ((size_t)finds->count + 1) * sizeof *many);
    finds->ran_out |= !many;
    if (!many) return;
    if (finds->count == TN_FEW_FINDS) memcpy(many, finds->few, sizeof finds->few);
    many[finds->count++] = found;
}

static int compare_finds(const void *first, const void *second) {
    const tn_find *one = first;
    const tn_find *other = second;
    return tn_is_nearer(*other, *one) - tn_is_nearer(*one, *other);
}

const tn_find *tn_sort_many(tn_finds *finds) {
    qsort(finds->many.items, (size_t)finds->count, sizeof(tn_find), compare_finds);
    if (finds->count > finds->most) finds->count = finds->most;
    return finds->many.items;
}

void tn_close_finds(const tn_step *step, tn_finds *finds) {
    tn_free_room(finds->allocator, &finds->many);
    if (finds->ran_out) tn_fail_step(step, TN_OUT_OF_MEMORY, "memory ran out while a crowd was measured");
}
