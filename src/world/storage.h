// The one seam over dense tables, sparse sets and a game's own store. These change storage at once, so they are for
// entities at rest, while no pointer to a component is held. Each returns false when memory runs out, and has then
// changed nothing.
#ifndef TN_WORLD_STORAGE_H
#define TN_WORLD_STORAGE_H

#include "tables.h"

const tn_placing *tn_make_placing(tn_world *world, uint32_t layout);

// NULL when memory runs out.
static inline const tn_placing *tn_placing_for(tn_world *world, uint32_t layout) {
    return world->placings[layout].table ? &world->placings[layout] : tn_make_placing(world, layout);
}

// Gives a slot a row that was reserved, with the dense parts of `bytes`.
static inline void tn_store_dense_parts(tn_world *world, uint32_t slot, const tn_placing *placing,
                                        const uint8_t *bytes) {
    size_t row = tn_add_row(world, placing->table, slot);
    const tn_table *table = &world->tables.items[placing->table];
    const tn_column *columns = table->columns;
    const uint32_t *offsets = placing->offsets;
    for (uint32_t i = 0, count = table->column_count; i < count; i++) {
        tn_column column = columns[i];
        tn_copy_value(column.values + row * column.size, bytes + offsets[i], column.size);
    }
}

// Brings a slot that has no row to rest, with the components of a row of this layout.
bool tn_store_row(tn_world *world, uint32_t slot, uint32_t layout, const uint8_t *bytes);
// Takes away all of an entity's components. Its record has the row, and `table` is where that lies.
void tn_unstore_entity(tn_world *world, uint32_t slot, uint32_t table);

// The entity lacks the component. `value` may lie anywhere, even in storage.
bool tn_store_component(tn_world *world, uint32_t slot, tn_shape shape, const void *value);
// The entity has the component.
bool tn_unstore_component(tn_world *world, uint32_t slot, tn_shape shape);

// Moves an entity among the dormant, or back, if it lies on the wrong side. To a cache it is lost, or gained.
bool tn_refile_entity(tn_world *world, uint32_t slot);

// Adds a shape that is not dense to those that entities may have.
bool tn_use_loose_shape(tn_world *world, tn_shape shape);

// For a sparse set that has been given back what it once held.
void tn_renew_set_hints(tn_world *world, tn_shape shape);

// The commonest grant and revoke, inline, for a home that `is_plain_set`, in a world with no dormant entity. False when
// a grant needs the long way.
static inline bool tn_add_to_plain_set(tn_world *world, tn_home *home, uint32_t slot, const void *value) {
    tn_set *set = &home->set;
    uint32_t size = set->size;
    if (!TN_LIKELY_(value && tn_is_small(size) && tn_set_has_room(set, slot) && !set->places.items[slot])) return false;
    world->version++;
    world->set_hints.items[slot] |= home->hint;
    tn_copy_small_value(tn_set_append(set, slot), value, size);
    return true;
}

static inline void tn_remove_from_plain_set(tn_world *world, tn_home *home, uint32_t slot) {
    tn_set *set = &home->set;
    if (!tn_set_has(set, slot)) return;
    world->version++;
    tn_set_remove(set, slot);
}

static inline bool tn_is_followed_at(const tn_world *world, uint32_t slot, tn_shape shape) {
    return world->homes[shape.id].followed && !tn_lies_dormant(world, slot);
}

// Notes that an entity gained a followed component, or is about to have one replaced, or to lose one.
void tn_notice_gain(tn_world *world, uint32_t slot, tn_shape shape);
void tn_notice_replacement(tn_world *world, uint32_t slot, tn_shape shape, const void *old);
void tn_notice_loss(tn_world *world, uint32_t slot, tn_shape shape, const void *value);
void tn_forget_notices(tn_world *world);

#endif
