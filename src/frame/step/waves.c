// Running a world's waves.
//
// In each wave, the systems that queue all their changes run first, on any threads. Then the thread that ticks goes
// through the wave in sequence: it runs each of the other systems, and carries out each one's queue. Whether threads
// were used therefore changes nothing.
#include "step.h"

#include "base/clock.h"
#include "frame/messages/messages.h"
#include "frame/verbs/verbs.h"
#include "world/links.h"

enum {
    STEPS_BETWEEN_SAMPLES = 8,
    WORTH_WAKING = 50000, // nanoseconds of work that other threads could take over
};

// A wave in one step.
typedef struct turn {
    tn_runner *runner;
    tn_wave *wave;
    float dt;
    bool is_timed;
} turn;

static tn_system *member(const turn *running, uint32_t index) {
    return &running->runner->systems.items[running->runner->running_order.items[running->wave->members.first + index]];
}

// The `share_count` contexts in which a system runs in this step.
static tn_context *contexts_of(tn_system *system) {
    return system->context.role == TN_SHARE ? system->shares.items : &system->context;
}

// ---- Making ready ----

static bool lay_out_shares(const tn_runner *runner, tn_system *system) {
    tn_query_cache *query_cache = &system->query_cache;
    if (!tn_refresh_query_cache(runner, query_cache) ||
        !tn_cut_into_shares(runner->runtime->allocator, query_cache, (uint32_t)system->context.system->share_size))
        return false;
    for (uint32_t i = 0; i < query_cache->shares.count; i++) {
        if (i == system->shares.count && !tn_array_push(runner->runtime->allocator, &system->shares, system->context))
            return false;
        system->shares.items[i].runs = query_cache->pieces.items + query_cache->shares.items[i].first;
        system->shares.items[i].run_count = query_cache->shares.items[i].count;
    }
    system->share_count = query_cache->shares.count;
    return true;
}

static bool lay_out_whole(const tn_runner *runner, tn_system *system) {
    if (!system->context.walks && !tn_refresh_query_cache(runner, &system->query_cache)) return false;
    system->context.runs = system->query_cache.runs.items;
    system->context.run_count = system->query_cache.runs.count;
    system->share_count = 1;
    return true;
}

// When memory runs out, the system is left with no share to run.
static void make_ready(const tn_runner *runner, tn_system *system) {
    if (system->version == runner->world.version + 1) return;
    system->version = system->share_count = 0;
    if (system->context.interval && !tn_is_due(&system->context)) return;
    if (system->context.role == TN_SHARE ? lay_out_shares(runner, system) : lay_out_whole(runner, system)) {
        // One with an interval never counts as ready, so that the others need no check for it.
        if (!system->context.interval) system->version = runner->world.version + 1;
    } else {
        tn_out_of_memory(&system->context);
    }
}

// ---- Running ----

static void run_context(const turn *running, tn_context *context) {
    tn_activate(context, context->interval ? (float)context->interval->seconds : running->dt);
    if (running->is_timed) context->timing.start = tn_nanoseconds();
    context->system->run(&context->step);
    if (running->is_timed) {
        context->timing.end = tn_nanoseconds();
        context->timing.thread = tn_thread_number();
    }
    tn_deactivate(context);
}

static void run_shares(const turn *running, tn_system *system) {
    make_ready(running->runner, system);
    for (uint32_t i = 0; i < system->share_count; i++) run_context(running, &contexts_of(system)[i]);
}

// Runs the members that queue, and returns whether any may have left work. A game may have hundreds of small systems,
// so one that is ready is run with what is common to them all at hand.
static bool run_on_this_thread(const turn *running) {
    const tn_runner *runner = running->runner;
    tn_system *systems = runner->systems.items;
    const uint32_t *next = runner->running_order.items + running->wave->members.first;
    const tn_passes_ *no_passes = runner->runtime->no_passes;
    uint64_t ready = running->is_timed ? UINT64_MAX : runner->world.version + 1;
    bool has_left_work = false;
    for (const uint32_t *end = next + running->wave->members.count; next < end; next++) {
        tn_system *system = &systems[*next];
        tn_context *context = &system->context;
        if (TN_LIKELY_(context->role == TN_THREADED_SYSTEM && system->version == ready)) {
            tn_activate_at(context, runner->tick, running->dt);
            system->run(&context->step);
            tn_deactivate_with(context, no_passes);
            has_left_work |= context->has_left_work;
        } else if (tn_queues_all(context)) {
            run_shares(running, system);
            has_left_work = true;
        }
    }
    return has_left_work;
}

