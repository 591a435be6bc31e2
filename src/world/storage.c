// Putting components into storage and taking them out, whichever layout each has.
#include "storage.h"

#include "slots.h"

// ---- Notices ----

void tn_notice_gain(tn_world *world, uint32_t slot, tn_shape shape) {
    tn_notice notice = {.entity = tn_entity_in(world, slot), .shape = shape, .gained = true};
    if (!tn_map_reserve(world->allocator, &world->standing_gains, world->standing_gains.count + 1) ||
        !tn_array_push(world->allocator, &world->notices, notice)) {
        world->out_of_memory = true;
        return;
    }
    (void)tn_map_put(world->allocator, &world->standing_gains, tn_pair_key(slot, shape.id), world->notices.count);
}

void tn_notice_replacement(tn_world *world, uint32_t slot, tn_shape shape, const void *old) {
    // What has not been told yet will be told with the new value.
    if (tn_map_get(&world->standing_gains, tn_pair_key(slot, shape.id))) return;
    const void *copy = tn_arena_copy(&world->notice_arena, old, world->homes[shape.id].size);
    uint32_t count = world->notices.count;
    if (copy) tn_notice_gain(world, slot, shape);
    if (world->notices.count > count) {
        world->notices.items[count].old = copy;
    } else {
        world->out_of_memory = true;
    }
}

void tn_notice_loss(tn_world *world, uint32_t slot, tn_shape shape, const void *value) {
    void *copy = tn_arena_copy(&world->notice_arena, value, world->homes[shape.id].size);
    // A gain that has not been told yet shares the copy, so what the cache writes there is what it is told was lost.
    uint64_t key = tn_pair_key(slot, shape.id);
    uint32_t gain = tn_map_get(&world->standing_gains, key);
    if (gain) world->notices.items[gain - 1].value = copy;
    tn_map_remove(&world->standing_gains, key);
    if (!copy || !tn_array_push(world->allocator, &world->notices,
                                (tn_notice){tn_entity_in(world, slot), shape, false, copy, NULL})) {
        world->out_of_memory = true;
    }
}

void tn_forget_notices(tn_world *world) {
    for (uint32_t i = 0; i < world->notices.count; i++) {
        const tn_notice *notice = &world->notices.items[i];
        tn_map_remove(&world->standing_gains, tn_pair_key(tn_slot_of(notice->entity), notice->shape.id));
    }
    world->notices.count = 0;
    tn_arena_reset(&world->notice_arena);
}

// ---- One component ----

bool tn_use_loose_shape(tn_world *world, tn_shape shape) {
    tn_indexes *shapes = &world->loose_shapes;
    if (world->homes[shape.id].in_use) return true;
    if (!tn_array_push(world->allocator, shapes, shape.id)) return false;
    uint32_t at = shapes->count - 1;
    for (; at > 0 && shapes->items[at - 1] > shape.id; at--) shapes->items[at] = shapes->items[at - 1];
    shapes->items[at] = shape.id;
    tn_home *home = &world->homes[shape.id];
    home->in_use = true;
    home->is_plain_set = home->storage == TN_SPARSE && !home->followed && !home->tracker && !home->is_slot;
    return true;
}

static tn_set *set_for(tn_home *home, bool is_dormant) {
    return is_dormant ? &home->dormant : &home->set;
}

static void *add_to_set(tn_world *world, uint32_t slot, tn_shape shape) {
    tn_set *set = set_for(&world->homes[shape.id], tn_lies_dormant(world, slot));
    if (!tn_array_extend(world->allocator, &world->set_hints, tn_places_for(slot + 1))) return NULL;
    world->set_hints.items[slot] |= world->homes[shape.id].hint;
    return tn_set_add(world->allocator, set, slot);
}

void tn_renew_set_hints(tn_world *world, tn_shape shape) {
    const tn_home *home = &world->homes[shape.id];
    for (uint32_t i = 0; i < home->set.slots.count; i++) world->set_hints.items[home->set.slots.items[i]] |= home->hint;
    for (uint32_t i = 0; i < home->dormant.slots.count; i++)
        world->set_hints.items[home->dormant.slots.items[i]] |= home->hint;
}

