// Listing an entity's components.
#include "verbs.h"

#include <tenet/reflect.h>

int tn_components_of(const tn_step *step, tn_entity entity, tn_shape *shapes, int capacity) {
    if (!step) return 0;
    const tn_context *context = tn_context_of(step);
    const tn_world *world = &context->runner->world;
    if (tn_check_active(context, "tn_components_of") || !tn_lives(world, entity)) return 0;
    int count = 0;
    for (tn_shape shape = {1}; shape.id < world->shape_count; shape.id++) {
        bool is_shown = world->homes[shape.id].storage != TN_NOT_STORED && context->rights[shape.id] & TN_MAY_READ &&
                        !(tn_shape_record_of(world->knowledge, shape)->flags & TN_SHAPE_HELD);
        if (!is_shown || !tn_value_at(world, tn_slot_of(entity), shape)) continue;
        if (shapes && count < capacity) shapes[count] = shape;
        count++;
    }
    return count;
}
