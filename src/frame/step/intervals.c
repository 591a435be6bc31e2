// Systems that run only in each Nth step. Steps in which systems stand still do not count, so a pause changes nothing.
#include "step.h"

static void keep_signals(const tn_runner *runner, tn_system *system) {
    const tn_access *access = &system->declared->access;
    for (uint32_t i = 0; i < access->uses.count; i++) {
        tn_shape signal = {access->uses.items[i].id};
        const tn_bytes *sent = access->uses.items[i].flags & TN_MAY_CONSUME ? &runner->signals.values[signal.id] : NULL;
        if (sent && sent->count &&
            !tn_send_all(runner->runtime, &system->context.interval->signals, signal, sent->items, sent->count))
            tn_out_of_memory(&system->context);
    }
}

void tn_advance_intervals(tn_runner *runner, uint32_t wave, float dt) {
    for (uint32_t i = 0; i < runner->slow_systems.count; i++) {
        tn_system *system = &runner->systems.items[runner->slow_systems.items[i]];
        if (system->wave != wave) continue;
        tn_interval *interval = system->context.interval;
        interval->steps++;
        interval->seconds = runner->desc->group == TN_FIXED_UPDATE
                                ? (double)interval->steps / runner->runtime->tick_rate
                                : interval->seconds + dt;
        keep_signals(runner, system);
    }
}

void tn_restart_intervals(tn_runner *runner) {
    for (uint32_t i = 0; i < runner->slow_systems.count; i++) {
        const tn_context *context = tn_slow_system(runner, i);
        if (tn_is_due(context)) tn_restart_interval(context->interval);
    }
}
