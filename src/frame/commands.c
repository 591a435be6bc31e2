// What a system asks for while other systems may be running, kept until it can be done.
#include "frame.h"

#include <string.h>

static size_t size_of(const tn_command *command) {
    return sizeof *command + tn_align_up(command->size, TN_MOST_ALIGNMENT);
}

void tn_seal_command(tn_context *context) {
    if (!context->open_command) return;
    uint32_t start = context->open_command - 1;
    tn_command *command = (void *)(context->commands.items + start);
    command->size = context->commands.count - start - (uint32_t)sizeof *command;
    context->commands.count = start + (uint32_t)size_of(command);
    context->open_command = 0;
    context->step.outbox_.key = 0;
}

tn_status tn_queue(tn_context *context, tn_command command, const void *bytes) {
    tn_seal_command(context);
    tn_bytes *queue = &context->commands;
    context->has_left_work = true;
    if (!tn_array_reserve(context->realm->runtime->allocator, queue, queue->count + size_of(&command))) {
        context->is_incomplete = true;
        return TN_OUT_OF_MEMORY;
    }
    memcpy(queue->items + queue->count, &command, sizeof command);
    if (command.size) tn_copy_value(queue->items + queue->count + sizeof command, bytes, command.size);
    queue->count += (uint32_t)size_of(&command);
    return TN_OK;
}

tn_status tn_queue_open(tn_context *context, tn_command command, const void *bytes) {
    tn_status status = tn_queue(context, command, bytes);
    if (status) return status;
    uint32_t start = context->commands.count - (uint32_t)size_of(&command);
    context->open_command = start + 1;
    context->commands.count = start + (uint32_t)sizeof command + command.size;
    return TN_OK;
}

static void change_entity(tn_context *context, const tn_command *command, const void *value) {
    tn_world *world = &context->realm->world;
    if (tn_check_target(context, command->entity, "a command")) return;
    uint32_t slot = tn_slot_of(command->entity);
    bool done = true;
    if (command->kind == TN_DO_GRANT) done = tn_grant_now(world, slot, (tn_shape){command->id}, value);
    if (command->kind == TN_DO_REVOKE) done = tn_remove_component(world, slot, (tn_shape){command->id});
    if (command->kind == TN_DO_DESTROY) tn_destroy_now(context->realm, command->entity);
    if (command->kind == TN_DO_PARENT) (void)tn_set_parent_now(context, command->entity, command->other);
    if (!done) tn_out_of_memory(context);
}

// A spawn's overrides are queued ahead of it, and gather in `spawn`.
static void carry_out(tn_context *context, const tn_command *command, tn_spawn_desc *spawn, int *overrides) {
    tn_realm *realm = context->realm;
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
        if (!tn_send_all(realm->runtime, command->kind == TN_DO_POST ? &realm->posted : &realm->signals,
                         (tn_shape){command->id}, value, command->size))
            tn_out_of_memory(context);
        break;
    case TN_DO_SCENE: realm->runtime->next_scene.id = command->id; break;
    case TN_DO_SUSPEND: realm->runtime->course.is_suspended = command->id; break;
    case TN_DO_FAULT: tn_fault_in(&context->step, (tn_status)command->id, "%s", (const char *)(command + 1)); break;
    case TN_DO_NOTHING: realm->runtime->frame.dead_commands++; break;
    default: change_entity(context, command, value); break;
    }
}

void tn_replay(tn_context *context) {
    tn_spawn_desc spawn = {0};
    int overrides = 0;
    tn_seal_command(context);
    for (uint32_t at = 0; at < context->commands.count;) {
        const tn_command *command = (const void *)(context->commands.items + at);
        carry_out(context, command, &spawn, &overrides);
        at += (uint32_t)size_of(command);
    }
    if (context->is_incomplete) tn_out_of_memory(context);
    context->commands.count = 0;
    context->last_fault = 0;
    context->realm->runtime->course.has_used_chance |= context->has_used_chance;
    context->is_incomplete = context->has_used_chance = context->has_left_work = false;
    if (tn_is_unsettled(&context->realm->world)) tn_settle(&context->realm->world);
}
