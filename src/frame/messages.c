// Signals, events and listeners.
#include "frame.h"

#include <string.h>

// ---- Mailbags ----

void *tn_send(const tn_runtime *runtime, tn_mailbag *bag, tn_shape shape, const void *value) {
    tn_bytes *values = &bag->values[shape.id];
    uint32_t size = tn_shape_record_of(runtime->knowledge, shape)->size;
    // A program may send again a message that it is reading from this very array.
    uintptr_t offset = (uintptr_t)value - (uintptr_t)values->items;
    bool is_inside = offset < values->count;
    if (!tn_array_reserve(runtime->allocator, values, (size_t)values->count + size) ||
        !tn_array_push(runtime->allocator, &bag->letters, (tn_letter){shape, values->count / size})) {
        return NULL;
    }
    if (is_inside) value = values->items + offset;
    uint8_t *copy = values->items + values->count;
    tn_copy_value(copy, value ? value : tn_shape_defaults(runtime->knowledge, shape), size);
    values->count += size;
    return copy;
}

void tn_empty_mailbag(tn_mailbag *bag) {
    for (uint32_t i = 0; i < bag->letters.count; i++) bag->values[bag->letters.items[i].shape.id].count = 0;
    bag->letters.count = 0;
}

void tn_swap_mailbags(tn_mailbag *one, tn_mailbag *other) {
    tn_mailbag held = *one;
    *one = *other;
    *other = held;
}

static tn_status send_or_queue(tn_context *context, tn_mailbag *bag, tn_command command, const void *value) {
    tn_shape shape = {command.id};
    command.size = value ? tn_shape_record_of(context->step.knowledge, shape)->size : 0;
    if (tn_queues_all(context)) return tn_queue(context, command, value);
    return tn_send(context->realm->runtime, bag, shape, value) ? TN_OK : tn_out_of_memory(context);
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

tn_status tn_publish_shape(tn_step *step, tn_shape signal, const void *value) {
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

const void *tn_signals_of_shape(const tn_step *step, tn_shape signal, int *count) {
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
    for (uint32_t i = 0; runtime->setup->handlers.count && i < realm->signals.letters.count; i++) {
        tn_letter letter = realm->signals.letters.items[i];
        const tn_shape_facts *facts = &runtime->facts[letter.shape.id];
        if (!facts->heard_by) continue;
        const uint8_t *value = tn_open_letter(runtime, &realm->signals, letter);
        tell_world(realm, letter.shape, value);
        if (!(facts->heard_by & TN_HEARD_BY_BEHAVIOUR)) continue;
        tn_entity target;
        memcpy(&target, value + facts->target_offset, sizeof target);
        tn_tell_behaviours(realm, target, letter.shape, value);
    }
}

// ---- Events ----

static bool is_listening(const tn_realm *realm, const tn_listener_desc *listener) {
    return listener->run && (!listener->owner.bits || tn_lives(&realm->world, listener->owner));
}

static void deliver_event(tn_realm *realm, tn_shape event, const void *value) {
    uint32_t count = realm->listeners.count; // one that is added from here on misses it
    realm->emit_depth++;
    tell_world(realm, event, value);
    for (uint32_t i = 0; i < count; i++) {
        tn_listener_desc listener = realm->listeners.items[i].desc;
        if (listener.event.id != event.id || !is_listening(realm, &listener)) continue;
        void *outer = tn_begin_callback(realm, listener.user);
        listener.run(&realm->callbacks.step, listener.owner, value);
        tn_end_callback(realm, outer);
    }
    if (realm->runtime->facts[event.id].heard_by & TN_HEARD_BY_BEHAVIOUR && !tn_stands_still(realm))
        tn_tell_all_behaviours(realm, event, value);
    if (--realm->emit_depth == 0) realm->emits_ran_away = false;
}

tn_status tn_emit_shape(tn_step *step, tn_shape event, const void *value) {
    tn_context *context = tn_context_of(step);
    tn_status status = tn_check_exclusive(context, "tn_emit");
    if (!status) status = tn_check_kind(context, event, TN_EVENT, TN_EVENT, "tn_emit");
    if (status) return status;
    tn_realm *realm = context->realm;
    // Without this, a listener that emits twice would be called 2^32 times.
    realm->emits_ran_away |= realm->emit_depth >= TN_MOST_EMIT_DEPTH;
    if (realm->emits_ran_away) {
        return tn_fault_in(step, TN_PAST_LIMIT,
                           "%s is emitted from listeners nested past the limit of %d; post it instead",
                           tn_shape_name(step->knowledge, event), TN_MOST_EMIT_DEPTH);
    }
    bool was_busy = context->role == TN_WRITER && tn_begin_interlude(realm);
    // Rows stay still throughout, since the event may lie in one.
    void *outer = tn_begin_callback(realm, NULL);
    deliver_event(realm, event, value ? value : tn_shape_defaults(step->knowledge, event));
    tn_end_callback(realm, outer);
    if (context->role == TN_WRITER) tn_end_interlude(realm, was_busy);
    return TN_OK;
}

tn_status tn_post_shape(tn_step *step, tn_shape event, const void *value) {
    tn_context *context = tn_context_of(step);
    tn_status status = tn_check_may_change(context, "tn_post");
    if (!status) status = tn_check_kind(context, event, TN_EVENT, TN_EVENT, "tn_post");
    return status ? status
                  : send_or_queue(context, &context->realm->posted, (tn_command){.kind = TN_DO_POST, .id = event.id},
                                  value);
}

void tn_drain_events(tn_realm *realm) {
    if (!realm->posted.letters.count) return;
    tn_swap_mailbags(&realm->posted, &realm->draining);
    for (uint32_t i = 0; i < realm->draining.letters.count; i++) {
        tn_letter letter = realm->draining.letters.items[i];
        deliver_event(realm, letter.shape, tn_open_letter(realm->runtime, &realm->draining, letter));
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
