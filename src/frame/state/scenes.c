// The game as a whole: its scene, the scenes that it remembers, and whether it is suspended.
#include "runtime.h"

#include "stage.h"
#include "world/dormancy.h"
#include "world/family.h"
#include "world/materialize.h"

static bool is_persistent(const tn_world *world, uint32_t slot) {
    return world->persistent.id && tn_value_at(world, slot, world->persistent);
}

static bool is_root_in(const tn_world *world, uint32_t slot, tn_scene away) {
    return tn_table_at(world, slot) != TN_DEAD_TABLE && tn_parent_at(world, slot) == TN_NO_SLOT &&
           tn_away_at(world, slot).id == away.id;
}

// Cuts each topmost Persistent entity loose from the family that is about to end, or to rest.
static void free_survivors(tn_world *world, uint32_t root) {
    for (uint32_t slot = root;;) {
        const tn_family *family = tn_family_at(world, slot);
        bool survives = is_persistent(world, slot);
        if (family && family->first_child != TN_NO_SLOT && !survives) {
            slot = family->first_child;
            continue;
        }
        uint32_t next = slot;
        while (next != root && tn_family_at(world, next)->next == TN_NO_SLOT) next = tn_parent_at(world, next);
        next = next == root ? TN_NO_SLOT : tn_family_at(world, next)->next;
        if (survives) tn_detach(world, slot);
        if (next == TN_NO_SLOT) return;
        slot = next;
    }
}

static void forget_doomed_scenes(tn_runtime *runtime) {
    tn_world *world = &runtime->runners[0].world;
    for (tn_scene scene = {1}; scene.id < runtime->knowledge->catalog.scenes.count; scene.id++) {
        if (!(runtime->scene_marks[scene.id] & TN_SCENE_IS_DOOMED) || !tn_is_scene_away(runtime, scene)) continue;
        runtime->scene_marks[scene.id] = 0;
        for (uint32_t slot = 0; slot < world->directory.record_count; slot++) {
            if (is_root_in(world, slot, scene)) tn_remove_entity(world, slot, TN_NO_GRAVES);
        }
    }
    runtime->has_scenes_to_forget = false;
}

static bool can_be_kept(const tn_runtime *runtime, tn_scene scene) {
    return runtime->knowledge->catalog.scenes.items[scene.id].is_remembered;
}

// Returns whether the scene is kept.
static bool leave_scene(tn_runtime *runtime, tn_scene scene) {
    tn_world *world = &runtime->runners[0].world;
    bool is_kept = can_be_kept(runtime, scene) && !(runtime->scene_marks[scene.id] & TN_SCENE_IS_DOOMED);
    runtime->scene_marks[scene.id] = is_kept ? TN_SCENE_IS_KEPT : 0;
    for (uint32_t slot = 0; slot < world->directory.record_count; slot++) {
        if (!is_root_in(world, slot, (tn_scene){0}) || is_persistent(world, slot)) continue;
        free_survivors(world, slot);
        if (is_kept) tn_set_away(world, slot, scene);
        if (!is_kept) tn_remove_entity(world, slot, TN_NO_GRAVES);
    }
    return is_kept;
}

// Returns false when memory runs out.
static bool enter_scene(tn_runtime *runtime, tn_scene scene, bool left_one_kept) {
    tn_world *world = &runtime->runners[0].world;
    bool is_return = runtime->scene_marks[scene.id] & TN_SCENE_IS_KEPT;
    runtime->game_state.scene = scene;
    runtime->game_state.scene_is_new = true;
    runtime->game_state.is_suspended = false;
    for (uint32_t slot = 0; is_return && slot < world->directory.record_count; slot++) {
        if (is_root_in(world, slot, scene)) tn_set_away(world, slot, (tn_scene){0});
    }
    bool is_whole = is_return || tn_materialize_scene(world, scene, (tn_placement_filter){0});
    return (!(is_return || left_one_kept) || tn_list_tile_changes(runtime)) && is_whole;
}

