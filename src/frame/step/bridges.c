// Running bridges: counterparts, forwarded signals, and the bridge's own function.
#include "step.h"

#include "frame/messages/messages.h"
#include "frame/verbs/verbs.h"
#include "world/materialize.h"

#include <string.h>

static tn_entity counterpart_in(const tn_bridge *bridge, tn_entity entity) {
    const tn_counterpart_pair *pair = tn_set_find(&bridge->pairs, tn_slot_of(entity));
    return pair && tn_same(pair->source, entity) ? pair->counterpart : (tn_entity){0};
}

tn_entity tn_counterpart_of(const tn_step *source, tn_entity entity) {
    const tn_bridge *bridge = source ? tn_context_of(source)->bridge : NULL;
    if (source && !bridge)
        tn_fault_in(source, TN_WRONG_PLACE, "%s calls tn_counterpart_of, which is only for a bridge",
                    tn_context_of(source)->name);
    return bridge ? counterpart_in(bridge, entity) : (tn_entity){0};
}

// ---- Counterparts ----

static void end_pair(tn_bridge *bridge, uint32_t slot) {
    tn_entity counterpart = ((const tn_counterpart_pair *)tn_set_find(&bridge->pairs, slot))->counterpart;
    tn_set_remove(&bridge->pairs, slot);
    if (tn_lives(&bridge->destination.runner->world, counterpart))
        tn_destroy_now(bridge->destination.runner, counterpart);
}

static bool make_pair(tn_bridge *bridge, tn_entity source) {
    tn_world *world = &bridge->destination.runner->world;
    if (tn_set_find(&bridge->pairs, tn_slot_of(source))) end_pair(bridge, tn_slot_of(source));
    tn_counterpart_pair *pair = tn_set_add(world->allocator, &bridge->pairs, tn_slot_of(source));
    if (!pair) return false;
    *pair = (tn_counterpart_pair){source, tn_materialize(world, bridge->declared->being),
                                  tn_being_at(&bridge->source.runner->world, tn_slot_of(source)), 0};
    const tn_access *access = &bridge->declared->destination;
    bool sound = pair->counterpart.bits;
    for (uint32_t i = 0; sound && i < access->uses.count; i++) {
        if (access->uses.items[i].flags & TN_GRANTED)
            sound = tn_add_component(world, tn_slot_of(pair->counterpart), (tn_shape){access->uses.items[i].id}, NULL);
    }
    return sound;
}

// In spawn order, so that the destination does not depend on how the source is stored.
static void make_missing_pairs(tn_bridge *bridge) {
    tn_runner *runner = bridge->source.runner;
    tn_entity_list *lacking = &runner->selected;
    bool sound = true;
    lacking->entities.count = 0;
    for (uint32_t i = 0; i < bridge->query_cache.runs.count; i++) {
        const tn_run *run = &bridge->query_cache.runs.items[i];
        for (uint32_t row = 0; row < run->count; row++) {
            tn_entity entity = tn_entity_in(&runner->world, run->slots[row]);
            const tn_counterpart_pair *pair = tn_set_find(&bridge->pairs, run->slots[row]);
            bool is_same = pair && tn_same(pair->source, entity) &&
                           pair->being.id == tn_being_at(&runner->world, run->slots[row]).id;
            if (is_same && tn_lives(&bridge->destination.runner->world, pair->counterpart)) continue;
            sound &= tn_array_push(runner->runtime->allocator, &lacking->entities, entity);
        }
    }
    sound &= tn_sort_by_spawn_order(&runner->world, lacking);
    for (uint32_t i = 0; sound && i < lacking->entities.count; i++)
        sound = make_pair(bridge, lacking->entities.items[i]);
    if (!sound) tn_out_of_memory(&bridge->destination);
}

// By slot, so that the order does not depend on the pairs' history.
static void end_lapsed_pairs(tn_bridge *bridge) {
    const tn_world *world = &bridge->source.runner->world;
    uint32_t matching = 0;
    for (uint32_t i = 0; i < bridge->query_cache.runs.count; i++) matching += bridge->query_cache.runs.items[i].count;
    for (uint32_t slot = 0; bridge->pairs.slots.count > matching && slot < bridge->pairs.places.count; slot++) {
        const tn_counterpart_pair *pair = tn_set_find(&bridge->pairs, slot);
        if (pair && !(tn_lives(world, pair->source) && tn_matches(world, &bridge->query_cache.selection, slot)))
            end_pair(bridge, slot);
    }
}

// The ticks that follow a restore unseen may give out the same handles again, so these cannot wait for the bridge.
static void end_pairs_of_the_gone(tn_bridge *bridge) {
    for (uint32_t i = bridge->pairs.slots.count; i--;) {
        tn_entity source = ((const tn_counterpart_pair *)tn_set_value(&bridge->pairs, i))->source;
        if (!tn_lives(&bridge->source.runner->world, source)) end_pair(bridge, tn_slot_of(source));
    }
}

