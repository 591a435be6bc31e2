// What the verbs share: the changes that they make, at once or from a queue.
#ifndef TN_FRAME_VERBS_VERBS_H
#define TN_FRAME_VERBS_VERBS_H

#include "frame/state/runtime.h"

// False after reporting a query that this game lacks the names for, or the context the rights.
bool tn_bind_query(const tn_context *context, const tn_query *query, tn_selection *selection);
// Carries out what a system queued, in order.
void tn_flush_commands(tn_context *context);

// These act at once, on what has been checked.
// Also gives the entity the data of any behaviours in the component. False when memory runs out.
bool tn_grant_now(tn_world *world, uint32_t slot, tn_shape shape, const void *value);
tn_status tn_spawn_now(tn_context *context, const tn_spawn_desc *desc);
void tn_destroy_now(tn_runner *runner, tn_entity entity);
tn_status tn_set_parent_now(tn_context *context, tn_entity child, tn_entity parent);

#endif
