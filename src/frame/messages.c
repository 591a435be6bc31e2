// Signals, events and listeners.
#include "frame.h"

#include <string.h>

// Leaves the step's outbox open for more of the same.
static tn_status send_or_queue(tn_context *context, tn_mailbag *bag, tn_command command, const void *value) {
    const tn_runtime *runtime = context->realm->runtime;
    tn_shape shape = {command.id};
    tn_bytes *bytes = &bag->values[shape.id];
    if (!value) value = tn_shape_defaults(runtime->knowledge, shape);
    command.size = tn_shape_record_of(runtime->knowledge, shape)->size;
    if (tn_queues_all(context)) {
        if (tn_queue_open(context, command, value)) return TN_OUT_OF_MEMORY;
        bytes = &context->commands;
    } else {
        if (!tn_send_all(runtime, bag, shape, value, command.size)) return tn_out_of_memory(context);
        bag->sender = &context->step;
    }
    uint64_t key = runtime->facts[shape.id].key;
    uint32_t room = bytes->capacity - bytes->capacity % TN_MOST_ALIGNMENT;
    context->step.outbox_ = (tn_outbox_){command.kind == TN_DO_POST ? key : ~key, bytes->items, &bytes->count,
                                         bytes->count, room < command.size ? 0 : room - command.size + 1};
    return TN_OK;
}

static void tell_world(tn_realm *realm, tn_shape message, const void *value) {
    const tn_setup *setup = realm->runtime->setup;
    if (!(realm->runtime->facts[message.id].heard_by & TN_HEARD_BY_WORLD)) return;
    for (uint32_t at = tn_map_get(&setup->handlers_by_pair, tn_pair_key(0, message.id)); at;
         at = setup->handlers.items[at - 1].next) {
        const tn_handler *handler = &setup->handlers.items[at - 1];
        if (handler->world_index != (int)realm->index) continue;
        void *outer = tn_begin_callback(realm, handler->user);
        handler->run(&realm->callbacks.step, (tn_entity){0}, value);
        tn_end_callback(realm, outer);
    }
}

// ---- Signals ----

tn_status tn_publish_by_shape(tn_step *step, tn_shape signal, const void *value) {
    tn_context *context = tn_context_of(step);
    tn_status status = tn_check_may_change(context, "tn_publish");
    if (!status) status = tn_check_kind(context, signal, TN_SIGNAL, TN_SIGNAL, "tn_publish");
    if (status) return status;
    if (!(context->rights[signal.id] & TN_MAY_PUBLISH))
        return tn_refuse_access(context, tn_shape_name(step->knowledge, signal), 0, TN_MAY_PUBLISH);
    tn_realm *realm = context->realm;
    return send_or_queue(context, context->system ? &realm->signals : &realm->later,
                         (tn_command){.kind = TN_DO_PUBLISH, .id = signal.id}, value);
}

const void *tn_signals_by_shape(const tn_step *step, tn_shape signal, int *count) {
    const tn_context *context = tn_context_of(step);
    if (count) *count = 0;
    if (!count || tn_check_active(context, "tn_signals") ||
        tn_check_kind(context, signal, TN_SIGNAL, TN_SIGNAL, "tn_signals"))
        return NULL;
    if (!(context->rights[signal.id] & TN_MAY_CONSUME) && context->role != TN_WRITER) {
        tn_refuse_access(context, tn_shape_name(step->knowledge, signal), 0, TN_MAY_CONSUME);
        return NULL;
    }
    const tn_bytes *values = &context->realm->signals.values[signal.id];
    if (!context->bridge || !context->realm->runtime->hides_signals)
        *count = (int)(values->count / tn_shape_record_of(step->knowledge, signal)->size);
    return values->items;
}

