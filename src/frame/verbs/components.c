// The verbs for components and resources.
#include "verbs.h"

#include "base/suggest.h"
#include "world/behaviour_slots.h"
#include "world/storage.h"

tn_shape tn_unknown_struct_(const tn_step *step, const char *name) {
    if (tn_find_shape(step->knowledge, name).id) {
        tn_fault_in(step, TN_STRUCT_MISMATCH,
                    "the struct %s is not the size that content gives it; generate the header again", name);
    } else {
        tn_fault_in(step, TN_UNKNOWN_NAME, "%s uses %s, which content does not declare%s", tn_context_of(step)->name,
                    name, tn_suggest_name(step->knowledge, TN_SHAPE_NAMES, &(tn_suggestion){.typed = name}));
    }
    return (tn_shape){0};
}

// What a system has spawned is its own to set up.
static bool is_own_newborn(const tn_context *context, tn_entity entity) {
    const tn_world *world = &context->runner->world;
    bool can_spawn = context->role == TN_SERIAL_SYSTEM || context->role == TN_BRIDGE_DESTINATION;
    return can_spawn && tn_lives(world, entity) && tn_is_newborn_of(world, tn_slot_of(entity), context);
}

static inline void *hand_over(const tn_world *world, tn_entity entity, tn_shape shape, int right) {
    uint32_t slot = tn_slot_of(entity);
    tn_tracker *tracker = world->homes[shape.id].tracker;
    if (tracker && right == TN_MAY_WRITE) tn_lend(world, tracker, &slot, 1);
    return tn_value_at(world, slot, shape);
}

TN_OUT_OF_LINE static void *reach(const tn_step *step, tn_entity entity, tn_shape shape, int right) {
    const tn_context *context = tn_context_of(step);
    const char *verb = right == TN_MAY_READ ? "tn_look" : "tn_edit";
    if (tn_check_active(context, verb) || tn_check_kind(context, shape, TN_ASPECT, TN_COMPONENT, verb)) return NULL;
    const tn_runner *runner = context->runner;
    if (!(context->rights[shape.id] & right) && !is_own_newborn(context, entity)) {
        tn_refuse_access(context, tn_shape_name(step->knowledge, shape), context->rights[shape.id], right);
        return NULL;
    }
    if (tn_lives(&runner->world, entity)) return hand_over(&runner->world, entity, shape, right);
    if (tn_is_foreign(&runner->world, entity)) {
        tn_fault_in(step, TN_FOREIGN_HANDLE, "%s gave %s a handle that is not of the world '%s'", context->name, verb,
                    runner->desc->name);
    }
    const tn_grave *grave = tn_is_readable(step, entity) ? tn_grave_of(&runner->world, entity) : NULL;
    return grave ? tn_buried_value(grave, shape) : NULL;
}

static inline void *reach_by_id(const tn_step *step, tn_entity entity, tn_shape shape, int right) {
    if (!step) return NULL;
    const tn_context *context = tn_context_of(step);
    const tn_world *world = &context->runner->world;
    bool is_allowed = context->is_active && shape.id < world->shape_count && context->rights[shape.id] & right &&
                      world->homes[shape.id].storage != TN_NOT_STORED && tn_lives(world, entity);
    return is_allowed ? hand_over(world, entity, shape, right) : reach(step, entity, shape, right);
}

void *tn_reach_slowly_(const tn_step *step, tn_entity entity, uint64_t key, int right, const char *name) {
    tn_shape shape = tn_shape_for_(step, key, name);
    return shape.id ? reach_by_id(step, entity, shape, right) : NULL;
}

uint64_t tn_shape_key(const tn_step *step, tn_shape shape) {
    return tn_context_of(step)->runner->runtime->facts[shape.id].key;
}

const void *tn_look_by_shape(const tn_step *step, tn_entity entity, tn_shape shape) {
    return reach_by_id(step, entity, shape, TN_MAY_READ);
}

void *tn_edit_by_shape(tn_step *step, tn_entity entity, tn_shape shape) {
    return reach_by_id(step, entity, shape, TN_MAY_WRITE);
}

const void *tn_previous_by_shape(const tn_step *step, tn_entity entity, tn_shape shape) {
    const tn_context *context = tn_context_of(step);
    if (tn_check_active(context, "tn_previous") ||
        tn_check_kind(context, shape, TN_ASPECT, TN_COMPONENT, "tn_previous"))
        return NULL;
    const tn_runner *runner = context->runner;
    uint8_t rights = context->rights[shape.id];
    tn_previous_demand *demand =
        context->catcher && rights & TN_MAY_READ ? runner->runtime->setup->previous_demand : NULL;
    bool is_allowed =
        demand || rights & TN_MAY_RECALL || context->role <= TN_EXCLUSIVE_SYSTEM || context->role == TN_READER;
    if (is_allowed && (runner->has_all_previous || runner->rights[shape.id] & TN_MAY_RECALL))
        return tn_find_previous(runner, entity, shape);
    if (demand) {
        // A reader must leave the game as it was.
        *(runner->desc->presentation ? &demand->was_asked_by_presentation : &demand->was_asked) |=
            context->role != TN_READER;
        return tn_look_by_shape(step, entity, shape);
    }
    tn_refuse_access(context, tn_shape_name(step->knowledge, shape), 0, TN_MAY_RECALL);
    return NULL;
}

// ---- Granting and revoking ----

bool tn_grant_now(tn_world *world, uint32_t slot, tn_shape shape, const void *value) {
    return tn_add_component(world, slot, shape, value) &&
           (!world->homes[shape.id].is_slot || tn_grant_all_behaviour_data(world, slot));
}

