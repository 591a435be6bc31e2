// Calling the behaviours in entities' slots.
#include "frame.h"

#include "world/behaviour_slots.h"

typedef void behaviour_visitor(tn_step *step, tn_entity entity, tn_being behaviour, void *user);

// ---- One entity ----

// NULL for an entity that lacks the slot, or that is dead and not the one being mourned.
static const void *slot_value(const tn_realm *realm, tn_entity entity, tn_shape slot) {
    if (tn_lives(&realm->world, entity)) return tn_value_at(&realm->world, tn_slot_of(entity), slot);
    const tn_grave *grave = tn_same(entity, realm->mourned) ? tn_grave_of(&realm->world, entity) : NULL;
    return grave ? tn_buried_value(grave, slot) : NULL;
}

// The slot is looked up anew for each behaviour, since the one before may have rewritten it.
static void visit_slot(tn_step *step, tn_entity entity, tn_shape slot, behaviour_visitor *visit, void *user) {
    tn_realm *realm = tn_context_of(step)->realm;
    tn_world *world = &realm->world;
    tn_slot_cursor cursor = {0};
    for (const void *value; (value = slot_value(realm, entity, slot));) {
        tn_being behaviour = tn_next_behaviour(world, slot, value, &cursor);
        if (!behaviour.id) return;
        // A plain write may have put it there, so this is the first chance to give it its data.
        bool may_lack_data = tn_behaviour_data(&world->knowledge->catalog, behaviour).count && tn_lives(world, entity);
        if (may_lack_data && !tn_grant_behaviour_data(world, tn_slot_of(entity), behaviour))
            tn_out_of_memory(&realm->callbacks);
        visit(step, entity, behaviour, user);
    }
}

static void visit_slots(tn_step *step, tn_entity entity, behaviour_visitor *visit, void *user) {
    const tn_indexes *slots = &tn_context_of(step)->realm->world.slot_shapes;
    for (uint32_t i = 0; i < slots->count; i++) visit_slot(step, entity, (tn_shape){slots->items[i]}, visit, user);
}

void tn_visit_behaviours(tn_step *step, tn_entity entity, behaviour_visitor *visit, void *user) {
    if (!tn_check_exclusive(tn_context_of(step), "tn_visit_behaviours")) visit_slots(step, entity, visit, user);
}

static void call_callback(tn_step *step, tn_entity entity, tn_being behaviour, void *which) {
    tn_realm *realm = tn_context_of(step)->realm;
    const tn_setup *setup = realm->runtime->setup;
    uint32_t known = tn_map_get(&setup->behaviours_by_being, behaviour.id);
    if (!known) return;
    const tn_behaviour_desc *desc = &setup->behaviours.items[known - 1];
    tn_entity_callback *callback = desc->on_update;
    if (*(const uint32_t *)which == TN_HAS_SPAWN) callback = desc->on_spawn;
    if (*(const uint32_t *)which == TN_HAS_LATE_UPDATE) callback = desc->on_late_update;
    if (*(const uint32_t *)which == TN_HAS_DESTROY) callback = desc->on_destroy;
    if (!callback) return;
    void *outer = tn_begin_callback(realm, desc->user);
    callback(step, entity);
    tn_end_callback(realm, outer);
}

typedef struct message {
    tn_shape shape;
    const void *value;
} message;

static void call_handlers(tn_step *step, tn_entity entity, tn_being behaviour, void *user) {
    const message *heard = user;
    tn_realm *realm = tn_context_of(step)->realm;
    const tn_setup *setup = realm->runtime->setup;
    for (uint32_t at = tn_map_get(&setup->handlers_by_pair, tn_pair_key(behaviour.id, heard->shape.id)); at;
         at = setup->handlers.items[at - 1].next) {
        void *outer = tn_begin_callback(realm, setup->handlers.items[at - 1].user);
        setup->handlers.items[at - 1].run(step, entity, heard->value);
        tn_end_callback(realm, outer);
    }
}

static bool has_started(const tn_world *world, tn_entity entity) {
    return tn_is_current(world, entity) && tn_serial_at(world, tn_slot_of(entity)) < world->started;
}

