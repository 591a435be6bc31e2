// Changes that a system queues, until they are flushed.
#ifndef TN_FRAME_STATE_COMMANDS_H
#define TN_FRAME_STATE_COMMANDS_H

#include "context.h"

typedef enum tn_command_kind {
    TN_DO_GRANT,
    TN_DO_REVOKE,
    TN_DO_DESTROY,
    TN_DO_SPAWN,
    TN_DO_OVERRIDE,
    TN_DO_PARENT,
    TN_DO_ENABLE,
    TN_DO_PUBLISH,
    TN_DO_POST,
    TN_DO_SCENE,
    TN_DO_FORGET,
    TN_DO_SUSPEND,
    TN_DO_FAULT,
    TN_DO_LEND, // its bytes are the slots of a batch that was given a tracked component to write
    TN_DO_NOTHING
} tn_command_kind;

// `size` bytes follow it in the queue.
typedef struct tn_command {
    uint32_t kind; // a tn_command_kind
    uint32_t id;   // a shape, a being, a scene, a status or a flag
    uint32_t size;
    uint32_t count;
    tn_entity entity, other;
} tn_command;

static inline size_t tn_command_size(const tn_command *command) {
    return sizeof *command + tn_align_up(command->size, TN_BLOCK_ALIGNMENT);
}

tn_status tn_queue(tn_context *context, tn_command command, const void *bytes);
// The same for a message, whose bytes the step's outbox may go on adding to until the command is sealed.
tn_status tn_queue_open(tn_context *context, tn_command command, const void *bytes);
void tn_seal_command(tn_context *context);
#endif