void tn_deliver_signals(tn_realm *realm) {
    const tn_runtime *runtime = realm->runtime;
    for (uint32_t i = 0; runtime->setup->handlers.count && i < realm->signals.bundles.count; i++) {
        tn_bundle bundle = tn_bundle_at(&realm->signals, i);
        const tn_shape_facts *facts = &runtime->facts[bundle.shape.id];
        uint32_t size = tn_shape_record_of(runtime->knowledge, bundle.shape)->size;
        for (uint32_t at = bundle.start; facts->heard_by && at < bundle.end; at += size) {
            const uint8_t *value = realm->signals.values[bundle.shape.id].items + at;
            tell_world(realm, bundle.shape, value);
            if (!(facts->heard_by & TN_HEARD_BY_BEHAVIOUR)) continue;
            tn_entity target;
            memcpy(&target, value + facts->target_offset, sizeof target);
            tn_tell_behaviours(realm, target, bundle.shape, value);
        }
    }
}

// ---- Events ----

static bool is_listening(const tn_realm *realm, const tn_listener_desc *listener) {
    return listener->run && (!listener->owner.bits || tn_lives(&realm->world, listener->owner));
}

// Those from `first` up to `end`.
static inline void tell_listeners(tn_realm *realm, tn_shape event, const void *value, uint32_t first, uint32_t end) {
    for (uint32_t i = first; i < end; i++) {
        const tn_listener_desc *listener = &realm->listeners.items[i].desc;
        if (listener->event.id != event.id || !is_listening(realm, listener)) continue;
        void *outer = tn_begin_callback(realm, listener->user);
        listener->run(&realm->callbacks.step, listener->owner, value);
        tn_end_callback(realm, outer);
    }
}

// Delivers `size` bytes of events, one after another.
static void deliver_events(tn_realm *realm, tn_shape event, const uint8_t *values, size_t size) {
    size_t stride = tn_shape_record_of(realm->runtime->knowledge, event)->size;
    uint8_t heard_by = realm->runtime->facts[event.id].heard_by;
    uint32_t first = 0;
    while (first < realm->listeners.count && realm->listeners.items[first].desc.event.id != event.id) first++;
    bool is_nested = realm->emit_depth++;
    for (const uint8_t *value = values; value < values + size; value += stride) {
        uint32_t end = realm->listeners.count; // one that is added from here on misses it
        if (heard_by) tell_world(realm, event, value);
        tell_listeners(realm, event, value, first, end);
        if (heard_by & TN_HEARD_BY_BEHAVIOUR && !tn_stands_still(realm)) tn_tell_all_behaviours(realm, event, value);
        if (realm->emits_ran_away) realm->emits_ran_away = is_nested;
    }
    realm->emit_depth--;
}

tn_status tn_emit_by_shape(tn_step *step, tn_shape event, const void *value) {
    tn_context *context = tn_context_of(step);
    tn_status status = tn_check_exclusive(context, "tn_emit");
    if (!status) status = tn_check_kind(context, event, TN_EVENT, TN_EVENT, "tn_emit");
    if (status) return status;
    tn_realm *realm = context->realm;
    // Without this, a listener that emits twice would be called 2^32 times.
    realm->emits_ran_away |= realm->emit_depth >= TN_MOST_EMIT_DEPTH;
    if (realm->emits_ran_away) {
        realm->drain_is_upset = true;
        return tn_fault_in(step, TN_PAST_LIMIT,
                           "%s is emitted from listeners nested past the limit of %d; post it instead",
                           tn_shape_name(step->knowledge, event), TN_MOST_EMIT_DEPTH);
    }
    bool was_busy = context->role == TN_WRITER && tn_begin_interlude(realm);
    // Rows stay still throughout, since the event may lie in one.
    void *outer = tn_begin_callback(realm, NULL);
    deliver_events(realm, event, value ? value : tn_shape_defaults(step->knowledge, event),
                   tn_shape_record_of(step->knowledge, event)->size);
    tn_end_callback(realm, outer);
    if (context->role == TN_WRITER) tn_end_interlude(realm, was_busy);
    return TN_OK;
}

tn_status tn_post_by_shape(tn_step *step, tn_shape event, const void *value) {
    tn_context *context = tn_context_of(step);
    tn_status status = tn_check_may_change(context, "tn_post");
    if (!status) status = tn_check_kind(context, event, TN_EVENT, TN_EVENT, "tn_post");
    return status ? status
                  : send_or_queue(context, &context->realm->posted, (tn_command){.kind = TN_DO_POST, .id = event.id},
                                  value);
}