static void *make_room(tn_world *world, uint32_t slot, tn_shape shape) {
    tn_home *home = &world->homes[shape.id];
    world->version++;
    if (home->storage == TN_DENSE) return tn_move_row(world, slot, shape) ? tn_value_at(world, slot, shape) : NULL;
    if (!tn_use_loose_shape(world, shape)) return NULL;
    if (home->storage == TN_SPARSE) return add_to_set(world, slot, shape);
    return world->store.grant(world->store.user, slot, shape, home->size);
}

bool tn_store_component(tn_world *world, uint32_t slot, tn_shape shape, const void *value) {
    const tn_home *home = &world->homes[shape.id];
    tn_copy_value(world->scratch, value, home->size);
    void *room = make_room(world, slot, shape);
    if (!room) return false;
    tn_copy_value(room, world->scratch, home->size);
    if (tn_is_followed_at(world, slot, shape)) tn_notice_gain(world, slot, shape);
    return true;
}

bool tn_unstore_component(tn_world *world, uint32_t slot, tn_shape shape) {
    tn_home *home = &world->homes[shape.id];
    if (home->followed) memcpy(world->scratch, tn_value_at(world, slot, shape), home->size);
    world->version++;
    if (home->storage == TN_SPARSE) {
        tn_set_remove(set_for(home, tn_lies_dormant(world, slot)), slot);
    } else if (home->storage == TN_OWN_STORE) {
        world->store.revoke(world->store.user, slot, shape);
    } else if (!tn_move_row(world, slot, shape)) {
        return false;
    }
    if (tn_is_followed_at(world, slot, shape)) tn_notice_loss(world, slot, shape, world->scratch);
    return true;
}

// ---- Whole entities ----

const tn_placing *tn_make_placing(tn_world *world, uint32_t layout) {
    const tn_catalog *catalog = &world->knowledge->catalog;
    tn_range parts = catalog->layouts.items[layout].parts;
    tn_shape *shapes = tn_arena_allocate(&world->lasting, parts.count * sizeof *shapes);
    tn_placing placing = {.offsets = tn_arena_allocate(&world->lasting, parts.count * sizeof(uint32_t)),
                          .is_plain = !world->store.look,
                          .is_narrow = true};
    if (!shapes || !placing.offsets) return NULL;
    uint32_t dense = 0;
    for (uint32_t i = 0; i < parts.count; i++) {
        tn_part part = catalog->parts.items[parts.first + i];
        const tn_home *home = &world->homes[part.shape.id];
        if (home->storage == TN_DENSE) {
            shapes[dense] = part.shape;
            if (part.offset + TN_COLUMN_SLACK > placing.reach) placing.reach = part.offset + TN_COLUMN_SLACK;
            placing.is_narrow &= home->size <= TN_COLUMN_SLACK;
            placing.offsets[dense++] = part.offset;
        }
        if (home->storage != TN_DENSE || home->followed || home->tracker) placing.is_plain = false;
        if (home->is_slot) placing.has_slots = true;
        if (tn_shape_holds(world->knowledge, part.shape, TN_IS_ENTITY)) placing.has_links = true;
    }
    placing.stands_alone = parts.count && !placing.has_links && !placing.has_slots;
    placing.table = tn_table_of(world, shapes, dense);
    if (!placing.table) return NULL;
    world->placings[layout] = placing;
    return &world->placings[layout];
}

static void remove_from_sets(tn_world *world, uint32_t slot, bool is_dormant) {
    for (uint32_t hints = world->set_hints.items[slot]; hints; hints &= hints - 1) {
        for (uint32_t id = tn_lowest_bit(hints); id < world->shape_count; id += TN_HINT_BITS) {
            tn_set *set = set_for(&world->homes[id], is_dormant);
            if (tn_set_has(set, slot)) tn_set_remove(set, slot);
        }
    }
    world->set_hints.items[slot] = 0;
}

