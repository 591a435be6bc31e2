// Callback scopes, in which callbacks run outside a step, and the commit that ends a scope or a step.
#include "messages.h"

void tn_finish_deaths(tn_runner *runner) {
    do {
        tn_run_destroy_callbacks(runner);
    } while (runner->world.links.count && tn_end_dead_links(runner, TN_WITH_GRAVES));
}

void tn_commit_step(tn_runner *runner) {
    tn_world *world = &runner->world;
    tn_deactivate(&runner->callbacks);
    world->in_step = false;
    tn_commit(world);
    runner->dying_graves = 0;
    tn_forget_ended_listeners(runner);
    if (world->out_of_memory) tn_out_of_memory(&runner->callbacks);
    world->out_of_memory = false;
    tn_tell_caches(runner);
}

bool tn_begin_callback_scope(tn_runner *runner) {
    runner->world.in_step = true;
    runner->is_in_callback_scope = true;
    tn_activate(&runner->callbacks, 0);
    return tn_set_busy(runner->runtime, true);
}

void tn_end_callback_scope(tn_runner *runner, bool was_busy) {
    tn_finish_deaths(runner);
    tn_commit_step(runner);
    runner->is_in_callback_scope = false;
    tn_set_busy(runner->runtime, was_busy);
    if (!was_busy) tn_apply_scene_change(runner->runtime);
}