// ---- Signals ----

typedef struct forwarding {
    const tn_bridge *bridge;
    uint8_t *copy;
} forwarding;

static void translate(const tn_walk *walk, const tn_field_record *field, size_t offset) {
    const forwarding *forward = walk->user;
    if (!tn_field_has(field, TN_IS_ENTITY)) return;
    tn_entity counterpart = counterpart_in(forward->bridge, tn_read_value(field, forward->copy + offset).entity);
    memcpy(forward->copy + offset, &counterpart, sizeof counterpart);
}

static void forward_signals(tn_bridge *bridge) {
    const tn_runtime *runtime = bridge->source.runner->runtime;
    const tn_access *access = &bridge->declared->source;
    for (uint32_t i = 0; i < access->uses.count; i++) {
        tn_shape signal = {access->uses.items[i].id};
        if (!(access->uses.items[i].flags & TN_FORWARDED)) continue;
        const tn_bytes *values = &bridge->signals->values[signal.id];
        for (uint32_t at = 0; at < values->count; at += tn_shape_record_of(runtime->knowledge, signal)->size) {
            uint8_t *copy = tn_send(runtime, &bridge->destination.runner->later, signal, values->items + at);
            if (copy)
                tn_walk_shape(&(tn_walk){&runtime->knowledge->catalog, translate, copy, &(forwarding){bridge, copy}},
                              signal, 0);
            if (!copy) tn_out_of_memory(&bridge->destination);
        }
    }
}

// ---- The whole ----

static void call_bridge(tn_bridge *bridge, float dt) {
    tn_runner *destination = bridge->destination.runner;
    bool was_busy = tn_begin_callback_scope(destination);
    void *outer = tn_begin_callback(destination, NULL);
    tn_activate(&bridge->source, dt);
    tn_activate(&bridge->destination, dt);
    bridge->source.runs = bridge->query_cache.runs.items;
    bridge->source.run_count = bridge->query_cache.runs.count;
    destination->world.spawner = &bridge->destination;
    bridge->declared->desc.run(&bridge->source.step, &bridge->destination.step);
    destination->world.spawner = NULL;
    tn_deactivate(&bridge->source);
    tn_deactivate(&bridge->destination);
    tn_end_callback(destination, outer);
    tn_end_callback_scope(destination, was_busy);
}

static void run_bridge(tn_bridge *bridge, const tn_message_queue *signals, float dt) {
    tn_runner *source = bridge->source.runner;
    tn_runner *destination = bridge->destination.runner;
    tn_runtime *runtime = source->runtime;
    if (destination->desc->presentation && runtime->pace.unseen) return;
    uint64_t start = tn_trace_start(runtime);
    if (!tn_refresh_query_cache(source, &bridge->query_cache)) {
        tn_out_of_memory(&bridge->source);
        return;
    }
    bridge->signals = signals;
    bool may_differ = bridge->keeps_counterparts && (bridge->versions[0] != source->world.version + 1 ||
                                                     bridge->versions[1] != destination->world.version + 1);
    if (may_differ) make_missing_pairs(bridge);
    bridge->versions[0] = source->world.version + 1;
    bridge->versions[1] = destination->world.version + 1;
    if (signals) forward_signals(bridge);
    if (bridge->declared->desc.run) call_bridge(bridge, dt);
    // Last, so that the function and the signals still find the counterparts of those that have just died.
    if (may_differ) end_lapsed_pairs(bridge);
    tn_tell_caches(destination);
    tn_trace(source, bridge->declared->desc.name, start);
}

void tn_run_bridges(tn_runner *source) {
    tn_runtime *runtime = source->runtime;
    const tn_message_queue *to_show = tn_signals_to_show(source);
    for (uint32_t i = 0; i < runtime->bridges.count; i++) {
        tn_bridge *bridge = &runtime->bridges.items[i];
        if (bridge->source.runner != source) continue;
        run_bridge(bridge, bridge->destination.runner->desc->presentation ? to_show : &source->signals,
                   source->callbacks.step.dt);
    }
    if (source->shown.owed.spans.count && !runtime->pace.unseen) tn_settle_owed_signals(source);
}

void tn_refresh_bridges(tn_runtime *runtime, bool all) {
    bool was_busy = tn_set_busy(runtime, true);
    for (uint32_t i = 0; i < runtime->bridges.count; i++) {
        tn_bridge *bridge = &runtime->bridges.items[i];
        bool presents = bridge->destination.runner->desc->presentation;
        if (presents && runtime->pace.unseen) end_pairs_of_the_gone(bridge);
        if (all || presents) run_bridge(bridge, NULL, 0);
    }
    tn_set_busy(runtime, was_busy);
}
