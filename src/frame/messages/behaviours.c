// Calling the behaviours in entities' slots.
#include "messages.h"

#include "world/behaviour_slots.h"
#include "world/dormancy.h"

typedef void behaviour_visitor(tn_step *step, tn_entity entity, tn_being behaviour, void *user);

// ---- One entity ----

// NULL for an entity that lacks the slot, or that is dead and not the one whose last callback runs.
static inline const void *slot_value(const tn_runner *runner, tn_entity entity, tn_shape slot) {
    if (TN_LIKELY_(tn_lives(&runner->world, entity))) return tn_value_at(&runner->world, tn_slot_of(entity), slot);
    const tn_grave *grave = tn_same(entity, runner->dying) ? tn_grave_of(&runner->world, entity) : NULL;
    return grave ? tn_buried_value(grave, slot) : NULL;
}

// The slot is looked up anew for each behaviour, since the one before may have rewritten it. None after the last.
static inline tn_being next_in_slot(const tn_runner *runner, tn_entity entity, tn_shape slot, tn_slot_cursor *cursor) {
    const void *value = slot_value(runner, entity, slot);
    return value ? tn_next_behaviour(&runner->world, slot, value, cursor) : (tn_being){0};
}

// A plain write may have put the behaviour in its slot, so a call is the first chance to give it its data.
static void grant_data(tn_world *world, tn_entity entity, tn_being behaviour) {
    if (tn_lives(world, entity) && !tn_grant_behaviour_data(world, tn_slot_of(entity), behaviour))
        world->out_of_memory = true;
}

