// Which components' previous values a step keeps.
#include "runtime.h"

static bool is_declared(const tn_runner *runner, tn_shape shape) {
    return runner->rights[shape.id] & TN_MAY_RECALL;
}

bool tn_wants_all_previous(const tn_runner *runner) {
    const tn_previous_demand *demand = runner->runtime->setup->previous_demand;
    if (!demand) return false;
    if (runner->index == 0 ? demand->in_main_world : demand->in_every_world) return true;
    return runner->desc->presentation ? demand->was_asked_by_presentation : demand->was_asked;
}

bool tn_keep_previous(tn_runner *runner) {
    const tn_world *world = &runner->world;
    bool is_whole = true;
    for (uint32_t i = 0; i < runner->recalled.count; i++) {
        tn_shape shape = {runner->recalled.items[i]};
        is_whole &= tn_keep_previous_values(world, shape, &runner->previous[shape.id]);
    }
    runner->has_all_previous = tn_wants_all_previous(runner);
    if (!runner->has_all_previous) return is_whole;
    for (tn_shape shape = {1}; shape.id < world->shape_count; shape.id++) {
        tn_previous_values *previous = &runner->previous[shape.id];
        // One that is not in use may have been when it was last kept.
        bool is_loose = world->homes[shape.id].storage > TN_DENSE &&
                        (world->homes[shape.id].in_use || previous->values.slots.count);
        if (is_loose && !is_declared(runner, shape)) is_whole &= tn_keep_previous_values(world, shape, previous);
    }
    return tn_keep_previous_tables(world, &runner->previous_tables) && is_whole;
}

const void *tn_find_previous(const tn_runner *runner, tn_entity entity, tn_shape shape) {
    if (runner->world.homes[shape.id].storage == TN_DENSE && !is_declared(runner, shape))
        return tn_previous_in_tables(&runner->previous_tables, entity, shape);
    return tn_previous_value(&runner->previous[shape.id], entity);
}
