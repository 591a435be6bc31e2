// Changes that a system queues, and the functions that carry them out.
#ifndef TN_FRAME_COMMANDS_H
#define TN_FRAME_COMMANDS_H

#include "context.h"

typedef enum tn_command_kind {
    TN_DO_GRANT,
    TN_DO_REVOKE,
    TN_DO_DESTROY,
    TN_DO_SPAWN,
    TN_DO_OVERRIDE,
    TN_DO_PARENT,
    TN_DO_PUBLISH,
    TN_DO_POST,
    TN_DO_SCENE,
    TN_DO_SUSPEND,
    TN_DO_FAULT,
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

tn_status tn_queue(tn_context *context, tn_command command, const void *bytes);
// The same for a message, whose bytes the step's outbox may go on adding to until the command is sealed.
tn_status tn_queue_open(tn_context *context, tn_command command, const void *bytes);
void tn_seal_command(tn_context *context);
// Carries out what a system queued, in order.
void tn_replay(tn_context *context);

// These act at once, on what has been checked.
// Also gives the entity the data of any behaviours in the component. False when memory runs out.
bool tn_grant_now(tn_world *world, uint32_t slot, tn_shape shape, const void *value);
tn_status tn_spawn_now(tn_context *context, const tn_spawn_desc *desc);
void tn_destroy_now(tn_realm *realm, tn_entity entity);
tn_status tn_set_parent_now(tn_context *context, tn_entity child, tn_entity parent);

#endif
