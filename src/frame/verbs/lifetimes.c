// The verbs for entities: spawning, destroying, names and families.
#include "verbs.h"

#include "frame/messages/messages.h"
#include "world/dormancy.h"
#include "world/family.h"
#include "world/materialize.h"
#include "world/names.h"

static tn_status check_declared(const tn_context *context, bool declared, const char *verb, const char *flag) {
    if (declared || tn_acts_at_once(context)) return TN_OK;
    return tn_fault_in(&context->step, TN_UNDECLARED_ACCESS, "%s calls %s without declaring it; set `%s`",
                       context->name, verb, flag);
}

// The world of a step that may be NULL, if the entity lives in it.
static const tn_world *home_of(const tn_step *step, tn_entity entity) {
    const tn_world *world = step ? &tn_context_of(step)->runner->world : NULL;
    return world && tn_lives(world, entity) ? world : NULL;
}

// ---- Spawning ----

static bool fit_out(tn_world *world, tn_entity entity, const tn_spawn_desc *desc) {
    bool sound = !desc->parent.bits || tn_attach(world, tn_slot_of(entity), tn_slot_of(desc->parent)) == TN_OK;
    for (int i = 0; sound && i < TN_MOST_OVERRIDES && desc->overrides[i].shape.id; i++) {
        sound = tn_grant_now(world, tn_slot_of(entity), desc->overrides[i].shape, desc->overrides[i].value);
    }
    if (!sound) tn_remove_entity(world, tn_slot_of(entity), TN_NO_GRAVES);
    return sound;
}

// For the entities from `first` on, which were not made. Returns `status`.
static tn_status give_no_handles(const tn_spawn_desc *desc, int first, tn_status status) {
    for (int i = first; desc->entities && i < (desc->count ? desc->count : 1); i++) desc->entities[i] = (tn_entity){0};
    return status;
}

tn_status tn_spawn_now(tn_context *context, const tn_spawn_desc *desc) {
    tn_world *world = &context->runner->world;
    int count = desc->count ? desc->count : 1;
    bool is_bare = !desc->parent.bits && !desc->overrides[0].shape.id;
    for (int made = 0; made < count; made++) {
        // The first of a being finds its table, after which the rest may be copied in one go.
        if (made == 1 && is_bare && tn_simple_placing(world, &world->knowledge->catalog.beings.items[desc->being.id])) {
            bool done = tn_materialize_many(world, desc->being, (uint32_t)count - 1,
                                            desc->entities ? desc->entities + 1 : NULL);
            return done ? TN_OK : give_no_handles(desc, made, tn_out_of_memory(context));
        }
        tn_entity entity = tn_materialize(world, desc->being);
        if (!entity.bits || (!is_bare && !fit_out(world, entity, desc)))
            return give_no_handles(desc, made, tn_out_of_memory(context));
        if (desc->entities) desc->entities[made] = entity;
    }
    return TN_OK;
}

static tn_status check_spawn(const tn_context *context, tn_being being) {
    tn_status status = tn_check_may_change(context, "tn_spawn");
    if (!status) status = check_declared(context, context->system && context->system->spawns, "tn_spawn", "spawns");
    if (status || being.id < context->step.knowledge->catalog.beings.count) return status;
    return tn_fault_in(&context->step, TN_UNKNOWN_NAME, "%s spawns a being that this game does not have",
                       context->name);
}

static tn_status queue_spawn(tn_context *context, const tn_spawn_desc *desc) {
    tn_seal_command(context);
    uint32_t before = context->commands.count;
    tn_status status = TN_OK;
    for (int i = 0; !status && i < TN_MOST_OVERRIDES && desc->overrides[i].shape.id; i++) {
        tn_override override = desc->overrides[i];
        uint32_t size = override.value ? context->runner->world.homes[override.shape.id].size : 0;
        status = tn_queue(context, (tn_command){.kind = TN_DO_OVERRIDE, .id = override.shape.id, .size = size},
                          override.value);
    }
    tn_command spawn = {
        .kind = TN_DO_SPAWN, .id = desc->being.id, .count = (uint32_t)desc->count, .entity = desc->parent};
    if (!status) status = tn_queue(context, spawn, NULL);
    if (status) context->commands.count = before;
    return status;
}

// Between ticks, the overrides may point into storage, so they are put on drafts before any row moves.
static tn_status spawn_as_writer(tn_context *context, const tn_spawn_desc *desc) {
    tn_world *world = &context->runner->world;
    world->in_step = desc->overrides[0].shape.id;
    tn_status status = tn_spawn_now(context, desc);
    if (world->in_step) {
        world->in_step = false;
        tn_commit(world);
    }
    if (world->out_of_memory && !status) status = tn_out_of_memory(context);
    world->out_of_memory = false;
    tn_tell_caches(context->runner);
    return status;
}

