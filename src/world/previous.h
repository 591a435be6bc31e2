// One component's values as they stood at the start of the step.
#ifndef TN_WORLD_PREVIOUS_H
#define TN_WORLD_PREVIOUS_H

#include "world.h"

// Start from zero.
typedef struct tn_previous_values {
    tn_set values;
    tn_indexes tags; // beside each value, that of its entity
} tn_previous_values;

// Copies them from a settled world. When memory runs out, returns false and keeps none.
bool tn_keep_previous_values(const tn_world *world, tn_shape shape, tn_previous_values *previous);
void tn_previous_values_free(const tn_allocator *allocator, tn_previous_values *previous);

// NULL when the entity did not have the component then.
static inline const void *tn_previous_value(const tn_previous_values *previous, tn_entity entity) {
    uint32_t slot = tn_slot_of(entity);
    uint32_t place = slot < previous->values.places.count ? previous->values.places.items[slot] - 1 : UINT32_MAX;
    bool kept = place < previous->values.slots.count && previous->values.slots.items[place] == slot &&
                previous->tags.items[place] == entity.bits >> TN_SLOT_BITS_;
    return kept ? tn_set_value(&previous->values, place) : NULL;
}

#endif