static void remove_everywhere(tn_world *world, uint32_t slot, uint32_t table) {
    if (world->store.look) {
        world->store.destroy(world->store.user, slot);
    } else if (slot < world->set_hints.count) {
        remove_from_sets(world, slot, world->tables.items[table].is_dormant);
    }
    tn_remove_row(world, table, tn_row_at(world, slot));
}

static bool store_loose_parts(tn_world *world, uint32_t slot, tn_range parts, const uint8_t *bytes) {
    const tn_part *all = world->knowledge->catalog.parts.items;
    for (uint32_t i = parts.first; i < parts.first + parts.count; i++) {
        const tn_home *home = &world->homes[all[i].shape.id];
        if (home->storage != TN_SPARSE && home->storage != TN_OWN_STORE) continue;
        void *room = make_room(world, slot, all[i].shape);
        if (!room) return false;
        tn_copy_value(room, bytes + all[i].offset, home->size);
    }
    for (uint32_t i = parts.first; i < parts.first + parts.count; i++) {
        if (world->homes[all[i].shape.id].followed) tn_notice_gain(world, slot, all[i].shape);
    }
    return true;
}

bool tn_store_row(tn_world *world, uint32_t slot, uint32_t layout, const uint8_t *bytes) {
    const tn_placing *placing = tn_placing_for(world, layout);
    if (!placing || !tn_reserve_rows(world, placing->table, 1)) return false;
    if (world->store.look && !world->store.spawn(world->store.user, slot)) return false;
    uint64_t record = world->directory.records[slot];
    tn_store_dense_parts(world, slot, placing, bytes);
    if (placing->is_plain ||
        store_loose_parts(world, slot, world->knowledge->catalog.layouts.items[layout].parts, bytes)) {
        return true;
    }
    remove_everywhere(world, slot, placing->table);
    world->directory.records[slot] = record;
    return false;
}

void tn_unstore_entity(tn_world *world, uint32_t slot, uint32_t table) {
    for (uint32_t i = 0; i < world->followed_shapes.count && !world->tables.items[table].is_dormant; i++) {
        tn_shape shape = {world->followed_shapes.items[i]};
        const void *value = tn_stored_value(world, slot, table, tn_row_at(world, slot), shape);
        if (value) tn_notice_loss(world, slot, shape, value);
    }
    remove_everywhere(world, slot, table);
}

// ---- Dormant entities ----

static bool reserve_other_sets(tn_world *world, uint32_t slot, bool is_dormant) {
    for (uint32_t i = 0; i < world->loose_shapes.count; i++) {
        tn_home *home = &world->homes[world->loose_shapes.items[i]];
        tn_set *to = set_for(home, is_dormant);
        if (tn_set_has(set_for(home, !is_dormant), slot) &&
            !tn_set_reserve(world->allocator, to, to->slots.count + 1, slot + 1))
            return false;
    }
    return true;
}

bool tn_refile_entity(tn_world *world, uint32_t slot) {
    bool is_dormant = tn_is_dormant(world, slot);
    if (is_dormant == tn_lies_dormant(world, slot)) return true;
    if (!reserve_other_sets(world, slot, is_dormant) || !tn_move_row(world, slot, (tn_shape){0})) return false;
    for (uint32_t i = 0; i < world->loose_shapes.count; i++) {
        tn_home *home = &world->homes[world->loose_shapes.items[i]];
        const void *value = tn_set_find(set_for(home, !is_dormant), slot);
        if (!value) continue;
        tn_copy_value(tn_set_append(set_for(home, is_dormant), slot), value, home->size);
        tn_set_remove(set_for(home, !is_dormant), slot);
    }
    for (uint32_t i = 0; i < world->followed_shapes.count; i++) {
        tn_shape shape = {world->followed_shapes.items[i]};
        const void *value = tn_value_at(world, slot, shape);
        if (value && is_dormant) tn_notice_loss(world, slot, shape, value);
        if (value && !is_dormant) tn_notice_gain(world, slot, shape);
    }
    return true;
}