tn_status tn_spawn_with(tn_step *step, const tn_spawn_desc *desc) {
    tn_context *context = tn_context_of(step);
    if (!step) return TN_BAD_ARGUMENT;
    if (!desc || desc->count < 0)
        return tn_fault_in(step, TN_BAD_ARGUMENT, "tn_spawn_with needs a descriptor, with no negative count");
    tn_status status = check_spawn(context, desc->being);
    for (int i = 0; !status && i < TN_MOST_OVERRIDES && (desc->overrides[i].shape.id || desc->overrides[i].value);
         i++) {
        status = tn_check_kind(context, desc->overrides[i].shape, TN_ASPECT, TN_COMPONENT, "tn_spawn_with");
    }
    if (!status && desc->parent.bits) status = tn_check_target(context, desc->parent, "tn_spawn_with");
    if (status) return give_no_handles(desc, 0, status);
    if (tn_queues_all(context)) return give_no_handles(desc, 0, queue_spawn(context, desc));
    return context->role == TN_WRITER ? spawn_as_writer(context, desc) : tn_spawn_now(context, desc);
}

tn_entity tn_spawn(tn_step *step, tn_being being) {
    tn_context *context = tn_context_of(step);
    bool is_plainly_allowed =
        step && context->is_active && tn_acts_at_once(context) && being.id < step->knowledge->catalog.beings.count;
    if (!step || (!is_plainly_allowed && check_spawn(context, being))) return (tn_entity){0};
    if (tn_queues_all(context)) {
        (void)tn_queue(context, (tn_command){.kind = TN_DO_SPAWN, .id = being.id}, NULL);
        return (tn_entity){0};
    }
    tn_entity entity = tn_materialize(&context->runner->world, being);
    if (!entity.bits) tn_out_of_memory(context);
    if (context->runner->world.notices.count && context->role == TN_WRITER) tn_tell_caches(context->runner);
    return entity;
}

// ---- Destroying ----

void tn_destroy_now(tn_runner *runner, tn_entity entity) {
    const tn_runtime *runtime = runner->runtime;
    bool has_last_callbacks =
        runtime->behaviour_callbacks & TN_HAS_DESTROY || (runtime->setup->handlers.count && runner->world.in_step);
    bool needs_callback_scope = (has_last_callbacks || runner->world.links.count) && !runner->world.in_step;
    bool was_busy = needs_callback_scope && tn_begin_callback_scope(runner);
    tn_remove_entity(&runner->world, tn_slot_of(entity), has_last_callbacks ? TN_WITH_GRAVES : TN_NO_GRAVES);
    if (needs_callback_scope) tn_end_callback_scope(runner, was_busy);
    if (runner->world.notices.count && !runner->world.in_step) tn_tell_caches(runner);
}

tn_status tn_destroy(tn_step *step, tn_entity entity) {
    tn_context *context = tn_context_of(step);
    if (!step) return TN_BAD_ARGUMENT;
    if (!context->is_active || !tn_acts_at_once(context) || !tn_lives(&context->runner->world, entity)) {
        tn_status status = tn_check_may_change(context, "tn_destroy");
        if (!status)
            status = check_declared(context, context->system && context->system->destroys, "tn_destroy", "destroys");
        if (!status) status = tn_check_target(context, entity, "tn_destroy");
        if (status) return status;
        if (tn_queues_all(context))
            return tn_queue(context, (tn_command){.kind = TN_DO_DESTROY, .entity = entity}, NULL);
    }
    tn_destroy_now(context->runner, entity);
    return TN_OK;
}

// ---- Asking ----

bool tn_alive(const tn_step *step, tn_entity entity) {
    return home_of(step, entity);
}

bool tn_is_readable(const tn_step *step, tn_entity entity) {
    const tn_context *context = tn_context_of(step);
    return tn_alive(step, entity) ||
           (step && entity.bits && context->role == TN_CALLBACK && tn_same(entity, context->runner->dying));
}

// Of an entity that is dead. NULL except in its own last callbacks.
static const tn_grave *open_grave(const tn_step *step, tn_entity entity) {
    return tn_is_readable(step, entity) ? tn_grave_of(&tn_context_of(step)->runner->world, entity) : NULL;
}

tn_being tn_being_of(const tn_step *step, tn_entity entity) {
    return tn_is_readable(step, entity) ? tn_being_at(&tn_context_of(step)->runner->world, tn_slot_of(entity))
                                        : (tn_being){0};
}

uint64_t tn_spawn_order_of(const tn_step *step, tn_entity entity) {
    const tn_world *world = home_of(step, entity);
    return world ? tn_serial_at(world, tn_slot_of(entity)) : 0;
}

tn_entity tn_find_entity(const tn_step *step, const char *name) {
    const tn_world *world = step && name ? &tn_context_of(step)->runner->world : NULL;
    return world ? tn_entity_in(world, tn_slot_named(world, name)) : (tn_entity){0};
}

const char *tn_entity_name(const tn_step *step, tn_entity entity) {
    const tn_world *world = home_of(step, entity);
    if (!world) {
        const tn_grave *grave = open_grave(step, entity);
        return grave && grave->name.id ? tn_text_of(step, grave->name) : NULL;
    }
    const tn_name *name = tn_name_at(world, tn_slot_of(entity));
    return name ? tn_text_of(step, name->text) : NULL;
}