// The commonest case, in a tight loop: one listener with no owner hears the events, and nothing else does. It stops
// when the listener leaves anything to be seen to, and returns the events that are left.
static const uint8_t *tell_sole_listener(tn_realm *realm, tn_shape event, const uint8_t *value, const uint8_t *end) {
    const tn_listener_desc *found = NULL;
    for (uint32_t i = 0; i < realm->listeners.count; i++) {
        if (realm->listeners.items[i].desc.event.id != event.id) continue;
        if (found) return value;
        found = &realm->listeners.items[i].desc;
    }
    if (!found || !found->run || found->owner.bits || realm->runtime->facts[event.id].heard_by) return value;

    size_t stride = tn_shape_record_of(realm->runtime->knowledge, event)->size;
    void *outer = tn_begin_callback(realm, found->user);
    realm->emit_depth++;
    tn_message_callback *run = found->run;
    realm->drain_is_upset = false;
    do {
        run(&realm->callbacks.step, (tn_entity){0}, value);
        value += stride;
    } while (value < end && !(realm->drain_is_upset | tn_is_unsettled(&realm->world)));
    realm->emits_ran_away = false;
    realm->emit_depth--;
    tn_end_callback(realm, outer);
    return value;
}

void tn_drain_events(tn_realm *realm) {
    if (!realm->posted.bundles.count) return;
    tn_swap_mailbags(&realm->posted, &realm->draining);
    for (uint32_t i = 0; i < realm->draining.bundles.count; i++) {
        tn_bundle bundle = tn_bundle_at(&realm->draining, i);
        const uint8_t *values = realm->draining.values[bundle.shape.id].items;
        const uint8_t *end = values + bundle.end;
        const uint8_t *left = values + bundle.start;
        if (left < end) left = tell_sole_listener(realm, bundle.shape, left, end);
        if (left < end) deliver_events(realm, bundle.shape, left, (size_t)(end - left));
    }
    tn_empty_mailbag(&realm->draining);
}

// ---- Listeners ----

tn_listener tn_listen(tn_step *step, const tn_listener_desc *desc) {
    tn_context *context = tn_context_of(step);
    if (tn_check_exclusive(context, "tn_listen")) return (tn_listener){0};
    if (!desc || !desc->run) {
        tn_fault_in(step, TN_BAD_ARGUMENT, "tn_listen needs an event and a function to run");
        return (tn_listener){0};
    }
    if (tn_check_kind(context, desc->event, TN_EVENT, TN_EVENT, "tn_listen") ||
        (desc->owner.bits && tn_check_target(context, desc->owner, "tn_listen"))) {
        return (tn_listener){0};
    }
    tn_realm *realm = context->realm;
    realm->drain_is_upset = true;
    uint64_t id = realm->desc->presentation ? ++realm->last_unsaved_listener : ++realm->runtime->last_listener;
    if (tn_array_push(realm->runtime->allocator, &realm->listeners, (tn_listening){id, *desc}))
        return (tn_listener){id};
    tn_out_of_memory(context);
    return (tn_listener){0};
}

tn_status tn_unlisten(tn_step *step, tn_listener listener) {
    tn_status status = tn_check_exclusive(tn_context_of(step), "tn_unlisten");
    if (status) return status;
    tn_realm *realm = tn_context_of(step)->realm;
    for (uint32_t i = 0; i < realm->listeners.count; i++) {
        tn_listening *listening = &realm->listeners.items[i];
        if (listening->id != listener.id || !is_listening(realm, &listening->desc)) continue;
        listening->desc.run = NULL;
        realm->drain_is_upset = true;
        return TN_OK;
    }
    return TN_STALE_HANDLE;
}

void tn_forget_ended_listeners(tn_realm *realm) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < realm->listeners.count; i++) {
        if (is_listening(realm, &realm->listeners.items[i].desc))
            realm->listeners.items[kept++] = realm->listeners.items[i];
    }
    realm->listeners.count = kept;
}
