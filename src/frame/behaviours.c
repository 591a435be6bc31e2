// Calling the behaviours in entities' slots.
#include "frame.h"

#include "world/behaviour_slots.h"

typedef void behaviour_visitor(tn_step *step, tn_entity entity, tn_being behaviour, void *user);

// ---- One entity ----

// NULL for an entity that lacks the slot, or that is dead and not the one being mourned.
static inline const void *slot_value(const tn_realm *realm, tn_entity entity, tn_shape slot) {
    if (tn_lives(&realm->world, entity)) return tn_value_at(&realm->world, tn_slot_of(entity), slot);
    const tn_grave *grave = tn_same(entity, realm->mourned) ? tn_grave_of(&realm->world, entity) : NULL;
    return grave ? tn_buried_value(grave, slot) : NULL;
}

// The slot is looked up anew for each behaviour, since the one before may have rewritten it. None after the last.
static inline tn_being next_in_slot(const tn_realm *realm, tn_entity entity, tn_shape slot, tn_slot_cursor *cursor) {
    const void *value = slot_value(realm, entity, slot);
    return value ? tn_next_behaviour(&realm->world, slot, value, cursor) : (tn_being){0};
}

// A plain write may have put the behaviour in its slot, so a call is the first chance to give it its data.
static void grant_data(tn_world *world, tn_entity entity, tn_being behaviour) {
    if (tn_lives(world, entity) && !tn_grant_behaviour_data(world, tn_slot_of(entity), behaviour))
        world->out_of_memory = true;
}

static void visit_slots(tn_step *step, tn_entity entity, behaviour_visitor *visit, void *user) {
    tn_realm *realm = tn_context_of(step)->realm;
    for (uint32_t i = 0; i < realm->world.slot_shapes.count; i++) {
        tn_shape slot = {realm->world.slot_shapes.items[i]};
        tn_slot_cursor cursor = {0};
        for (tn_being behaviour; (behaviour = next_in_slot(realm, entity, slot, &cursor)).id;) {
            grant_data(&realm->world, entity, behaviour);
            visit(step, entity, behaviour, user);
        }
    }
}

typedef struct bound_callback {
    tn_entity_callback *run; // NULL when the behaviour has none
    void *user;
} bound_callback;

static bound_callback find_callback(const tn_setup *setup, tn_being behaviour, uint32_t which) {
    uint32_t known = tn_map_get(&setup->behaviours_by_being, behaviour.id);
    if (!known) return (bound_callback){0};
    const tn_behaviour_desc *desc = &setup->behaviours.items[known - 1];
    switch (which) {
    case TN_HAS_SPAWN: return (bound_callback){desc->on_spawn, desc->user};
    case TN_HAS_UPDATE: return (bound_callback){desc->on_update, desc->user};
    case TN_HAS_LATE_UPDATE: return (bound_callback){desc->on_late_update, desc->user};
    default: return (bound_callback){desc->on_destroy, desc->user};
    }
}

static void call_callback(tn_step *step, tn_entity entity, tn_being behaviour, void *which) {
    tn_realm *realm = tn_context_of(step)->realm;
    bound_callback callback = find_callback(realm->runtime->setup, behaviour, *(const uint32_t *)which);
    if (!callback.run) return;
    void *outer = tn_begin_callback(realm, callback.user);
    callback.run(step, entity);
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

void tn_run_destroy_callbacks(tn_realm *realm) {
    while (realm->mourned_graves < realm->world.graves.count) {
        realm->mourned = realm->world.graves.items[realm->mourned_graves++].entity;
        visit_slots(&realm->callbacks.step, realm->mourned, call_callback, &(uint32_t){TN_HAS_DESTROY});
        realm->mourned = (tn_entity){0};
    }
}

// ---- Updates ----

// One walk through the updates, or the late updates, of all that one slot names.
typedef struct tn_update_pass {
    tn_shape slot;
    uint32_t which;
    const tn_entity *roll;
    uint32_t count, at;
    tn_slot_cursor cursor;
    tn_being behaviour;      // the latest that was met, since the next is most often the same
    bound_callback callback; // of that behaviour
    bool has_data;           // the same
    void *outer_user;
    bool has_moved_on; // the running callback has already begun the call that follows its own
} tn_update_pass;

static void meet_behaviour(const tn_realm *realm, tn_update_pass *pass, tn_being behaviour) {
    pass->behaviour = behaviour;
    pass->callback = find_callback(realm->runtime->setup, behaviour, pass->which);
    pass->has_data = tn_behaviour_data(&realm->world.knowledge->catalog, behaviour).count;
}

// Begins the next call, and returns its entity, or none at the end.
static inline tn_entity begin_update(tn_realm *realm, tn_update_pass *pass) {
    tn_slot_cursor cursor = pass->cursor;
    for (uint32_t at = pass->at; at < pass->count;) {
        tn_entity entity = pass->roll[at];
        tn_being behaviour = next_in_slot(realm, entity, pass->slot, &cursor);
        if (!behaviour.id || !has_started(&realm->world, entity)) {
            at++;
            cursor = (tn_slot_cursor){0};
            continue;
        }
        if (behaviour.id != pass->behaviour.id) meet_behaviour(realm, pass, behaviour);
        if (pass->has_data) grant_data(&realm->world, entity, behaviour);
        if (!pass->callback.run) continue;
        pass->at = at;
        pass->cursor = cursor;
        pass->outer_user = tn_begin_callback(realm, pass->callback.user);
        return entity;
    }
    pass->callback.run = NULL;
    return (tn_entity){0};
}

tn_entity tn_next_update(tn_step *step) {
    tn_realm *realm = tn_context_of(step)->realm;
    tn_update_pass *pass = realm->update_pass;
    tn_entity_callback *running = pass->callback.run;
    tn_end_callback(realm, pass->outer_user);
    tn_entity next = begin_update(realm, pass);
    pass->has_moved_on = pass->callback.run != running;
    return pass->has_moved_on ? (tn_entity){0} : next;
}

static const tn_roll *update_roll(tn_realm *realm, uint32_t slot_index) {
    const tn_world *world = &realm->world;
    tn_slot_roll *kept = &realm->slot_rolls[slot_index];
    bool has_prerequisites = tn_has_prerequisites(world, realm->runtime->after);
    if (kept->version == world->version + 1 && !has_prerequisites) return &kept->roll;
    const tn_selection slotted = {.with_count = 1, .with = {{world->slot_shapes.items[slot_index]}}};
    kept->roll.entities.count = 0;
    bool sound = tn_enrol(world, &slotted, &kept->roll) && tn_order_roll(&realm->callbacks, &kept->roll);
    kept->version = sound && !has_prerequisites ? world->version + 1 : 0;
    if (!sound) tn_out_of_memory(&realm->callbacks);
    return &kept->roll;
}

void tn_run_update_callbacks(tn_realm *realm, uint32_t which) {
    const tn_indexes *slots = &realm->world.slot_shapes;
    for (uint32_t i = 0; realm->runtime->behaviour_callbacks & which && i < slots->count; i++) {
        const tn_roll *roll = update_roll(realm, i);
        tn_update_pass pass = {
            .slot = {slots->items[i]}, .which = which, .roll = roll->entities.items, .count = roll->entities.count};
        realm->update_pass = &pass;
        (void)begin_update(realm, &pass);
        while (pass.callback.run) {
            pass.has_moved_on = false;
            pass.callback.run(&realm->callbacks.step, pass.roll[pass.at]);
            if (!pass.has_moved_on) (void)tn_next_update(&realm->callbacks.step);
        }
        realm->update_pass = NULL;
    }
}
