// A sparse set's memory.
#include "set.h"

static tn_allocator allocator_of_values(const tn_allocator *allocator, const tn_set *set) {
    return tn_may_need_line(set->size) ? tn_line_allocator(allocator) : *allocator;
}

bool tn_set_reserve(const tn_allocator *allocator, tn_set *set, uint32_t count, uint32_t slot_limit) {
    size_t places = tn_places_for(slot_limit);
    if (!tn_array_extend(allocator, &set->places, places) || !tn_array_reserve(allocator, &set->slots, count)) {
        return false;
    }
    if (set->room >= count) return true;
    uint32_t room = set->slots.capacity;
    if (room > SIZE_MAX / set->size) return false;
    tn_allocator from = allocator_of_values(allocator, set);
    uint8_t *values = tn_reallocate(&from, set->values, (size_t)set->room * set->size, (size_t)room * set->size);
    if (!values) return false;
    set->values = values;
    set->room = room;
    return true;
}

void tn_set_clear(tn_set *set) {
    for (uint32_t i = 0; i < set->slots.count; i++) set->places.items[set->slots.items[i]] = 0;
    set->slots.count = 0;
}

void tn_set_free(const tn_allocator *allocator, tn_set *set) {
    tn_array_free(allocator, &set->places);
    tn_array_free(allocator, &set->slots);
    tn_allocator from = allocator_of_values(allocator, set);
    if (set->values) tn_release(&from, set->values, (size_t)set->room * set->size);
    *set = (tn_set){.size = set->size};
}
