// Carrying out the commands that a system queued.
#include "verbs.h"

#include "world/dormancy.h"

static void change_entity(tn_context *context, const tn_command *command, const void *value) {
    tn_world *world = &context->runner->world;
    if (tn_check_target(context, command->entity, "a command")) return;
    uint32_t slot = tn_slot_of(command->entity);
    bool done = true;
    if (command->kind == TN_DO_GRANT) done = tn_grant_now(world, slot, (tn_shape){command->id}, value);
    if (command->kind == TN_DO_REVOKE) done = tn_remove_component(world, slot, (tn_shape){command->id});
    if (command->kind == TN_DO_DESTROY) tn_destroy_now(context->runner, command->entity);
    if (command->kind == TN_DO_PARENT) (void)tn_set_parent_now(context, command->entity, command->other);
    if (command->kind == TN_DO_ENABLE) tn_set_disabled(world, slot, !command->id);
    if (!done) tn_out_of_memory(context);
}

// A spawn's overrides are queued ahead of it, and gather in `spawn`.
static void carry_out(tn_context *context, const tn_command *command, tn_spawn_desc *spawn, int *overrides) {
    tn_runner *runner = context->runner;
    const void *value = command->size ? command + 1 : NULL;
    switch ((tn_command_kind)command->kind) {
    case TN_DO_OVERRIDE:
        if (*overrides < TN_MOST_OVERRIDES) spawn->overrides[(*overrides)++] = (tn_override){{command->id}, value};
        break;
    case TN_DO_SPAWN:
        spawn->being.id = command->id;
        spawn->count = (int)command->count;
        spawn->parent = command->entity;
        if (!spawn->parent.bits || !tn_check_target(context, spawn->parent, "tn_spawn_with"))
            (void)tn_spawn_now(context, spawn);
        *spawn = (tn_spawn_desc){0};
        *overrides = 0;
        break;
    case TN_DO_PUBLISH:
    case TN_DO_POST:
        if (!tn_send_all(runner->runtime, command->kind == TN_DO_POST ? &runner->posted : &runner->signals,
                         (tn_shape){command->id}, value, command->size))
            tn_out_of_memory(context);
        break;
    case TN_DO_SCENE: runner->runtime->next_scene.id = command->id; break;
    case TN_DO_FORGET: tn_doom_scene(runner->runtime, (tn_scene){command->id}); break;
    case TN_DO_SUSPEND: runner->runtime->game_state.is_suspended = command->id; break;
    case TN_DO_FAULT: tn_fault_in(&context->step, (tn_status)command->id, "%s", (const char *)(command + 1)); break;
    case TN_DO_LEND:
        tn_lend(&runner->world, runner->world.homes[command->id].tracker, value, command->size / sizeof(uint32_t));
        break;
    case TN_DO_NOTHING: runner->runtime->frame.dead_commands++; break;
    default: change_entity(context, command, value); break;
    }
}

void tn_flush_commands(tn_context *context) {
    tn_spawn_desc spawn = {0};
    int overrides = 0;
    tn_seal_command(context);
    for (uint32_t at = 0; at < context->commands.count;) {
        const tn_command *command = (const void *)(context->commands.items + at);
        carry_out(context, command, &spawn, &overrides);
        at += (uint32_t)tn_command_size(command);
    }
    if (context->is_incomplete) tn_out_of_memory(context);
    context->commands.count = 0;
    context->last_fault = 0;
    context->runner->runtime->game_state.has_used_chance |= context->has_used_chance;
    context->is_incomplete = context->has_used_chance = context->has_left_work = false;
    if (tn_is_unsettled(&context->runner->world)) tn_settle(&context->runner->world);
}
