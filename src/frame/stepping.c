// One step of one world, and the interludes in which callbacks run outside a step.
#include "frame.h"

#include "base/clock.h"

#include <stddef.h>
#include <string.h>

typedef void step_hook(tn_step *step);

uint64_t tn_trace_start(const tn_runtime *runtime) {
    return runtime->setup->desc.tracer.record ? tn_nanoseconds() : 0;
}

void tn_trace(const tn_realm *realm, const char *name, uint64_t start) {
    const tn_tracer *tracer = &realm->runtime->setup->desc.tracer;
    if (tracer->record)
        tracer->record(tracer->user,
                       &(tn_timing){name, realm->desc->name, realm->tick, tn_thread_number(), start, tn_nanoseconds()});
}

bool tn_set_busy(tn_runtime *runtime, bool busy) {
    bool was_busy = runtime->is_busy;
    runtime->is_busy = busy;
    for (tn_realm *realm = runtime->realms; realm < runtime->realms + runtime->realm_count; realm++) {
        if (realm->is_omitted) continue;
        realm->writer.is_active = !busy;
        realm->writer.step.outbox_.key = realm->writer.plain_key = 0;
        realm->writer.step.passes_ = busy ? runtime->no_passes : realm->writer.passes;
        realm->writer.step.tick = realm->reader.step.tick = realm->tick;
    }
    return was_busy;
}

static void commit(tn_realm *realm) {
    tn_world *world = &realm->world;
    tn_deactivate(&realm->callbacks);
    world->in_step = false;
    tn_commit(world);
    realm->mourned_graves = 0;
    tn_forget_ended_listeners(realm);
    if (world->out_of_memory) tn_out_of_memory(&realm->callbacks);
    world->out_of_memory = false;
    tn_tell_caches(realm);
}

// ---- Interludes ----

bool tn_begin_interlude(tn_realm *realm) {
    realm->world.in_step = true;
    realm->is_in_interlude = true;
    tn_activate(&realm->callbacks, 0);
    return tn_set_busy(realm->runtime, true);
}

void tn_end_interlude(tn_realm *realm, bool was_busy) {
    tn_run_destroy_callbacks(realm);
    commit(realm);
    realm->is_in_interlude = false;
    tn_set_busy(realm->runtime, was_busy);
    if (!was_busy) tn_turn_scene(realm->runtime);
}

// ---- Steps ----

// `offset` says which of the hooks.
static void call_hooks(tn_realm *realm, size_t offset) {
    for (uint32_t i = 0; i < realm->hooks.count; i++) {
        step_hook *hook;
        memcpy((void *)&hook, (const char *)realm->hooks.items[i] + offset, sizeof hook);
        if (!hook) continue;
        void *outer = tn_begin_callback(realm, realm->hooks.items[i]->user);
        hook(&realm->callbacks.step);
        tn_end_callback(realm, outer);
    }
}

// What these spawn counts as there from the start.
static void call_opening_hooks(tn_realm *realm) {
    tn_course *course = &realm->runtime->course;
    bool announces_scene = realm->index == 0 && course->scene_is_new;
    if (realm->tick != 1 && !announces_scene) return;
    if (realm->tick == 1) call_hooks(realm, offsetof(tn_hooks_desc, on_start));
    tn_deliver_newborn(&realm->world);
    course->scene_is_new &= !announces_scene;
    for (uint32_t i = 0; announces_scene && i < realm->hooks.count; i++) {
        const tn_hooks_desc *hooks = realm->hooks.items[i];
        void *outer = tn_begin_callback(realm, hooks->user);
        if (hooks->on_scene) hooks->on_scene(&realm->callbacks.step, course->scene);
        tn_end_callback(realm, outer);
    }
    tn_deliver_newborn(&realm->world);
    tn_tell_caches(realm);
}

static void open_step(tn_realm *realm, float dt) {
    tn_runtime *runtime = realm->runtime;
    for (uint32_t i = 0; i < realm->hooks.count; i++) {
        const tn_hooks_desc *hooks = realm->hooks.items[i];
        if (hooks->before_step) hooks->before_step(realm->tick + 1, hooks->user);
    }
    if (runtime->witness.before_step) runtime->witness.before_step(runtime->witness.user, realm, dt);
    tn_read_input(realm);
    realm->reader.step.tick = ++realm->tick;
    realm->seconds += dt;
    tn_empty_mailbag(&realm->signals);
    for (uint32_t i = 0; i < realm->walks.count; i++) realm->walks.items[i].stamp = 0;
    realm->world.in_step = true;
    realm->writer.has_drawn = false;
    tn_activate(&realm->callbacks, tn_stands_still(realm) ? 0 : dt);
    call_opening_hooks(realm);
    realm->callbacks.step.dt = tn_stands_still(realm) ? 0 : dt;
    for (uint32_t i = 0; i < realm->recalled.count; i++) {
        tn_recalled *recalled = &realm->recalled.items[i];
        if (!tn_keep_previous_values(&realm->world, recalled->shape, &recalled->values))
            tn_out_of_memory(&realm->callbacks);
    }
}

// Returns whether the step's behaviours and systems run. That is settled once the hooks have had their say, so that
// suspending a game never leaves a step half run.
static bool run_updates(tn_realm *realm, float dt) {
    uint64_t first_newborn = realm->world.next_serial;
    if (!tn_stands_still(realm)) tn_run_spawn_callbacks(realm, first_newborn);
    call_hooks(realm, offsetof(tn_hooks_desc, on_update));
    bool moves = !tn_stands_still(realm);
    realm->callbacks.step.dt = moves ? dt : 0;
    if (!moves) return false;
    tn_run_spawn_callbacks(realm, first_newborn); // those that were owed, if a hook has just resumed the game
    tn_run_update_callbacks(realm, TN_HAS_UPDATE);
    call_hooks(realm, offsetof(tn_hooks_desc, before_waves));
    return true;
}

void tn_run_step(tn_realm *realm, float dt) {
    tn_runtime *runtime = realm->runtime;
    uint64_t start = tn_trace_start(runtime);
    open_step(realm, dt);
    bool moves = run_updates(realm, dt);
    tn_trace(realm, "updates", start);

    // Signals wait for the systems, for as long as those stand still.
    if (moves) tn_swap_mailbags(&realm->signals, &realm->later);
    if (moves) tn_run_waves(realm, dt);

    start = tn_trace_start(runtime);
    call_hooks(realm, offsetof(tn_hooks_desc, on_late_update));
    if (moves) tn_run_update_callbacks(realm, TN_HAS_LATE_UPDATE);
    tn_deliver_signals(realm);
    tn_run_destroy_callbacks(realm);
    tn_drain_events(realm);
    tn_run_destroy_callbacks(realm);
    tn_trace(realm, "late updates and messages", start);

    start = tn_trace_start(runtime);
    commit(realm);
    tn_turn_scene(runtime);
    tn_trace(realm, "commit", start);
    tn_run_bridges(realm);
    if (realm->tick > realm->furthest_tick) realm->furthest_tick = realm->tick;
    if (runtime->witness.after_step) runtime->witness.after_step(runtime->witness.user, realm);
}
