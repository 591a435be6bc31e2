// Finding behaviour slots, and reading them.
#include "behaviour_slots.h"

#include "changes.h"

static bool names_behaviours(const tn_world *world, const tn_field_record *field) {
    if (tn_field_has(field, TN_HAS_ITEMS)) field = &world->knowledge->catalog.fields.items[field->item];
    return field->type == TN_REF && field->role.id == world->behaviour.id;
}

static bool is_slot(const tn_world *world, const tn_shape_record *shape) {
    const tn_field_record *fields = world->knowledge->catalog.fields.items;
    for (uint32_t i = 0; shape->kind == TN_ASPECT && i < shape->fields.count; i++) {
        if (names_behaviours(world, &fields[shape->fields.first + i])) return true;
    }
    return false;
}

static bool note_slot(tn_world *world, const tn_shape_record *shape, tn_home *home) {
    const tn_field_record *fields = world->knowledge->catalog.fields.items + shape->fields.first;
    home->slot_fields = tn_arena_allocate(&world->lasting, shape->fields.count * sizeof *fields);
    for (uint32_t i = 0; home->slot_fields && i < shape->fields.count; i++) {
        if (names_behaviours(world, &fields[i])) home->slot_fields[home->slot_field_count++] = fields[i];
    }
    return home->is_slot = home->slot_fields != NULL;
}

bool tn_find_slot_shapes(tn_world *world) {
    const tn_catalog *catalog = &world->knowledge->catalog;
    const tn_shape_record *shapes = catalog->shapes.items;
    tn_indexes *slots = &world->slot_shapes;
    world->behaviour = tn_find_concept(world->knowledge, "Behaviour");
    for (uint32_t id = 1; world->behaviour.id && id < catalog->shapes.count; id++) {
        if (!is_slot(world, &shapes[id])) continue;
        if (!tn_array_push(world->allocator, slots, id)) return false;
        uint32_t at = slots->count - 1;
        for (; at > 0 && shapes[slots->items[at - 1]].rank > shapes[id].rank; at--) {
            slots->items[at] = slots->items[at - 1];
        }
        slots->items[at] = id;
        if (!note_slot(world, &shapes[id], &world->homes[id])) return false;
    }
    return true;
}

bool tn_grant_behaviour_data(tn_world *world, uint32_t slot, tn_being behaviour) {
    const tn_catalog *catalog = &world->knowledge->catalog;
    tn_range parts = tn_behaviour_data(catalog, behaviour);
    for (uint32_t i = 0; i < parts.count; i++) {
        tn_part part = catalog->parts.items[parts.first + i];
        const uint8_t *value = catalog->data.items + catalog->beings.items[behaviour.id].row.offset + part.offset;
        if (!tn_value_at(world, slot, part.shape) && !tn_add_component(world, slot, part.shape, value)) return false;
    }
    return true;
}

bool tn_grant_all_behaviour_data(tn_world *world, uint32_t slot) {
    for (uint32_t i = 0; i < world->slot_shapes.count; i++) {
        tn_shape shape = {world->slot_shapes.items[i]};
        tn_slot_cursor cursor = {0};
        // A grant may move the slot's value, so it is found again each time.
        for (const void *value; (value = tn_value_at(world, slot, shape));) {
            tn_being behaviour = tn_next_behaviour(world, shape, value, &cursor);
            if (!behaviour.id) break;
            if (!tn_grant_behaviour_data(world, slot, behaviour)) return false;
        }
    }
    return true;
}