static void run_job(void *user, int index) {
    const turn *running = user;
    run_context(running, running->runner->runtime->jobs.items[index]);
}

// The same on the pool. False, with nothing run, when there is no memory for the list of jobs or no use for it.
static bool run_on_threads(turn *running) {
    tn_runtime *runtime = running->runner->runtime;
    runtime->jobs.count = 0;
    for (uint32_t i = 0; i < running->wave->members.count; i++) {
        tn_system *system = member(running, i);
        if (!tn_queues_all(&system->context)) continue;
        make_ready(running->runner, system);
        for (uint32_t share = 0; share < system->share_count; share++) {
            if (!tn_array_push(runtime->allocator, &runtime->jobs, &contexts_of(system)[share])) return false;
        }
    }
    if (runtime->jobs.count < 2) return false;
    runtime->threads.run(runtime->threads.user, run_job, running, (int)runtime->jobs.count);
    return true;
}

static void run_alone(const turn *running, tn_system *system) {
    tn_runner *runner = running->runner;
    void *outer = tn_begin_callback(runner, NULL);
    runner->world.spawner = &system->context;
    run_shares(running, system);
    runner->world.spawner = NULL;
    tn_end_callback(runner, outer);
}

// ---- Afterwards ----

static void finish_system(const turn *running, tn_system *system) {
    const tn_runner *runner = running->runner;
    const tn_tracer *tracer = &runner->runtime->setup->desc.tracer;
    for (uint32_t i = 0; i < system->share_count; i++) {
        tn_context *context = &contexts_of(system)[i];
        if (context->has_left_work) tn_flush_commands(context);
        if (!tracer->record) continue;
        context->timing.name = context->name;
        context->timing.world = runner->desc->name;
        context->timing.tick = runner->tick;
        tracer->record(tracer->user, &context->timing);
    }
}

// For a turn that was timed.
static bool was_worth_threads(const turn *running) {
    uint64_t total = 0;
    uint64_t longest = 0;
    for (uint32_t i = 0; i < running->wave->members.count; i++) {
        tn_system *system = member(running, i);
        for (uint32_t share = 0; tn_queues_all(&system->context) && share < system->share_count; share++) {
            const tn_timing *timing = &contexts_of(system)[share].timing;
            total += timing->end - timing->start;
            if (timing->end - timing->start > longest) longest = timing->end - timing->start;
        }
    }
    return total - longest > WORTH_WAKING;
}

static void run_wave(turn *running) {
    const tn_runtime *runtime = running->runner->runtime;
    tn_wave *wave = running->wave;
    bool wants_threads = runtime->threads.run && (wave->is_worth_threads || runtime->setup->desc.always_thread);
    bool has_left_work = (wants_threads && run_on_threads(running)) || run_on_this_thread(running);
    if (wave->all_queue && !has_left_work) return;
    for (uint32_t i = 0; i < wave->members.count; i++) {
        tn_system *system = member(running, i);
        if (!tn_queues_all(&system->context)) run_alone(running, system);
        finish_system(running, system);
    }
}

// Timing each of many small systems would cost more than running them, so their wave is timed only as a whole.
static void sample_wave(turn *running) {
    tn_wave *wave = running->wave;
    running->is_timed |= !wave->is_small;
    uint64_t start = tn_nanoseconds();
    run_wave(running);
    wave->is_worth_threads = running->is_timed && was_worth_threads(running);
    wave->is_small = !wave->is_worth_threads && tn_nanoseconds() - start < WORTH_WAKING;
}

void tn_run_waves(tn_runner *runner, float dt) {
    const tn_runtime *runtime = runner->runtime;
    bool is_sampled = runtime->threads.run && (runner->tick < 4 || runner->tick % STEPS_BETWEEN_SAMPLES == 0);
    for (uint32_t i = 0; i < runner->waves.count; i++) {
        turn running = {runner, &runner->waves.items[i], dt, runtime->setup->desc.tracer.record != NULL};
        if (runner->world.links.count)
            (void)tn_index_links(&runner->world, TN_LOANS_HAVE_ENDED); // or searches are slow
        if (runner->slow_systems.count) tn_advance_intervals(runner, i + 1, dt);
        if (is_sampled) {
            sample_wave(&running);
        } else {
            run_wave(&running);
        }
    }
    tn_restart_intervals(runner);
}
