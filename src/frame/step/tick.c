// One frame: turning seconds into steps.
#include "step.h"

#include <math.h>

// Time is counted in whole fractions of a tick, so it cannot drift. A frame's time is itself rounded, as 1/144 is, so
// a tick that falls short by less than the slack runs now and is owed.
static const double whole_tick = 0x1p40;
static const int64_t slack = INT64_C(1) << 24;

static bool has_ended(const tn_runtime *runtime) {
    return runtime->pace.last_tick && runtime->runners[0].tick >= runtime->pace.last_tick;
}

// Which of a group's worlds step.
enum { STATE = 1, PRESENTATION = 2 };

static void run_group(tn_runtime *runtime, tn_group group, double seconds, int worlds) {
    for (tn_runner *runner = runtime->runners; runner < runtime->runners + runtime->runner_count; runner++) {
        if (runner->is_omitted || runner->desc->group != group) continue;
        if (runner->desc->presentation ? worlds & PRESENTATION && !runtime->pace.unseen : worlds & STATE)
            tn_run_step(runner, (float)seconds);
    }
}

static void mark_message_queue(tn_runtime *runtime, const tn_message_queue *queue) {
    for (tn_queued_message message = {0}; tn_next_message(runtime, queue, &message);)
        tn_pool_mark(&runtime->pool, message.shape, message.value, 1);
}

static void collect_pool(tn_runtime *runtime) {
    size_t roots = 0;
    for (uint32_t i = 0; i < runtime->runner_count; i++) roots += runtime->runners[i].world.live_count;
    if (!tn_pool_is_due(&runtime->pool, roots) || !tn_pool_begin_marking(&runtime->pool)) return;
    for (const tn_runner *runner = runtime->runners; runner < runtime->runners + runtime->runner_count; runner++) {
        if (runner->is_omitted) continue;
        tn_mark_world(&runner->world);
        mark_message_queue(runtime, &runner->signals);
        mark_message_queue(runtime, &runner->later);
        mark_message_queue(runtime, &runner->posted);
        mark_message_queue(runtime, &runner->shown.owed);
        for (uint32_t i = 0; i < runner->slow_systems.count; i++)
            mark_message_queue(runtime, &tn_slow_system(runner, i)->interval->signals);
        for (tn_shape shape = {1}; shape.id < runtime->shape_count; shape.id++) {
            if (tn_shape_record_of(runtime->knowledge, shape)->kind != TN_RESOURCE) continue;
            tn_pool_mark(&runtime->pool, shape, runner->resources + runtime->facts[shape.id].resource_offset, 1);
        }
    }
    tn_pool_sweep(&runtime->pool);
}

static tn_frame run_frame(tn_runtime *runtime, double seconds, int ticks, bool paused) {
    bool stands_still = paused || has_ended(runtime);
    runtime->awaits_host = false;
    tn_set_busy(runtime, true);
    if (paused) tn_refresh_bridges(runtime, false);
    for (; runtime->recorder.play && runtime->frame.ticks < ticks && !has_ended(runtime); runtime->frame.ticks++) {
        if (!runtime->recorder.play(runtime->recorder.user, runtime)) break;
        run_group(runtime, TN_FIXED_UPDATE, 1.0 / runtime->tick_rate, PRESENTATION);
    }
    stands_still |= runtime->recorder.play != NULL;
    int worlds = stands_still ? PRESENTATION : STATE | PRESENTATION;
    run_group(runtime, TN_PRE_FRAME, seconds, worlds);
    // A main world in another group has had its last step by now, and the frame that holds it is still run whole.
    for (; runtime->frame.ticks < ticks && !stands_still; runtime->frame.ticks++) {
        if (runtime->runners[0].desc->group == TN_FIXED_UPDATE && has_ended(runtime)) break;
        if (runtime->awaits_host) {
            runtime->leftover += (ticks - runtime->frame.ticks) * (int64_t)whole_tick; // the next frame runs them
            break;
        }
        run_group(runtime, TN_FIXED_UPDATE, 1.0 / runtime->tick_rate, STATE | PRESENTATION);
    }
    if (paused) run_group(runtime, TN_FIXED_UPDATE, 0, PRESENTATION);
    run_group(runtime, TN_GAMEPLAY, seconds, worlds);
    run_group(runtime, TN_POST_FRAME, seconds, worlds);
    collect_pool(runtime);
    tn_set_busy(runtime, false);
    runtime->frame.fraction = runtime->leftover > 0 ? (float)fmin((double)runtime->leftover / whole_tick, 1) : 0;
    return runtime->frame;
}

