// The signals Granted, Changed and Revoked.
//
// A step begins by comparing the watched components, so what was done between two steps counts with the earlier one.
// It sends the signals only if its systems run. A suspended game thus gathers no more than one for each component.
#include "step.h"

void tn_gather_news(tn_runner *runner) {
    tn_world *world = &runner->world;
    for (uint32_t i = 0; i < world->trackers.count; i++) {
        if (!tn_find_news(world, &world->trackers.items[i])) tn_out_of_memory(&runner->callbacks);
    }
}

typedef struct sending {
    tn_runner *runner;
    tn_text component;
} sending;

static void send_signal(void *user, tn_news_kind kind, tn_entity entity) {
    const sending *from = user;
    const tn_runtime *runtime = from->runner->runtime;
    const tn_news_signal *signal = &runtime->news[kind];
    if (!signal->shape.id) return;
    uint8_t *value = tn_send(runtime, &from->runner->later, signal->shape, NULL);
    if (!value) {
        tn_out_of_memory(&from->runner->callbacks);
        return;
    }
    memcpy(value + signal->target_offset, &entity, sizeof entity);
    memcpy(value + signal->component_offset, &from->component, sizeof from->component);
}

void tn_send_news(tn_runner *runner, bool moves) {
    tn_world *world = &runner->world;
    for (uint32_t i = 0; i < world->trackers.count; i++) {
        tn_tracker *tracker = &world->trackers.items[i];
        sending from = {runner, tn_shape_record_of(world->knowledge, tracker->shape)->name};
        if (!moves) {
            tn_put_off_news(world, tracker);
        } else if (!tn_tell_news(world, tracker, &runner->selected, send_signal, &from)) {
            tn_out_of_memory(&runner->callbacks);
        }
    }
}

void tn_find_news_signals(tn_runtime *runtime) {
    static const char names[TN_NEWS_KINDS][8] = {"Granted", "Changed", "Revoked"};
    for (size_t i = 0; i < TN_NEWS_KINDS; i++) {
        tn_shape shape = tn_find_shape(runtime->knowledge, names[i]);
        if (!shape.id || tn_shape_record_of(runtime->knowledge, shape)->kind != TN_SIGNAL) continue;
        // A pack may hold anything under these names.
        const tn_field_record *target = tn_find_field(runtime->knowledge, shape, "target");
        const tn_field_record *component = tn_find_field(runtime->knowledge, shape, "component");
        if (target && target->type == TN_ENTITY && component && component->type == TN_TEXT)
            runtime->news[i] = (tn_news_signal){shape, target->offset, component->offset};
    }
}
