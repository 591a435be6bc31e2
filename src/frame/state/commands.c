// What a system asks for while other systems may be running, kept until it can be done.
#include "runtime.h"

#include <string.h>

void tn_seal_command(tn_context *context) {
    if (!context->open_command) return;
    uint32_t start = context->open_command - 1;
    tn_command *command = (void *)(context->commands.items + start);
    command->size = context->commands.count - start - (uint32_t)sizeof *command;
    context->commands.count = start + (uint32_t)tn_command_size(command);
    context->open_command = 0;
    context->step.outbox_.key = 0;
}

tn_status tn_queue(tn_context *context, tn_command command, const void *bytes) {
    tn_seal_command(context);
    tn_bytes *queue = &context->commands;
    context->has_left_work = true;
    if (!tn_array_reserve(context->runner->runtime->allocator, queue, queue->count + tn_command_size(&command))) {
        context->is_incomplete = true;
        return TN_OUT_OF_MEMORY;
    }
    memcpy(queue->items + queue->count, &command, sizeof command);
    if (command.size) tn_copy_value(queue->items + queue->count + sizeof command, bytes, command.size);
    queue->count += (uint32_t)tn_command_size(&command);
    return TN_OK;
}

tn_status tn_queue_open(tn_context *context, tn_command command, const void *bytes) {
    tn_status status = tn_queue(context, command, bytes);
    if (status) return status;
    uint32_t start = context->commands.count - (uint32_t)tn_command_size(&command);
    context->open_command = start + 1;
    context->commands.count = start + (uint32_t)sizeof command + command.size;
    return TN_OK;
}
