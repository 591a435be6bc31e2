// Signals, events and listeners.
#include "messages.h"

#include <string.h>

// Leaves the step's outbox open for more of the same.
static tn_status send_or_queue(tn_context *context, tn_message_queue *queue, tn_command command, const void *value) {
    const tn_runtime *runtime = context->runner->runtime;
    tn_shape shape = {command.id};
    tn_bytes *bytes = &queue->values[shape.id];
    if (!value) value = tn_shape_defaults(runtime->knowledge, shape);
    command.size = tn_shape_record_of(runtime->knowledge, shape)->size;
    if (tn_queues_all(context)) {
        if (tn_queue_open(context, command, value)) return TN_OUT_OF_MEMORY;
        bytes = &context->commands;
    } else {
        if (!tn_send_all(runtime, queue, shape, value, command.size)) return tn_out_of_memory(context);
        queue->sender = &context->step;
    }
    uint64_t key = runtime->facts[shape.id].key;
    uint32_t room = bytes->capacity - bytes->capacity % TN_BLOCK_ALIGNMENT;
    context->step.outbox_ = (tn_outbox_){command.kind == TN_DO_POST ? key : ~key, bytes->items, &bytes->count,
                                         bytes->count, room < command.size ? 0 : room - command.size + 1};
    return TN_OK;
}