static void visit_slots(tn_step *step, tn_entity entity, behaviour_visitor *visit, void *user) {
    tn_runner *runner = tn_context_of(step)->runner;
    for (uint32_t i = 0; i < runner->world.slot_shapes.count; i++) {
        tn_shape slot = {runner->world.slot_shapes.items[i]};
        tn_slot_cursor cursor = {0};
        for (tn_being behaviour; (behaviour = next_in_slot(runner, entity, slot, &cursor)).id;) {
            grant_data(&runner->world, entity, behaviour);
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
    tn_runner *runner = tn_context_of(step)->runner;
    bound_callback callback = find_callback(runner->runtime->setup, behaviour, *(const uint32_t *)which);
    if (!callback.run) return;
    void *outer = tn_begin_callback(runner, callback.user);
    callback.run(step, entity);
    tn_end_callback(runner, outer);
}

typedef struct message {
    tn_shape shape;
    const void *value;
} message;

static void call_handlers(tn_step *step, tn_entity entity, tn_being behaviour, void *user) {
    const message *heard = user;
    tn_runner *runner = tn_context_of(step)->runner;
    const tn_setup *setup = runner->runtime->setup;
    for (uint32_t at = tn_map_get(&setup->handlers_by_pair, tn_pair_key(behaviour.id, heard->shape.id)); at;
         at = setup->handlers.items[at - 1].next) {
        void *outer = tn_begin_callback(runner, setup->handlers.items[at - 1].user);
        setup->handlers.items[at - 1].run(step, entity, heard->value);
        tn_end_callback(runner, outer);
    }
}

// Whether it has had its first step, and is not dormant.
static inline bool is_active_at(const tn_world *world, uint32_t slot) {
    if (tn_serial_at(world, slot) >= world->started) return false;
    return TN_LIKELY_(!tn_has_rested(world)) ||
           !(tn_is_dormant(world, slot) || tn_set_has(&world->late_starters, slot));
}

static inline bool takes_part(const tn_world *world, tn_entity entity) {
    return tn_is_current(world, entity) && is_active_at(world, tn_slot_of(entity));
}

void tn_tell_behaviours(tn_runner *runner, tn_entity entity, tn_shape message_shape, const void *value) {
    if (!takes_part(&runner->world, entity)) return;
    tn_entity outer = runner->dying;
    runner->dying = entity;
    visit_slots(&runner->callbacks.step, entity, call_handlers, &(message){message_shape, value});
    runner->dying = outer;
}

// ---- All of them ----

// Everything that has a slot and whose serial number is at least `least`, once each and in spawn order.
static const tn_entity_list *enrol_slotted(tn_runner *runner, uint64_t least) {
    const tn_world *world = &runner->world;
    tn_entity_list *list = &runner->lists[runner->emit_depth];
    bool sound = true;
    list->entities.count = 0;
    for (uint32_t i = 0; i < world->slot_shapes.count; i++) {
        sound &=
            tn_list_matches(world, &(tn_selection){.with_count = 1, .with = {{world->slot_shapes.items[i]}}}, list);
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < list->entities.count; i++) {
        if (tn_serial_at(world, tn_slot_of(list->entities.items[i])) >= least)
            list->entities.items[kept++] = list->entities.items[i];
    }
    list->entities.count = kept;
    if (!sound || !tn_sort_by_spawn_order(world, list)) tn_out_of_memory(&runner->callbacks);
    kept = 0;
    for (uint32_t i = 0; i < list->entities.count; i++) {
        if (!kept || !tn_same(list->entities.items[i], list->entities.items[kept - 1]))
            list->entities.items[kept++] = list->entities.items[i];
    }
    list->entities.count = kept;
    return list;
}

void tn_tell_all_behaviours(tn_runner *runner, tn_shape event, const void *value) {
    const tn_entity_list *list = enrol_slotted(runner, 0);
    for (uint32_t i = 0; i < list->entities.count; i++) {
        tn_entity entity = list->entities.items[i];
        if (tn_lives(&runner->world, entity) && !tn_is_dormant(&runner->world, tn_slot_of(entity)))
            visit_slots(&runner->callbacks.step, entity, call_handlers, &(message){event, value});
    }
}

// Those that were dormant when their turn came. One that these callbacks wake waits for the next call.
static void start_late(tn_runner *runner) {
    tn_world *world = &runner->world;
    tn_entity_list *list = &runner->lists[runner->emit_depth];
    list->entities.count = 0;
    if (!tn_list_members(world, &world->late_starters, list) || !tn_sort_by_spawn_order(world, list)) {
        tn_out_of_memory(&runner->callbacks);
        return;
    }
    for (uint32_t i = 0; i < list->entities.count; i++) {
        uint32_t slot = tn_slot_of(list->entities.items[i]);
        if (!tn_set_has(&world->late_starters, slot) || tn_serial_at(world, slot) >= world->started) continue;
        tn_set_remove(&world->late_starters, slot);
        visit_slots(&runner->callbacks.step, list->entities.items[i], call_callback, &(uint32_t){TN_HAS_SPAWN});
    }
}

void tn_run_spawn_callbacks(tn_runner *runner, uint64_t limit) {
    tn_world *world = &runner->world;
    if (world->started < limit && runner->runtime->behaviour_callbacks & TN_HAS_SPAWN) {
        const tn_entity_list *list = enrol_slotted(runner, world->started);
        for (uint32_t i = 0; i < list->entities.count; i++) {
            tn_entity entity = list->entities.items[i];
            // One that an earlier callback destroys has not started, and so gets no destroy callback either.
            world->started = tn_serial_at(world, tn_slot_of(entity)) + 1;
            if (!takes_part(world, entity)) continue;
            visit_slots(&runner->callbacks.step, entity, call_callback, &(uint32_t){TN_HAS_SPAWN});
        }
    }
    world->started = limit;
    if (world->late_starters.slots.count) start_late(runner);
}

void tn_run_destroy_callbacks(tn_runner *runner) {
    while (runner->dying_graves < runner->world.graves.count) {
        runner->dying = runner->world.graves.items[runner->dying_graves++].entity;
        visit_slots(&runner->callbacks.step, runner->dying, call_callback, &(uint32_t){TN_HAS_DESTROY});
        runner->dying = (tn_entity){0};
    }
}

// ---- Updates ----

// One walk through the updates, or the late updates, of all that one slot names.
typedef struct tn_update_pass {
    tn_shape slot;
    uint32_t which;
    const tn_entity *list;
    uint32_t count, at;
    tn_slot_cursor cursor;
    tn_being behaviour;      // the latest that was met, since the next is most often the same
    bound_callback callback; // of that behaviour
    bool has_data;           // the same
    void *outer_user;
    bool has_moved_on; // the running callback has already begun the call that follows its own
} tn_update_pass;

static void meet_behaviour(const tn_runner *runner, tn_update_pass *pass, tn_being behaviour) {
    pass->behaviour = behaviour;
    pass->callback = find_callback(runner->runtime->setup, behaviour, pass->which);
    pass->has_data = tn_behaviour_data(&runner->world.knowledge->catalog, behaviour).count;
}

// Begins the next call, and returns its entity, or none at the end.
static inline tn_entity begin_update(tn_runner *runner, tn_update_pass *pass) {
    tn_slot_cursor cursor = pass->cursor;
    for (uint32_t at = pass->at; at < pass->count;) {
        tn_entity entity = pass->list[at];
        tn_being behaviour = next_in_slot(runner, entity, pass->slot, &cursor);
        if (!behaviour.id || !is_active_at(&runner->world, tn_slot_of(entity))) {
            at++;
            cursor = (tn_slot_cursor){0};
            continue;
        }
        if (behaviour.id != pass->behaviour.id) meet_behaviour(runner, pass, behaviour);
        if (pass->has_data) grant_data(&runner->world, entity, behaviour);
        if (!pass->callback.run) continue;
        pass->at = at;
        pass->cursor = cursor;
        pass->outer_user = tn_begin_callback(runner, pass->callback.user);
        return entity;
    }
    pass->callback.run = NULL;
    return (tn_entity){0};
}

tn_entity tn_next_update(tn_step *step) {
    tn_runner *runner = tn_context_of(step)->runner;
    tn_update_pass *pass = runner->update_pass;
    tn_entity_callback *running = pass->callback.run;
    tn_end_callback(runner, pass->outer_user);
    tn_entity next = begin_update(runner, pass);
    pass->has_moved_on = pass->callback.run != running;
    return pass->has_moved_on ? (tn_entity){0} : next;
}

static const tn_entity_list *update_list(tn_runner *runner, uint32_t slot_index) {
    const tn_world *world = &runner->world;
    tn_slot_list *kept = &runner->slot_lists[slot_index];
    bool has_prerequisites = tn_has_prerequisites(world, runner->runtime->after);
    if (kept->version == world->version + 1 && !has_prerequisites) return &kept->list;
    const tn_selection slotted = {.with_count = 1, .with = {{world->slot_shapes.items[slot_index]}}};
    kept->list.entities.count = 0;
    bool sound = tn_list_matches(world, &slotted, &kept->list) && tn_order_entities(&runner->callbacks, &kept->list);
    kept->version = sound && !has_prerequisites ? world->version + 1 : 0;
    if (!sound) tn_out_of_memory(&runner->callbacks);
    return &kept->list;
}

void tn_run_update_callbacks(tn_runner *runner, uint32_t which) {
    const tn_indexes *slots = &runner->world.slot_shapes;
    for (uint32_t i = 0; runner->runtime->behaviour_callbacks & which && i < slots->count; i++) {
        const tn_entity_list *list = update_list(runner, i);
        tn_update_pass pass = {
            .slot = {slots->items[i]}, .which = which, .list = list->entities.items, .count = list->entities.count};
        runner->update_pass = &pass;
        (void)begin_update(runner, &pass);
        while (pass.callback.run) {
            pass.has_moved_on = false;
            pass.callback.run(&runner->callbacks.step, pass.list[pass.at]);
            if (!pass.has_moved_on) (void)tn_next_update(&runner->callbacks.step);
        }
        runner->update_pass = NULL;
    }
}
