// One step of one world.
#include "step.h"

#include "frame/messages/messages.h"
#include "world/links.h"

#include <stddef.h>
#include <string.h>

typedef void step_hook(tn_step *step);

// `offset` says which of the hooks.
static void call_hooks(tn_runner *runner, size_t offset) {
    for (uint32_t i = 0; i < runner->hooks.count; i++) {
        step_hook *hook;
        memcpy((void *)&hook, (const char *)runner->hooks.items[i] + offset, sizeof hook);
        if (!hook) continue;
        void *outer = tn_begin_callback(runner, runner->hooks.items[i]->user);
        hook(&runner->callbacks.step);
        tn_end_callback(runner, outer);
    }
}

// What these spawn counts as there from the start.
static void call_opening_hooks(tn_runner *runner) {
    tn_game_state *game_state = &runner->runtime->game_state;
    bool announces_scene = runner->index == 0 && game_state->scene_is_new;
    const tn_gated_opening *opening = &runner->runtime->setup->opening;
    if (runner->index == 0 && opening->gate && *opening->gate) {
        void *outer = tn_begin_callback(runner, opening->user);
        opening->run(&runner->callbacks.step);
        tn_end_callback(runner, outer);
    } else if (runner->tick != 1 && !announces_scene) {
        return;
    }
    if (runner->tick == 1) call_hooks(runner, offsetof(tn_hooks_desc, on_start));
    tn_deliver_newborn(&runner->world);
    game_state->scene_is_new &= !announces_scene;
    for (uint32_t i = 0; announces_scene && i < runner->hooks.count; i++) {
        const tn_hooks_desc *hooks = runner->hooks.items[i];
        void *outer = tn_begin_callback(runner, hooks->user);
        if (hooks->on_scene) hooks->on_scene(&runner->callbacks.step, game_state->scene);
        tn_end_callback(runner, outer);
    }
    tn_deliver_newborn(&runner->world);
    tn_tell_caches(runner);
}

static void open_step(tn_runner *runner, float dt) {
    tn_runtime *runtime = runner->runtime;
    for (uint32_t i = 0; i < runner->hooks.count; i++) {
        const tn_hooks_desc *hooks = runner->hooks.items[i];
        if (hooks->before_step) hooks->before_step(runner->tick + 1, hooks->user);
    }
    if (runtime->recorder.before_step) runtime->recorder.before_step(runtime->recorder.user, runner, dt);
    tn_read_input(runner);
    tn_roster_change roster = runner->index == 0 ? runtime->pending_roster : (tn_roster_change){0};
    if (runner->index == 0) runtime->pending_roster = (tn_roster_change){0};
    runner->reader.step.tick = ++runner->tick;
    runner->seconds += dt;
    tn_empty_message_queue(&runner->signals);
    for (uint32_t i = 0; i < runner->walks.count; i++) runner->walks.items[i].stamp = 0;
    runner->world.in_step = true;
    runner->writer.has_drawn = false;
    tn_activate(&runner->callbacks, tn_is_paused(runner) ? 0 : dt);
    if (runner->world.trackers.count) {
        tn_gather_news(runner);
        (void)tn_index_links(&runner->world, TN_LOANS_HAVE_ENDED); // at worst, searches are slow
    }
    call_opening_hooks(runner);
    if (roster.leaves | roster.joins) tn_change_roster(runner, roster);
    runner->callbacks.step.dt = tn_is_paused(runner) ? 0 : dt;
    if (!tn_keep_previous(runner)) tn_out_of_memory(&runner->callbacks);
}

// Returns whether the step's behaviours and systems run. That is settled once the hooks have had their say, so that
// suspending a game never leaves a step half run.
static bool run_updates(tn_runner *runner, float dt) {
    uint64_t first_newborn = runner->world.next_serial;
    if (!tn_is_paused(runner)) tn_run_spawn_callbacks(runner, first_newborn);
    call_hooks(runner, offsetof(tn_hooks_desc, on_update));
    bool moves = !tn_is_paused(runner);
    runner->callbacks.step.dt = moves ? dt : 0;
    if (!moves) return false;
    tn_run_spawn_callbacks(runner, first_newborn); // those that were owed, if a hook has just resumed the game
    tn_run_update_callbacks(runner, TN_HAS_UPDATE);
    call_hooks(runner, offsetof(tn_hooks_desc, before_waves));
    return true;
}

void tn_run_step(tn_runner *runner, float dt) {
    tn_runtime *runtime = runner->runtime;
    uint64_t start = tn_trace_start(runtime);
    open_step(runner, dt);
    bool moves = run_updates(runner, dt);
    tn_trace(runner, "updates", start);

    if (runner->world.trackers.count) tn_send_news(runner, moves);
    // Signals wait for the systems, for as long as those stand still.
    if (moves) tn_swap_message_queues(&runner->signals, &runner->later);
    if (moves) tn_run_waves(runner, dt);

    start = tn_trace_start(runtime);
    call_hooks(runner, offsetof(tn_hooks_desc, on_late_update));
    if (moves) tn_run_update_callbacks(runner, TN_HAS_LATE_UPDATE);
    tn_deliver_signals(runner);
    tn_run_destroy_callbacks(runner);
    tn_drain_events(runner);
    tn_finish_deaths(runner);
    tn_trace(runner, "late updates and messages", start);

    start = tn_trace_start(runtime);
    tn_commit_step(runner);
    tn_apply_scene_change(runtime);
    tn_trace(runner, "commit", start);
    tn_run_bridges(runner);
    if (runner->tick > runner->furthest_tick) runner->furthest_tick = runner->tick;
    if (runtime->recorder.after_step) runtime->recorder.after_step(runtime->recorder.user, runner);
}