// Returns how many ticks are due.
static int accumulate(tn_runtime *runtime, double seconds) {
    double ticks = seconds * runtime->tick_rate;
    double most = runtime->pace.most_ticks;
    double kept = ticks > most + 1 ? most + fmod(ticks, 1) : ticks;
    runtime->leftover += llround(kept * whole_tick);
    int64_t due = (runtime->leftover + slack) / (int64_t)whole_tick;
    runtime->leftover -= due * (int64_t)whole_tick;
    runtime->frame.dropped_seconds = (ticks - kept + fmax(0, (double)due - most)) / runtime->tick_rate;
    return (int)fmin((double)due, most);
}

tn_frame tn_tick(tn_runtime *runtime, double seconds) {
    tn_status status = tn_check_unshared(runtime, "tn_tick");
    if (!status && !(seconds >= 0 && isfinite((float)(seconds * runtime->pace.time_scale)))) {
        status = tn_fail(runtime->log, TN_BAD_ARGUMENT,
                         "tn_tick takes a finite time that is not negative, not %g seconds", seconds);
    }
    if (status) return (tn_frame){.status = status};
    runtime->frame = (tn_frame){0};
    seconds = runtime->pace.paused ? 0 : seconds * runtime->pace.time_scale;
    int ticks = runtime->pace.paused ? 0 : accumulate(runtime, seconds);
    return run_frame(runtime, seconds, ticks, runtime->pace.paused);
}

tn_frame tn_single_step(tn_runtime *runtime) {
    tn_status status = tn_check_unshared(runtime, "tn_single_step");
    if (status) return (tn_frame){.status = status};
    runtime->frame = (tn_frame){0};
    return run_frame(runtime, 1.0 / runtime->tick_rate, 1, false);
}

tn_status tn_run_bare_tick(tn_runtime *runtime) {
    runtime->frame = (tn_frame){0};
    tn_set_busy(runtime, true);
    double seconds = 1.0 / runtime->tick_rate;
    run_group(runtime, TN_PRE_FRAME, seconds, STATE);
    run_group(runtime, TN_FIXED_UPDATE, seconds, STATE | PRESENTATION);
    run_group(runtime, TN_GAMEPLAY, seconds, STATE);
    run_group(runtime, TN_POST_FRAME, seconds, STATE);
    tn_set_busy(runtime, false);
    return runtime->frame.status;
}

tn_status tn_run_bare_frame(tn_runtime *runtime, double seconds) {
    runtime->frame = (tn_frame){0};
    tn_set_busy(runtime, true);
    run_group(runtime, TN_PRE_FRAME, seconds, PRESENTATION);
    run_group(runtime, TN_GAMEPLAY, seconds, PRESENTATION);
    run_group(runtime, TN_POST_FRAME, seconds, PRESENTATION);
    collect_pool(runtime);
    tn_set_busy(runtime, false);
    return runtime->frame.status;
}

tn_pace tn_pace_of(const tn_runtime *runtime) {
    return runtime ? runtime->pace : (tn_pace){0};
}

tn_status tn_set_pace(tn_runtime *runtime, tn_pace pace) {
    const int most = 1000000;
    if (!runtime) return TN_BAD_ARGUMENT;
    if (!(pace.time_scale >= 0 && isfinite(pace.time_scale)) || pace.most_ticks < 1 || pace.most_ticks > most ||
        pace.last_tick < 0) {
        return tn_fail(
            runtime->log, TN_BAD_ARGUMENT,
            "a pace needs a finite time_scale, no negative value, and most_ticks from 1 to %d; start from tn_pace_of",
            most);
    }
    runtime->pace = pace;
    return TN_OK;
}

int64_t tn_ticks_in(const tn_step *step, double seconds) {
    double ticks = step ? round(seconds * tn_tick_rate_of(step)) : 1;
    return ticks >= 1 ? (int64_t)fmin(ticks, 0x1p62) : 1;
}