void tn_apply_scene_change(tn_runtime *runtime) {
    tn_runner *runner = &runtime->runners[0];
    tn_scene next = runtime->next_scene;
    if (!next.id && !runtime->has_scenes_to_forget) return;
    runtime->next_scene.id = 0;
    if (runtime->has_scenes_to_forget) forget_doomed_scenes(runtime);
    bool left_one_kept = next.id && leave_scene(runtime, runtime->game_state.scene);
    while (tn_end_dead_links(runner, TN_NO_GRAVES)) continue;
    if ((next.id && !enter_scene(runtime, next, left_one_kept)) || runner->world.out_of_memory)
        tn_out_of_memory(&runner->callbacks);
    runner->world.out_of_memory = false;
    runner->writer.plain_key = 0;
    tn_tell_caches(runner);
}

void tn_doom_scene(tn_runtime *runtime, tn_scene scene) {
    bool is_away = tn_is_scene_away(runtime, scene);
    if (is_away || (scene.id == runtime->game_state.scene.id && can_be_kept(runtime, scene)))
        runtime->scene_marks[scene.id] |= TN_SCENE_IS_DOOMED;
    runtime->has_scenes_to_forget |= is_away;
}

static tn_status check_course(const tn_context *context, const char *verb) {
    tn_status status = tn_check_may_change(context, verb);
    if (status || !context->runner->desc->presentation) return status;
    return tn_fault_in(&context->step, TN_WRONG_PLACE,
                       "%s calls %s in a presentation world, which may not change the game", context->name, verb);
}

tn_status tn_change_scene(tn_step *step, tn_scene scene) {
    tn_context *context = tn_context_of(step);
    tn_status status = check_course(context, "tn_change_scene");
    if (status) return status;
    if (!scene.id || scene.id >= step->knowledge->catalog.scenes.count) {
        return tn_fault_in(step, TN_UNKNOWN_NAME, "%s changes to a scene that this game does not have", context->name);
    }
    if (tn_queues_all(context)) return tn_queue(context, (tn_command){.kind = TN_DO_SCENE, .id = scene.id}, NULL);
    context->runner->runtime->next_scene = scene;
    if (context->role == TN_WRITER) tn_apply_scene_change(context->runner->runtime);
    return TN_OK;
}

tn_scene tn_scene_of(const tn_step *step) {
    return step ? tn_runtime_of(step)->game_state.scene : (tn_scene){0};
}

tn_status tn_forget_scene(tn_step *step, tn_scene scene) {
    tn_context *context = tn_context_of(step);
    tn_status status = check_course(context, "tn_forget_scene");
    if (status) return status;
    if (!scene.id || scene.id >= step->knowledge->catalog.scenes.count)
        return tn_fault_in(step, TN_UNKNOWN_NAME, "%s forgets a scene that this game does not have", context->name);
    if (tn_queues_all(context)) return tn_queue(context, (tn_command){.kind = TN_DO_FORGET, .id = scene.id}, NULL);
    tn_doom_scene(context->runner->runtime, scene);
    if (context->role == TN_WRITER) tn_apply_scene_change(context->runner->runtime);
    return TN_OK;
}

bool tn_remembers_scene(const tn_step *step, tn_scene scene) {
    return step && scene.id < step->knowledge->catalog.scenes.count &&
           tn_runtime_of(step)->scene_marks[scene.id] & TN_SCENE_IS_KEPT;
}

tn_status tn_suspend(tn_step *step, bool suspended) {
    tn_context *context = tn_context_of(step);
    tn_status status = check_course(context, "tn_suspend");
    if (status) return status;
    if (tn_queues_all(context)) return tn_queue(context, (tn_command){.kind = TN_DO_SUSPEND, .id = suspended}, NULL);
    context->runner->runtime->game_state.is_suspended = suspended;
    return TN_OK;
}

bool tn_suspended(const tn_step *step) {
    return step && tn_runtime_of(step)->game_state.is_suspended;
}
