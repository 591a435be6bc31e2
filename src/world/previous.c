// Keeping previous values. A place that is left over from an earlier step does no harm, since each is checked against
// the slot that it holds, so nothing needs clearing.
#include "previous.h"

#include "selection.h"

bool tn_keep_previous_values(const tn_world *world, tn_shape shape, tn_previous_values *previous) {
    tn_set *kept = &previous->values;
    kept->size = world->homes[shape.id].size;
    kept->slots.count = 0;

    tn_selection selection = {.with = {shape}, .with_count = 1};
    tn_cursor cursor = {0};
    const uint32_t *slots = NULL;
    for (uint32_t count; (count = tn_next_run(world, &selection, &cursor, &slots));) {
        uint32_t first = kept->slots.count;
        if (!tn_set_reserve(world->allocator, kept, first + count, world->directory.record_count) ||
            !tn_array_reserve(world->allocator, &previous->tags, first + count)) {
            kept->slots.count = 0;
            return false;
        }
        memcpy(tn_set_value(kept, first), tn_value_at(world, slots[0], shape), (size_t)count * kept->size);
        memcpy(kept->slots.items + first, slots, count * sizeof *slots);
        for (uint32_t i = 0; i < count; i++) {
            kept->places.items[slots[i]] = first + i + 1;
            previous->tags.items[first + i] = tn_tag_at(world, slots[i]);
        }
        kept->slots.count += count;
    }
    return true;
}

void tn_previous_values_free(const tn_allocator *allocator, tn_previous_values *previous) {
    tn_set_free(allocator, &previous->values);
    tn_array_free(allocator, &previous->tags);
}