void tn_tell_behaviours(tn_realm *realm, tn_entity entity, tn_shape message_shape, const void *value) {
    if (!has_started(&realm->world, entity)) return;
    tn_entity outer = realm->mourned;
    realm->mourned = entity;
    visit_slots(&realm->callbacks.step, entity, call_handlers, &(message){message_shape, value});
    realm->mourned = outer;
}

// ---- All of them ----

// Everything that has a slot and whose serial number is at least `least`, once each and in spawn order.
static const tn_roll *enrol_slotted(tn_realm *realm, uint64_t least) {
    const tn_world *world = &realm->world;
    tn_roll *roll = &realm->rolls[realm->emit_depth];
    bool sound = true;
    roll->entities.count = 0;
    for (uint32_t i = 0; i < world->slot_shapes.count; i++) {
        sound &= tn_enrol(world, &(tn_selection){.with_count = 1, .with = {{world->slot_shapes.items[i]}}}, roll);
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < roll->entities.count; i++) {
        if (tn_serial_at(world, tn_slot_of(roll->entities.items[i])) >= least)
            roll->entities.items[kept++] = roll->entities.items[i];
    }
    roll->entities.count = kept;
    if (!sound || !tn_sort_by_spawn_order(world, roll)) tn_out_of_memory(&realm->callbacks);
    kept = 0;
    for (uint32_t i = 0; i < roll->entities.count; i++) {
        if (!kept || !tn_same(roll->entities.items[i], roll->entities.items[kept - 1]))
            roll->entities.items[kept++] = roll->entities.items[i];
    }
    roll->entities.count = kept;
    return roll;
}

void tn_tell_all_behaviours(tn_realm *realm, tn_shape event, const void *value) {
    const tn_roll *roll = enrol_slotted(realm, 0);
    for (uint32_t i = 0; i < roll->entities.count; i++) {
        tn_entity entity = roll->entities.items[i];
        if (tn_lives(&realm->world, entity))
            visit_slots(&realm->callbacks.step, entity, call_handlers, &(message){event, value});
    }
}

void tn_run_spawn_callbacks(tn_realm *realm, uint64_t limit) {
    tn_world *world = &realm->world;
    if (world->started < limit && realm->runtime->behaviour_callbacks & TN_HAS_SPAWN) {
        const tn_roll *roll = enrol_slotted(realm, world->started);
        for (uint32_t i = 0; i < roll->entities.count; i++) {
            tn_entity entity = roll->entities.items[i];
            // One that an earlier callback destroys has not started, and so gets no destroy callback either.
            world->started = tn_serial_at(world, tn_slot_of(entity)) + 1;
            visit_slots(&realm->callbacks.step, entity, call_callback, &(uint32_t){TN_HAS_SPAWN});
        }
    }
    world->started = limit;
}

void tn_run_update_callbacks(tn_realm *realm, uint32_t which) {
    const tn_world *world = &realm->world;
    for (uint32_t i = 0; realm->runtime->behaviour_callbacks & which && i < world->slot_shapes.count; i++) {
        tn_shape slot = {world->slot_shapes.items[i]};
        tn_slot_roll *kept = &realm->slot_rolls[i];
        bool has_prerequisites = tn_has_prerequisites(world, realm->runtime->after);
        if (kept->version != world->version + 1 || has_prerequisites) {
            kept->roll.entities.count = 0;
            bool sound = tn_enrol(world, &(tn_selection){.with_count = 1, .with = {slot}}, &kept->roll) &&
                         tn_order_roll(&realm->callbacks, &kept->roll);
            kept->version = sound && !has_prerequisites ? world->version + 1 : 0;
            if (!sound) tn_out_of_memory(&realm->callbacks);
        }
        for (uint32_t at = 0; at < kept->roll.entities.count; at++) {
            tn_entity entity = kept->roll.entities.items[at];
            if (has_started(world, entity)) visit_slot(&realm->callbacks.step, entity, slot, call_callback, &which);
        }
    }
}

void tn_run_destroy_callbacks(tn_realm *realm) {
    while (realm->mourned_graves < realm->world.graves.count) {
        realm->mourned = realm->world.graves.items[realm->mourned_graves++].entity;
        visit_slots(&realm->callbacks.step, realm->mourned, call_callback, &(uint32_t){TN_HAS_DESTROY});
        realm->mourned = (tn_entity){0};
    }
}
