// Behaviour slots: the aspects that name behaviours, and the data that a behaviour brings to its entity.
#ifndef TN_WORLD_BEHAVIOUR_SLOTS_H
#define TN_WORLD_BEHAVIOUR_SLOTS_H

#include "world.h"

// Fills in the world's `behaviour` and `slot_shapes`.
bool tn_find_slot_shapes(tn_world *world);

// A place among the behaviours that one slot names. Start from zero.
typedef struct tn_slot_cursor {
    uint32_t field, item;
} tn_slot_cursor;

// The next behaviour in a slot's value, or none at the end. The value may change between calls.
static inline tn_being tn_next_behaviour(const tn_world *world, tn_shape slot, const void *value,
                                         tn_slot_cursor *cursor) {
    const tn_home *home = &world->homes[slot.id];
    for (; cursor->field < home->slot_field_count; cursor->field++, cursor->item = 0) {
        const tn_field_record *field = &home->slot_fields[cursor->field];
        const uint8_t *at = (const uint8_t *)value + field->offset;
        // A ref, and both kinds of list, start with a word that is zero when they hold nothing.
        tn_being behaviour;
        memcpy(&behaviour, at, sizeof behaviour);
        if (!behaviour.id) continue;
        if (field->type == TN_REF) {
            if (behaviour.id >= world->knowledge->catalog.beings.count) continue;
            cursor->field++;
            return behaviour;
        }
        tn_slice named = tn_items_in(&world->pool->dictionary, field, at);
        while (cursor->item < named.count) {
            memcpy(&behaviour, (const tn_being *)named.items + cursor->item++, sizeof behaviour);
            if (behaviour.id && behaviour.id < world->knowledge->catalog.beings.count) return behaviour;
        }
    }
    return (tn_being){0};
}

static inline tn_range tn_behaviour_data(const tn_catalog *catalog, tn_being behaviour) {
    return catalog->layouts.items[catalog->beings.items[behaviour.id].row.layout].parts;
}

// Grants a live entity each aspect of the behaviour that it lacks. These return false when memory runs out.
bool tn_grant_behaviour_data(tn_world *world, uint32_t slot, tn_being behaviour);
// The same for every behaviour in its slots.
bool tn_grant_all_behaviour_data(tn_world *world, uint32_t slot);

#endif