static tn_status change(tn_step *step, tn_command_kind kind, tn_entity entity, tn_shape shape, const void *value) {
    tn_command command = {.kind = kind, .id = shape.id, .entity = entity};
    tn_context *context = tn_context_of(step);
    const char *verb = command.kind == TN_DO_GRANT ? "tn_grant" : "tn_revoke";
    tn_status status = tn_check_may_change(context, verb);
    if (!status) status = tn_check_kind(context, shape, TN_ASPECT, TN_COMPONENT, verb);
    if (status) return status;
    bool is_own = is_own_newborn(context, command.entity);
    if (!is_own && !(context->rights[shape.id] & (TN_MAY_WRITE | TN_OWN_ROWS_ONLY))) {
        return tn_refuse_access(context, tn_shape_name(step->knowledge, shape), context->rights[shape.id],
                                TN_MAY_WRITE);
    }
    status = tn_check_target(context, command.entity, verb);
    if (status) return status;
    tn_world *world = &context->runner->world;
    command.size = value ? world->homes[shape.id].size : 0;
    if (!is_own && !tn_acts_at_once(context)) return tn_queue(context, command, value);
    uint32_t slot = tn_slot_of(command.entity);
    bool done =
        command.kind == TN_DO_GRANT ? tn_grant_now(world, slot, shape, value) : tn_remove_component(world, slot, shape);
    if (context->role == TN_WRITER && world->notices.count) tn_tell_caches(context->runner);
    return done ? TN_OK : tn_out_of_memory(context);
}

tn_status tn_grant_by_shape(tn_step *step, tn_entity entity, tn_shape shape, const void *value) {
    return change(step, TN_DO_GRANT, entity, shape, value);
}

tn_status tn_revoke_by_shape(tn_step *step, tn_entity entity, tn_shape shape) {
    return change(step, TN_DO_REVOKE, entity, shape, NULL);
}

// A writer remembers the last plain set that it changed. Every check in `change` would pass for that, but the handle's.
// Returns whether it has just turned to this one.
static bool turn_to_set(tn_step *step, uint64_t key) {
    tn_context *context = tn_context_of(step);
    if (context->role != TN_WRITER || !context->is_active || context->plain_key == key) return false;
    tn_home *home = &context->runner->world.homes[tn_shape_of_key_(step->knowledge, key).id];
    if (!home->is_plain_set || context->runner->world.dormant.slots.count) return false;
    context->plain_key = key;
    context->plain_home = home;
    return true;
}

TN_OUT_OF_LINE static tn_status grant_slowly(tn_step *step, tn_entity entity, uint64_t key, const void *value,
                                             const char *name) {
    if (turn_to_set(step, key)) return tn_grant_(step, entity, key, value, name);
    return tn_grant_by_shape(step, entity, tn_shape_for_(step, key, name), value);
}

TN_OUT_OF_LINE static tn_status revoke_slowly(tn_step *step, tn_entity entity, uint64_t key, const char *name) {
    if (turn_to_set(step, key)) return tn_revoke_(step, entity, key, name);
    return tn_revoke_by_shape(step, entity, tn_shape_for_(step, key, name));
}

tn_status tn_grant_(tn_step *step, tn_entity entity, uint64_t key, const void *value, const char *name) {
    const tn_context *context = tn_context_of(step);
    tn_world *world = &context->runner->world;
    if (TN_LIKELY_(context->plain_key == key && tn_lives(world, entity) &&
                   tn_add_to_plain_set(world, context->plain_home, tn_slot_of(entity), value)))
        return TN_OK;
    return grant_slowly(step, entity, key, value, name);
}

tn_status tn_revoke_(tn_step *step, tn_entity entity, uint64_t key, const char *name) {
    const tn_context *context = tn_context_of(step);
    tn_world *world = &context->runner->world;
    if (!TN_LIKELY_(context->plain_key == key && tn_lives(world, entity)))
        return revoke_slowly(step, entity, key, name);
    tn_remove_from_plain_set(world, context->plain_home, tn_slot_of(entity));
    return TN_OK;
}

// ---- Resources and caches ----

static void *with_right(const tn_context *context, uint32_t id, int right, const char *name, void *value) {
    if (context->rights[id] & right) return value;
    tn_refuse_access(context, name, context->rights[id], right);
    return NULL;
}

static void *reach_resource(const tn_step *step, tn_shape shape, int right) {
    const tn_context *context = tn_context_of(step);
    if (tn_check_active(context, "tn_resource") ||
        tn_check_kind(context, shape, TN_RESOURCE, TN_RESOURCE, "tn_resource"))
        return NULL;
    void *value = context->runner->resources + context->runner->runtime->facts[shape.id].resource_offset;
    return with_right(context, shape.id, right, tn_shape_name(step->knowledge, shape), value);
}

void *tn_resource_(const tn_step *step, uint64_t key, int right, const char *name) {
    const tn_context *context = tn_context_of(step);
    if (tn_check_active(context, "tn_resource")) return NULL;
    for (uint32_t i = 0; i < context->runner->caches.count; i++) {
        const tn_cache *cache = &context->runner->caches.items[i];
        if (cache->declared->key == key) return with_right(context, cache->id, right, name, cache->value);
    }
    tn_shape shape = tn_shape_for_(step, key, name);
    return shape.id ? reach_resource(step, shape, right) : NULL;
}

const void *tn_resource_by_shape(const tn_step *step, tn_shape shape) {
    return reach_resource(step, shape, TN_MAY_READ);
}

void *tn_edit_resource_by_shape(tn_step *step, tn_shape shape) {
    return reach_resource(step, shape, TN_MAY_WRITE);
}