tn_row_id tn_row_id_of(const tn_step *step, tn_entity entity) {
    const tn_world *world = home_of(step, entity);
    const tn_name *name = world ? tn_name_at(world, tn_slot_of(entity)) : NULL;
    return tn_row_id_for(&step->knowledge->catalog, tn_being_of(step, entity), name);
}

bool tn_plays_role(const tn_step *step, tn_entity entity, tn_concept role) {
    tn_selection selection = {0};
    const tn_world *world = home_of(step, entity);
    return world && tn_claims(step->knowledge, tn_being_of(step, entity), role) &&
           tn_require_role(&selection, step->knowledge, role) && tn_matches(world, &selection, tn_slot_of(entity));
}

// ---- Resting ----

// Between ticks, no commit follows a change that may have moved entities among the dormant. Returns `status`.
static tn_status finish_stirring(tn_context *context, tn_status status) {
    tn_world *world = &context->runner->world;
    if (context->role != TN_WRITER) return status;
    if (world->out_of_memory && !status) status = tn_out_of_memory(context);
    world->out_of_memory = false;
    context->plain_key = 0;
    tn_tell_caches(context->runner);
    return status;
}

tn_status tn_set_enabled(tn_step *step, tn_entity entity, bool enabled) {
    tn_context *context = tn_context_of(step);
    tn_status status = tn_check_may_change(context, "tn_set_enabled");
    if (!status) status = tn_check_target(context, entity, "tn_set_enabled");
    if (status) return status;
    if (!tn_acts_at_once(context))
        return tn_queue(context, (tn_command){.kind = TN_DO_ENABLE, .id = enabled, .entity = entity}, NULL);
    tn_set_disabled(&context->runner->world, tn_slot_of(entity), !enabled);
    return finish_stirring(context, TN_OK);
}

bool tn_enabled(const tn_step *step, tn_entity entity) {
    const tn_world *world = home_of(step, entity);
    return world && !tn_is_dormant(world, tn_slot_of(entity));
}

tn_stirrings tn_stirrings_of(const tn_step *step) {
    const tn_touches *stirred = &tn_context_of(step)->runner->world.stirred;
    return (tn_stirrings){stirred->slots.items, stirred->slots.count, stirred->is_all};
}

void tn_note_stirring(const tn_step *step, tn_entity entity) {
    tn_world *world = &tn_context_of(step)->runner->world;
    tn_add_touch(world->allocator, &world->stirred, tn_slot_of(entity));
}

void tn_clear_stirrings(const tn_step *step) {
    tn_clear_touches(&tn_context_of(step)->runner->world.stirred);
}

// ---- Families ----

tn_status tn_set_parent_now(tn_context *context, tn_entity child, tn_entity parent) {
    tn_world *world = &context->runner->world;
    if (!parent.bits) {
        tn_detach(world, tn_slot_of(child));
        return TN_OK;
    }
    tn_status status = tn_check_target(context, parent, "tn_set_parent");
    if (status) return status;
    status = tn_attach(world, tn_slot_of(child), tn_slot_of(parent));
    if (status == TN_CYCLE)
        return tn_fault_in(&context->step, status, "%s would make an entity its own ancestor", context->name);
    return status ? tn_out_of_memory(context) : TN_OK;
}

tn_status tn_set_parent(tn_step *step, tn_entity child, tn_entity parent) {
    tn_context *context = tn_context_of(step);
    tn_status status = tn_check_may_change(context, "tn_set_parent");
    if (!status) status = tn_check_target(context, child, "tn_set_parent");
    if (status) return status;
    bool is_own =
        context->role == TN_SERIAL_SYSTEM && tn_is_newborn_of(&context->runner->world, tn_slot_of(child), context);
    status = check_declared(context, is_own || (context->system && context->system->reparents), "tn_set_parent",
                            "reparents");
    if (status) return status;
    if (tn_queues_all(context))
        return tn_queue(context, (tn_command){.kind = TN_DO_PARENT, .entity = child, .other = parent}, NULL);
    return finish_stirring(context, tn_set_parent_now(context, child, parent));
}

static tn_family family_of(const tn_world *world, tn_entity entity) {
    const tn_family *family = tn_family_at(world, tn_slot_of(entity));
    return family ? *family : (tn_family){TN_NO_SLOT, TN_NO_SLOT, TN_NO_SLOT, TN_NO_SLOT, TN_NO_SLOT};
}

tn_entity tn_parent_of(const tn_step *step, tn_entity child) {
    const tn_world *world = home_of(step, child);
    if (world) return tn_entity_in(world, family_of(world, child).parent);
    const tn_grave *grave = open_grave(step, child);
    return grave && tn_alive(step, grave->parent) ? grave->parent : (tn_entity){0};
}

tn_entity tn_first_child_of(const tn_step *step, tn_entity parent) {
    const tn_world *world = home_of(step, parent);
    return world ? tn_entity_in(world, family_of(world, parent).first_child) : (tn_entity){0};
}

tn_entity tn_next_sibling_of(const tn_step *step, tn_entity child) {
    const tn_world *world = home_of(step, child);
    return world ? tn_entity_in(world, family_of(world, child).next) : (tn_entity){0};
}
