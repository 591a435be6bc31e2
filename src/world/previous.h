// Values as they stood at the start of the step: those of one component, or of all the dense ones.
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

typedef struct tn_previous_column {
    tn_shape shape;
    uint32_t size, offset; // of one value, and of the first among the bytes
} tn_previous_column;

// Every dense component, copied a column at a time, which costs far less than keeping each by itself. Start from zero.
typedef struct tn_previous_tables {
    TN_ARRAY(uint64_t) records;
    tn_indexes first_columns; // by table, with one more for the end
    TN_ARRAY(tn_previous_column) columns;
    tn_bytes bytes;
} tn_previous_tables;

// These are as the three above.
bool tn_keep_previous_tables(const tn_world *world, tn_previous_tables *previous);
void tn_previous_tables_free(const tn_allocator *allocator, tn_previous_tables *previous);
const void *tn_previous_in_tables(const tn_previous_tables *previous, tn_entity entity, tn_shape shape);

#endif