static void tell_world(tn_runner *runner, tn_shape message, const void *value) {
    const tn_setup *setup = runner->runtime->setup;
    for (uint32_t at = tn_map_get(&setup->handlers_by_pair, tn_pair_key(0, message.id)); at;
         at = setup->handlers.items[at - 1].next) {
        const tn_handler *handler = &setup->handlers.items[at - 1];
        if (handler->world_index != (int)runner->index || (handler->gate && !*handler->gate)) continue;
        void *outer = tn_begin_callback(runner, handler->user);
        handler->run(&runner->callbacks.step, (tn_entity){0}, value);
        tn_end_callback(runner, outer);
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
    tn_runner *runner = context->runner;
    return send_or_queue(context, context->system ? &runner->signals : &runner->later,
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
    const tn_message_queue *sent = context->interval ? &context->interval->signals : &context->runner->signals;
    if (context->bridge && context->bridge->signals) sent = context->bridge->signals;
    const tn_bytes *values = &sent->values[signal.id];
    if (!context->bridge || context->bridge->signals)
        *count = (int)(values->count / tn_shape_record_of(step->knowledge, signal)->size);
    return values->items;
}

static bool is_gate_open(const tn_shape_facts *facts) {
    return facts->gate && *facts->gate;
}

void tn_deliver_signals(tn_runner *runner) {
    const tn_runtime *runtime = runner->runtime;
    for (uint32_t i = 0; runtime->setup->handlers.count && i < runner->signals.spans.count; i++) {
        tn_message_span span = tn_span_at(&runner->signals, i);
        const tn_shape_facts *facts = &runtime->facts[span.shape.id];
        if (!facts->heard_by && !is_gate_open(facts)) continue;
        uint32_t size = tn_shape_record_of(runtime->knowledge, span.shape)->size;
        for (uint32_t at = span.start; at < span.end; at += size) {
            const uint8_t *value = runner->signals.values[span.shape.id].items + at;
            if (facts->heard_by & TN_HEARD_BY_WORLD || is_gate_open(facts)) tell_world(runner, span.shape, value);
            if (!(facts->heard_by & TN_HEARD_BY_BEHAVIOUR)) continue;
            tn_entity target;
            memcpy(&target, value + facts->target_offset, sizeof target);
            tn_tell_behaviours(runner, target, span.shape, value);
        }
    }
}

// ---- Events ----

static bool is_listening(const tn_runner *runner, const tn_listener_desc *listener) {
    return listener->run && (!listener->owner.bits || tn_lives(&runner->world, listener->owner));
}

// Those from `first` up to `end`.
static inline void tell_listeners(tn_runner *runner, tn_shape event, const void *value, uint32_t first, uint32_t end) {
    for (uint32_t i = first; i < end; i++) {
        const tn_listener_desc *listener = &runner->listeners.items[i].desc;
        if (listener->event.id != event.id || !is_listening(runner, listener)) continue;
        if (listener->owner.bits && tn_is_dormant(&runner->world, tn_slot_of(listener->owner))) continue;
        void *outer = tn_begin_callback(runner, listener->user);
        listener->run(&runner->callbacks.step, listener->owner, value);
        tn_end_callback(runner, outer);
    }
}

// Delivers `size` bytes of events, one after another.
static void deliver_events(tn_runner *runner, tn_shape event, const uint8_t *values, size_t size) {
    size_t stride = tn_shape_record_of(runner->runtime->knowledge, event)->size;
    uint8_t heard_by = runner->runtime->facts[event.id].heard_by;
    uint32_t first = 0;
    while (first < runner->listeners.count && runner->listeners.items[first].desc.event.id != event.id) first++;
    bool is_nested = runner->emit_depth++;
    for (const uint8_t *value = values; value < values + size; value += stride) {
        uint32_t end = runner->listeners.count; // one that is added from here on misses it
        if (heard_by & TN_HEARD_BY_WORLD) tell_world(runner, event, value);
        tell_listeners(runner, event, value, first, end);
        if (heard_by & TN_HEARD_BY_BEHAVIOUR && !tn_is_paused(runner)) tn_tell_all_behaviours(runner, event, value);
        if (runner->emits_ran_away) runner->emits_ran_away = is_nested;
    }
    runner->emit_depth--;
}

tn_status tn_emit_by_shape(tn_step *step, tn_shape event, const void *value) {
    tn_context *context = tn_context_of(step);
    tn_status status = tn_check_exclusive(context, "tn_emit");
    if (!status) status = tn_check_kind(context, event, TN_EVENT, TN_EVENT, "tn_emit");
    if (status) return status;
    tn_runner *runner = context->runner;
    // Without this, a listener that emits twice would be called 2^32 times.
    runner->emits_ran_away |= runner->emit_depth >= TN_MOST_EMIT_DEPTH;
    if (runner->emits_ran_away) {
        runner->drain_is_upset = true;
        return tn_fault_in(step, TN_PAST_LIMIT,
                           "%s is emitted from listeners nested past the limit of %d; post it instead",
                           tn_shape_name(step->knowledge, event), TN_MOST_EMIT_DEPTH);
    }
    bool was_busy = context->role == TN_WRITER && tn_begin_callback_scope(runner);
    // Rows stay still throughout, since the event may lie in one.
    void *outer = tn_begin_callback(runner, NULL);
    deliver_events(runner, event, value ? value : tn_shape_defaults(step->knowledge, event),
                   tn_shape_record_of(step->knowledge, event)->size);
    tn_end_callback(runner, outer);
    if (context->role == TN_WRITER) tn_end_callback_scope(runner, was_busy);
    return TN_OK;
}

tn_status tn_post_by_shape(tn_step *step, tn_shape event, const void *value) {
    tn_context *context = tn_context_of(step);
    tn_status status = tn_check_may_change(context, "tn_post");
    if (!status) status = tn_check_kind(context, event, TN_EVENT, TN_EVENT, "tn_post");
    return status ? status
                  : send_or_queue(context, &context->runner->posted, (tn_command){.kind = TN_DO_POST, .id = event.id},
                                  value);
}

// The commonest case, in a tight loop: one listener with no owner hears the events, and nothing else does. It stops
// when the listener leaves anything to be seen to, and returns the events that are left.
static const uint8_t *tell_sole_listener(tn_runner *runner, tn_shape event, const uint8_t *value, const uint8_t *end) {
    const tn_listener_desc *found = NULL;
    for (uint32_t i = 0; i < runner->listeners.count; i++) {
        if (runner->listeners.items[i].desc.event.id != event.id) continue;
        if (found) return value;
        found = &runner->listeners.items[i].desc;
    }
    if (!found || !found->run || found->owner.bits || runner->runtime->facts[event.id].heard_by) return value;

    size_t stride = tn_shape_record_of(runner->runtime->knowledge, event)->size;
    void *outer = tn_begin_callback(runner, found->user);
    runner->emit_depth++;
    tn_message_callback *run = found->run;
    runner->drain_is_upset = false;
    do {
        run(&runner->callbacks.step, (tn_entity){0}, value);
        value += stride;
    } while (value < end && !(runner->drain_is_upset | tn_is_unsettled(&runner->world)));
    runner->emits_ran_away = false;
    runner->emit_depth--;
    tn_end_callback(runner, outer);
    return value;
}

void tn_drain_events(tn_runner *runner) {
    if (!runner->posted.spans.count) return;
    tn_swap_message_queues(&runner->posted, &runner->draining);
    for (uint32_t i = 0; i < runner->draining.spans.count; i++) {
        tn_message_span span = tn_span_at(&runner->draining, i);
        const uint8_t *values = runner->draining.values[span.shape.id].items;
        const uint8_t *end = values + span.end;
        const uint8_t *left = values + span.start;
        if (left < end) left = tell_sole_listener(runner, span.shape, left, end);
        if (left < end) deliver_events(runner, span.shape, left, (size_t)(end - left));
    }
    tn_empty_message_queue(&runner->draining);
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
    tn_runner *runner = context->runner;
    runner->drain_is_upset = true;
    uint64_t id = runner->desc->presentation ? ++runner->last_unsaved_listener : ++runner->runtime->last_listener;
    if (tn_array_push(runner->runtime->allocator, &runner->listeners, (tn_listening){id, *desc}))
        return (tn_listener){id};
    tn_out_of_memory(context);
    return (tn_listener){0};
}

tn_status tn_unlisten(tn_step *step, tn_listener listener) {
    tn_status status = tn_check_exclusive(tn_context_of(step), "tn_unlisten");
    if (status) return status;
    tn_runner *runner = tn_context_of(step)->runner;
    for (uint32_t i = 0; i < runner->listeners.count; i++) {
        tn_listening *listening = &runner->listeners.items[i];
        if (listening->id != listener.id || !is_listening(runner, &listening->desc)) continue;
        listening->desc.run = NULL;
        runner->drain_is_upset = true;
        return TN_OK;
    }
    return TN_STALE_HANDLE;
}

void tn_forget_ended_listeners(tn_runner *runner) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < runner->listeners.count; i++) {
        if (is_listening(runner, &runner->listeners.items[i].desc))
            runner->listeners.items[kept++] = runner->listeners.items[i];
    }
    runner->listeners.count = kept;
}
