// Running a world's waves.
//
// In each wave, the systems that queue all their changes run first, on any threads. Then the thread that ticks goes
// through the wave in sequence: it runs each of the other systems, and carries out each one's queue. Whether threads
// were used therefore changes nothing.
#include "frame.h"

#include "base/clock.h"

enum {
    USUAL_SHARE = 4096,
    STEPS_BETWEEN_SAMPLES = 16,
    WORTH_WAKING = 50000, // nanoseconds of work that other threads could take over
};

typedef struct wave {
    tn_realm *realm;
    const uint32_t *members;
    uint32_t count;
    float dt;
    bool is_timed;
} wave;

static tn_system *member(const wave *running, uint32_t index) {
    return &running->realm->systems.items[running->members[index]];
}

static void run_context(tn_context *context, bool is_timed) {
    if (is_timed) context->timing.start = tn_nanoseconds();
    context->system->run(&context->step);
    if (!is_timed) return;
    context->timing.end = tn_nanoseconds();
    context->timing.thread = tn_thread_number();
}

static void run_job(void *user, int index) {
    const wave *running = user;
    run_context(running->realm->runtime->jobs.items[index], running->is_timed);
}

// ---- Making ready ----

static bool has_shares(tn_system *system, uint32_t count) {
    const tn_allocator *allocator = system->context.realm->runtime->allocator;
    while (system->shares.count < count) {
        if (!tn_array_push(allocator, &system->shares, system->context)) return false;
    }
    return true;
}

// The contexts in which a system runs in this step.
static tn_context *contexts_of(tn_system *system, uint32_t *count) {
    bool is_parallel = system->context.role == TN_SHARE;
    *count = is_parallel ? system->survey.shares.count : 1;
    return is_parallel ? system->shares.items : &system->context;
}

static void add_jobs(const wave *running, tn_system *system) {
    tn_runtime *runtime = running->realm->runtime;
    uint32_t share_size = UINT32_MAX;
    if (system->context.role == TN_SHARE)
        share_size = system->context.system->share_size ? (uint32_t)system->context.system->share_size : USUAL_SHARE;
    system->is_ready = tn_refresh_survey(running->realm, &system->survey, share_size) &&
                       (system->context.role != TN_SHARE || has_shares(system, system->survey.shares.count)) &&
                       tn_array_reserve(runtime->allocator, &runtime->jobs,
                                        (size_t)runtime->jobs.count + system->survey.shares.count + 1);
    if (!system->is_ready) {
        tn_out_of_memory(&system->context);
        return;
    }
    uint32_t count;
    tn_context *contexts = contexts_of(system, &count);
    for (uint32_t i = 0; i < count; i++) {
        tn_activate(&contexts[i], running->dt);
        tn_show_share(&contexts[i], i);
        runtime->jobs.items[runtime->jobs.count++] = &contexts[i];
    }
}

static bool is_worth_threads(const wave *running) {
    const tn_runtime *runtime = running->realm->runtime;
    if (runtime->jobs.count < 2) return false;
    uint64_t total = 0;
    uint64_t longest = 0;
    for (uint32_t i = 0; i < running->count; i++) {
        tn_system *system = member(running, i);
        uint32_t count;
        (void)contexts_of(system, &count);
        if (!tn_queues_all(&system->context) || !count) continue;
        total += system->nanoseconds;
        if (system->nanoseconds / count > longest) longest = system->nanoseconds / count;
    }
    return runtime->setup->desc.always_thread || total - longest > WORTH_WAKING;
}

// ---- Running ----

static void run_alone(const wave *running, tn_system *system) {
    tn_realm *realm = running->realm;
    tn_context *context = &system->context;
    bool walks = context->role == TN_EXCLUSIVE_SYSTEM || context->system->destroys || context->system->ordered;
    system->is_ready = walks || tn_refresh_survey(realm, &system->survey, UINT32_MAX);
    if (!system->is_ready) {
        tn_out_of_memory(context);
        return;
    }
    tn_activate(context, running->dt);
    if (!walks) tn_show_share(context, 0);
    void *outer = tn_begin_callback(realm, NULL);
    realm->world.spawner = context;
    run_context(context, running->is_timed);
    realm->world.spawner = NULL;
    tn_end_callback(realm, outer);
}

static void finish_system(const wave *running, tn_system *system) {
    const tn_tracer *tracer = &running->realm->runtime->setup->desc.tracer;
    uint32_t count;
    tn_context *contexts = contexts_of(system, &count);
    if (running->is_timed) system->nanoseconds = 0;
    for (tn_context *context = contexts; system->is_ready && count && context < contexts + count; context++) {
        tn_deactivate(context);
        running->realm->runtime->course.has_used_chance |= context->has_used_chance;
        context->has_used_chance = false;
        if (context->commands.count || context->is_incomplete) tn_replay(context);
        if (!running->is_timed) continue;
        system->nanoseconds += context->timing.end - context->timing.start;
        context->timing.name = context->name;
        context->timing.world = running->realm->desc->name;
        context->timing.tick = running->realm->tick;
        if (tracer->record) tracer->record(tracer->user, &context->timing);
    }
}

static void run_wave(wave *running) {
    tn_runtime *runtime = running->realm->runtime;
    runtime->jobs.count = 0;
    for (uint32_t i = 0; i < running->count; i++) {
        if (tn_queues_all(&member(running, i)->context)) add_jobs(running, member(running, i));
    }
    if (runtime->threads.run && is_worth_threads(running)) {
        runtime->threads.run(runtime->threads.user, run_job, running, (int)runtime->jobs.count);
    } else {
        for (uint32_t i = 0; i < runtime->jobs.count; i++) run_context(runtime->jobs.items[i], running->is_timed);
    }
    for (uint32_t i = 0; i < running->count; i++) {
        tn_system *system = member(running, i);
        if (!tn_queues_all(&system->context)) run_alone(running, system);
        finish_system(running, system);
    }
}

void tn_run_waves(tn_realm *realm, float dt) {
    const tn_runtime *runtime = realm->runtime;
    bool is_sampled = runtime->threads.run && (realm->tick < 4 || realm->tick % STEPS_BETWEEN_SAMPLES == 0);
    wave running = {.realm = realm,
                    .members = realm->running_order.items,
                    .dt = dt,
                    .is_timed = is_sampled || runtime->setup->desc.tracer.record};
    for (uint32_t left = realm->running_order.count; left; left -= running.count) {
        running.members += running.count;
        running.count = 1;
        while (running.count < left && member(&running, running.count)->wave == member(&running, 0)->wave)
            running.count++;
        run_wave(&running);
    }
}
