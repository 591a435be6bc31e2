// A runtime as a whole: whether it is busy, its timings, and finding its worlds.
#include "runtime.h"

#include "base/clock.h"

#include <string.h>

uint64_t tn_trace_start(const tn_runtime *runtime) {
    return runtime->setup->desc.tracer.record ? tn_nanoseconds() : 0;
}

void tn_trace(const tn_runner *runner, const char *name, uint64_t start) {
    const tn_tracer *tracer = &runner->runtime->setup->desc.tracer;
    if (tracer->record)
        tracer->record(tracer->user, &(tn_timing){name, runner->desc->name, runner->tick, tn_thread_number(), start,
                                                  tn_nanoseconds()});
}

bool tn_set_busy(tn_runtime *runtime, bool busy) {
    bool was_busy = runtime->is_busy;
    runtime->is_busy = busy;
    for (tn_runner *runner = runtime->runners; runner < runtime->runners + runtime->runner_count; runner++) {
        if (runner->is_omitted) continue;
        runner->writer.is_active = !busy;
        runner->writer.step.outbox_.key = runner->writer.plain_key = 0;
        runner->writer.step.passes_ = busy ? runtime->no_passes : runner->writer.passes;
        runner->writer.step.tick = runner->reader.step.tick = runner->tick;
    }
    return was_busy;
}

void tn_forget_query_caches(tn_runtime *runtime) {
    for (tn_runner *runner = runtime->runners; runner < runtime->runners + runtime->runner_count; runner++) {
        for (uint32_t i = 0; i < runner->systems.count; i++) {
            tn_forget_query_cache(&runner->systems.items[i].query_cache);
            runner->systems.items[i].version = 0;
        }
        for (uint32_t i = 0; i < runner->world.slot_shapes.count; i++) runner->slot_lists[i].version = 0;
    }
    for (uint32_t i = 0; i < runtime->bridges.count; i++) {
        tn_forget_query_cache(&runtime->bridges.items[i].query_cache);
        runtime->bridges.items[i].versions[0] = 0;
    }
}

tn_status tn_check_idle(const tn_runtime *runtime, const char *function) {
    if (!runtime) return TN_BAD_ARGUMENT;
    return runtime->is_busy ? tn_fail(runtime->log, TN_WRONG_PLACE,
                                      "%s was called from a system or a callback; call it between ticks", function)
                            : TN_OK;
}

bool tn_is_shared(const tn_runtime *runtime) {
    return runtime && runtime->sharing.take;
}

bool tn_is_provisional(const tn_runtime *runtime) {
    return runtime && runtime->sharing.is_acting;
}

tn_status tn_check_unshared(const tn_runtime *runtime, const char *function) {
    if (!tn_is_shared(runtime) || runtime->sharing.is_acting) return tn_check_idle(runtime, function);
    return tn_fail(runtime->log, TN_WRONG_PLACE,
                   "%s is refused in a match, since it would change the game for this peer alone", function);
}

bool tn_divert_push(const tn_runtime *runtime, tn_push push) {
    if (!tn_is_shared(runtime) || runtime->sharing.is_acting) return false;
    runtime->sharing.take(runtime->sharing.user, push);
    return true;
}

static tn_runner *find_runner(const tn_runtime *runtime, const char *world) {
    for (uint32_t i = 0; runtime && i < runtime->runner_count; i++) {
        if (!world || strcmp(runtime->runners[i].desc->name, world) == 0)
            return runtime->runners[i].is_omitted ? NULL : &runtime->runners[i];
    }
    return NULL;
}

const tn_step *tn_reader(const tn_runtime *runtime, const char *world) {
    const tn_runner *runner = find_runner(runtime, world);
    return runner ? &runner->reader.step : NULL;
}

tn_step *tn_writer(tn_runtime *runtime, const char *world) {
    tn_runner *runner = find_runner(runtime, world);
    return runner ? &runner->writer.step : NULL;
}
