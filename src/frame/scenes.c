// The game as a whole: its scene, and whether it is suspended.
#include "frame.h"

#include "world/family.h"
#include "world/materialize.h"

static bool is_persistent(const tn_runtime *runtime, uint32_t slot) {
    return runtime->persistent.id && tn_value_at(&runtime->realms[0].world, slot, runtime->persistent);
}

// Cuts each topmost Persistent entity loose from the family that is about to end.
static void free_survivors(tn_runtime *runtime, uint32_t root) {
    tn_world *world = &runtime->realms[0].world;
    for (uint32_t slot = root;;) {
        const tn_family *family = tn_family_at(world, slot);
        bool survives = is_persistent(runtime, slot);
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

void tn_turn_scene(tn_runtime *runtime) {
    tn_realm *realm = &runtime->realms[0];
    tn_world *world = &realm->world;
    if (!runtime->next_scene.id) return;
    runtime->course.scene = runtime->next_scene;
    runtime->course.scene_is_new = true;
    runtime->course.is_suspended = false;
    runtime->next_scene.id = 0;
    for (uint32_t slot = 0; slot < world->directory.record_count; slot++) {
        if (tn_table_at(world, slot) == TN_DEAD_TABLE || tn_parent_at(world, slot) != TN_NO_SLOT ||
            is_persistent(runtime, slot))
            continue;
        free_survivors(runtime, slot);
        tn_remove_entity(world, slot, TN_NO_GRAVES);
    }
    if (!tn_materialize_scene(world, runtime->course.scene, (tn_placement_filter){0}) || world->out_of_memory)
        tn_out_of_memory(&realm->callbacks);
    world->out_of_memory = false;
    tn_tell_caches(realm);
}

static tn_status check_course(const tn_context *context, const char *verb) {
    tn_status status = tn_check_may_change(context, verb);
    if (status || !context->realm->desc->presentation) return status;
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
    context->realm->runtime->next_scene = scene;
    if (context->role == TN_WRITER) tn_turn_scene(context->realm->runtime);
    return TN_OK;
}

tn_scene tn_scene_of(const tn_step *step) {
    return step ? tn_runtime_of(step)->course.scene : (tn_scene){0};
}

tn_status tn_suspend(tn_step *step, bool suspended) {
    tn_context *context = tn_context_of(step);
    tn_status status = check_course(context, "tn_suspend");
    if (status) return status;
    if (tn_queues_all(context)) return tn_queue(context, (tn_command){.kind = TN_DO_SUSPEND, .id = suspended}, NULL);
    context->realm->runtime->course.is_suspended = suspended;
    return TN_OK;
}

bool tn_suspended(const tn_step *step) {
    return step && tn_runtime_of(step)->course.is_suspended;
}
