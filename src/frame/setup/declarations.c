// Taking declarations: checking what can be checked at once, and copying them.
#include "setup.h"

#include "base/suggest.h"
#include "knowledge/contract.h"

#include <string.h>

// Starts one call. Returns false, after reporting it, when the call cannot go on.
static bool begin(tn_setup *setup, bool is_sound, const char *function, const char *needs) {
    if (!setup) return false;
    setup->latest = TN_OK;
    if (setup->is_closed) {
        setup->latest = tn_fail(&setup->desc.log, TN_WRONG_PLACE, "%s was called after tn_runtime_new", function);
        return false;
    }
    if (!is_sound) tn_refuse_setup(setup, TN_BAD_ARGUMENT, "%s needs %s", function, needs);
    return is_sound;
}

static tn_status outcome(const tn_setup *setup) {
    return setup ? setup->latest : TN_BAD_ARGUMENT;
}

static bool has_name(const char *name) {
    return name && *name;
}

static tn_being find_being(tn_setup *setup, const char *name, const char *role) {
    const tn_knowledge *knowledge = setup->desc.knowledge;
    tn_being being = tn_find_being(knowledge, name);
    if (!being.id) {
        tn_refuse_setup(setup, TN_UNKNOWN_NAME, "there is no being '%s'%s", name,
                        tn_suggest_name(knowledge, TN_BEING_NAMES, &(tn_suggestion){.typed = name}));
    } else if (role && !tn_claims(knowledge, being, tn_find_concept(knowledge, role))) {
        tn_refuse_setup(setup, TN_WRONG_ROLE, "'%s' is given callbacks, but does not claim %s", name, role);
    }
    return being;
}

tn_status tn_add_world(tn_setup *setup, const tn_world_desc *desc) {
    if (!begin(setup, desc && has_name(desc->name) && (unsigned)desc->group <= TN_POST_FRAME, "tn_add_world",
               "a name and a group"))
        return outcome(setup);
    for (uint32_t i = 0; i < setup->worlds.count; i++) {
        if (strcmp(setup->worlds.items[i].name, desc->name) == 0)
            return tn_refuse_setup(setup, TN_DUPLICATE_NAME, "the world '%s' is declared twice", desc->name);
    }
    if (setup->worlds.count == TN_MOST_WORLDS)
        return tn_refuse_setup(setup, TN_PAST_LIMIT, "there are more worlds than the limit of %d", TN_MOST_WORLDS);
    tn_world_desc world = *desc;
    world.name = tn_keep_text(setup, desc->name);
    (void)tn_keep(setup, &setup->worlds, world);
    return outcome(setup);
}

tn_status tn_use_store(tn_setup *setup, const char *world, const tn_store_desc *store) {
    bool is_sound =
        store && store->spawn && store->destroy && store->look && store->grant && store->revoke && store->next;
    if (begin(setup, is_sound, "tn_use_store", "spawn, destroy, look, grant, revoke and next")) {
        (void)tn_keep(setup, &setup->stores, (tn_declared_store){tn_keep_text(setup, world), *store});
    }
    return outcome(setup);
}

static tn_declared_system *find_system(const tn_setup *setup, const char *name) {
    for (uint32_t i = 0; i < setup->systems.count; i++) {
        if (strcmp(setup->systems.items[i].desc.name, name) == 0) return &setup->systems.items[i];
    }
    return NULL;
}

static void take_changed(tn_setup *setup, tn_access *access, tn_system_desc *desc) {
    if (!desc->changed.items[0]) return;
    if (desc->parallel)
        tn_refuse_setup(setup, TN_BAD_ARGUMENT, "%s is parallel, so it cannot visit only what has changed", desc->name);
    tn_take_types(setup, access, &desc->changed, TN_MAY_READ | TN_QUERY_CHANGED);
    for (uint32_t i = 0; i < access->uses.count; i++) {
        const tn_use *use = &access->uses.items[i];
        if (!(use->flags & TN_QUERY_CHANGED) ||
            tn_shape_record_of(setup->desc.knowledge, (tn_shape){use->id})->flags & TN_SHAPE_WATCHED)
            continue;
        tn_refuse_setup(setup, TN_WRONG_KIND, "%s lists %s under `changed`, which needs a shape with `$watched: true`",
                        desc->name, use->name);
        return;
    }
    tn_use_type(setup, access, TN_NAMED("Granted"), TN_MAY_CONSUME);
    tn_use_type(setup, access, TN_NAMED("Changed"), TN_MAY_CONSUME);
    desc->main_thread = true;
}

tn_status tn_add_system(tn_setup *setup, const tn_system_desc *desc) {
    bool is_sound =
        desc && has_name(desc->name) && desc->run && desc->share_size >= 0 && (unsigned)desc->kind <= TN_MEASUREMENT;
    if (!begin(setup, is_sound, "tn_add_system", "a name, a function to run, a known kind and no negative share_size"))
        return outcome(setup);
    if (find_system(setup, desc->name))
        return tn_refuse_setup(setup, TN_DUPLICATE_NAME, "two systems are named '%s'", desc->name);
    if (desc->every < 0 || desc->every > TN_MOST_EVERY) {
        return tn_refuse_setup(setup, TN_OUT_OF_RANGE, "%s has an `every` of %d, which must be from 0 to %d",
                               desc->name, desc->every, TN_MOST_EVERY);
    }
    if (desc->parallel && (desc->ordered || desc->exclusive || desc->main_thread)) {
        return tn_refuse_setup(setup, TN_BAD_ARGUMENT,
                               "%s is parallel, so it cannot be ordered, exclusive or on the main thread", desc->name);
    }
    if (!tn_keep(setup, &setup->systems, (tn_declared_system){.desc = *desc})) return outcome(setup);
    tn_system_desc *kept = &setup->systems.items[setup->systems.count - 1].desc;
    tn_access *access = &setup->systems.items[setup->systems.count - 1].access;
    kept->name = tn_keep_text(setup, desc->name);
    kept->sentence = tn_keep_text(setup, desc->sentence);
    kept->world = tn_keep_text(setup, desc->world);
    for (int i = 0; i < TN_MOST_AFTER; i++) kept->after[i] = tn_keep_text(setup, desc->after[i]);
    tn_take_types(setup, access, &kept->reads, TN_MAY_READ);
    tn_take_types(setup, access, &kept->writes, TN_MAY_READ | TN_MAY_WRITE);
    tn_take_types(setup, access, &kept->previous, TN_MAY_RECALL);
    tn_take_types(setup, access, &kept->publishes, TN_MAY_PUBLISH);
    tn_take_types(setup, access, &kept->consumes, TN_MAY_CONSUME);
    tn_take_query(setup, access, &kept->query, kept->name);
    take_changed(setup, access, kept);
    if (desc->ordered && tn_find_shape(setup->desc.knowledge, "After").id)
        tn_use_type(setup, access, TN_NAMED("After"), TN_MAY_READ | TN_INCIDENTAL);
    return outcome(setup);
}

tn_status tn_widen_system(tn_setup *setup, const char *system, const tn_type *read, bool main_thread) {
    tn_declared_system *found = setup && system ? find_system(setup, system) : NULL;
    if (!begin(setup, found, "tn_widen_system", "a system that has been declared") || !found) return outcome(setup);
    if (read) tn_use_type(setup, &found->access, read, TN_MAY_READ | TN_INCIDENTAL);
    found->desc.main_thread |= main_thread;
    found->desc.parallel &= !main_thread;
    return outcome(setup);
}

tn_status tn_add_cache(tn_setup *setup, const tn_cache_desc *desc) {
    const tn_type *type = desc ? desc->type : NULL;
    bool is_sound =
        type && has_name(type->name) && strlen(type->name) <= TN_MOST_CACHE_NAME && type->size && type->alignment;
    if (!begin(setup, is_sound, "tn_add_cache", "a type from TN_DESCRIBE") || !is_sound) return outcome(setup);
    if (tn_find_shape(setup->desc.knowledge, type->name).id) {
        return tn_refuse_setup(setup, TN_DUPLICATE_NAME, "the cache %s has the name of a shape in content", type->name);
    }
    if (!desc->snapshot != !desc->restore)
        return tn_refuse_setup(setup, TN_BAD_ARGUMENT, "the cache %s needs both `snapshot` and `restore`", type->name);
    if ((desc->reset_for || desc->hear) && (desc->reset || desc->gained || desc->lost)) {
        return tn_refuse_setup(
            setup, TN_BAD_ARGUMENT,
            "the cache %s has `reset_for` or `hear`, which take the place of `reset`, `gained` and `lost`", type->name);
    }
    tn_declared_cache cache = {.desc = *desc,
                               .name = tn_keep_text(setup, type->name),
                               .key = tn_key_of(type->name, type->size),
                               .size = type->size,
                               .alignment = type->alignment};
    cache.desc.type = NULL;
    cache.desc.world = tn_keep_text(setup, desc->world);
    if (!tn_keep(setup, &setup->caches, cache)) return outcome(setup);
    tn_declared_cache *kept = &setup->caches.items[setup->caches.count - 1];
    tn_take_types(setup, &kept->follows, &kept->desc.follows, TN_QUERY_WITH);
    return outcome(setup);
}

tn_status tn_add_bridge(tn_setup *setup, const tn_bridge_desc *desc) {
    if (!begin(setup, desc && has_name(desc->name), "tn_add_bridge", "a name")) return outcome(setup);
    for (uint32_t i = 0; i < setup->bridges.count; i++) {
        if (strcmp(setup->bridges.items[i].desc.name, desc->name) == 0)
            return tn_refuse_setup(setup, TN_DUPLICATE_NAME, "two bridges are named '%s'", desc->name);
    }
    if (!tn_keep(setup, &setup->bridges, (tn_declared_bridge){.desc = *desc})) return outcome(setup);
    tn_declared_bridge *bridge = &setup->bridges.items[setup->bridges.count - 1];
    tn_bridge_desc *kept = &bridge->desc;
    const char **texts[] = {&kept->name, &kept->sentence, &kept->from, &kept->to, &kept->being};
    for (size_t i = 0; i < TN_COUNT_OF(texts); i++) *texts[i] = tn_keep_text(setup, *texts[i]);
    if (desc->being) bridge->being = find_being(setup, desc->being, NULL);
    tn_take_types(setup, &bridge->source, &kept->reads, TN_MAY_READ);
    tn_take_types(setup, &bridge->source, &kept->previous, TN_MAY_RECALL);
    tn_take_types(setup, &bridge->source, &kept->consumes, TN_MAY_CONSUME);
    tn_take_types(setup, &bridge->source, &kept->forwards, TN_MAY_CONSUME | TN_FORWARDED);
    tn_take_query(setup, &bridge->source, &kept->query, kept->name);
    tn_take_types(setup, &bridge->destination, &kept->writes, TN_MAY_READ | TN_MAY_WRITE);
    tn_take_types(setup, &bridge->destination, &kept->grants, TN_MAY_READ | TN_MAY_WRITE | TN_GRANTED);
    tn_take_types(setup, &bridge->destination, &kept->publishes, TN_MAY_PUBLISH);
    return outcome(setup);
}

static void remember(tn_setup *setup, tn_map *map, uint64_t key, uint32_t value) {
    if (!tn_map_put(&setup->desc.allocator, map, key, value)) tn_setup_exhausted(setup);
}

tn_status tn_add_behaviour(tn_setup *setup, const tn_behaviour_desc *desc) {
    if (!begin(setup, desc && desc->being, "tn_add_behaviour", "the name of a being")) return outcome(setup);
    tn_being being = find_being(setup, desc->being, "Behaviour");
    if (outcome(setup)) return outcome(setup);
    if (tn_map_get(&setup->behaviours_by_being, being.id))
        return tn_refuse_setup(setup, TN_DUPLICATE_NAME, "the behaviour '%s' is given callbacks twice", desc->being);
    tn_behaviour_desc behaviour = *desc;
    behaviour.being = tn_keep_text(setup, desc->being);
    if (tn_keep(setup, &setup->behaviours, behaviour))
        remember(setup, &setup->behaviours_by_being, being.id, setup->behaviours.count);
    return outcome(setup);
}

tn_status tn_add_handler(tn_setup *setup, const tn_handler_desc *desc) {
    if (!begin(setup, desc && desc->message && desc->run, "tn_add_handler", "a message and a function to run"))
        return outcome(setup);
    const tn_knowledge *knowledge = setup->desc.knowledge;
    tn_handler handler = {.world = tn_keep_text(setup, desc->world), .run = desc->run, .user = desc->user};
    tn_fail_setup(setup, tn_check_type(knowledge, desc->message, &setup->desc.log, &handler.message));
    if (desc->behaviour) handler.behaviour = find_being(setup, desc->behaviour, "Behaviour");
    if (outcome(setup)) return outcome(setup);
    uint32_t kind = tn_shape_record_of(knowledge, handler.message)->kind;
    const tn_field_record *target = tn_find_field(knowledge, handler.message, "target");
    if (kind != TN_SIGNAL && kind != TN_EVENT) {
        return tn_refuse_setup(setup, TN_WRONG_KIND, "a handler hears a signal or an event, and %s is neither",
                               desc->message->name);
    }
    if (kind == TN_SIGNAL && desc->behaviour && (!target || !tn_field_has(target, TN_IS_ENTITY))) {
        return tn_refuse_setup(setup, TN_WRONG_KIND, "'%s' can never hear %s, which has no entity field named target",
                               desc->behaviour, desc->message->name);
    }
    if (!tn_keep(setup, &setup->handlers, handler)) return outcome(setup);
    uint64_t pair = tn_pair_key(handler.behaviour.id, handler.message.id);
    uint32_t last = tn_map_get(&setup->handlers_by_pair, pair);
    while (last && setup->handlers.items[last - 1].next) last = setup->handlers.items[last - 1].next;
    if (last) setup->handlers.items[last - 1].next = setup->handlers.count;
    if (!last) remember(setup, &setup->handlers_by_pair, pair, setup->handlers.count);
    return outcome(setup);
}

tn_status tn_add_gated_handler(tn_setup *setup, const tn_handler_desc *desc, const bool *gate) {
    tn_status status = tn_add_handler(setup, desc);
    if (!status) setup->handlers.items[setup->handlers.count - 1].gate = gate;
    return status;
}

tn_status tn_add_hooks(tn_setup *setup, const tn_hooks_desc *desc) {
    if (!begin(setup, desc, "tn_add_hooks", "a descriptor") ||
        !tn_keep(setup, &setup->hooks, (tn_declared_hooks){.desc = *desc})) {
        if (desc && desc->release) desc->release(desc->user);
        return outcome(setup);
    }
    tn_declared_hooks *hooks = &setup->hooks.items[setup->hooks.count - 1];
    hooks->desc.world = tn_keep_text(setup, desc->world);
    tn_take_types(setup, &hooks->previous, &hooks->desc.previous, TN_MAY_RECALL);
    return outcome(setup);
}

void tn_keep_previous_on_demand(tn_setup *setup, tn_previous_demand *demand) {
    setup->previous_demand = demand;
}

void tn_set_gated_opening(tn_setup *setup, tn_gated_opening opening) {
    setup->opening = opening;
}

tn_status tn_add_state(tn_setup *setup, const tn_state_desc *desc) {
    bool is_sound = desc && has_name(desc->name) && desc->snapshot && desc->restore && (desc->load || !desc->save);
    if (!begin(setup, is_sound, "tn_add_state", "a name, `snapshot` and `restore`, and `load` if it has `save`"))
        return outcome(setup);
    for (uint32_t i = 0; i < setup->states.count; i++) {
        if (strcmp(setup->states.items[i].name, desc->name) == 0)
            return tn_refuse_setup(setup, TN_DUPLICATE_NAME, "two libraries name their state '%s'", desc->name);
    }
    tn_state_desc state = *desc;
    state.name = tn_keep_text(setup, desc->name);
    (void)tn_keep(setup, &setup->states, state);
    return outcome(setup);
}

tn_status tn_add_extension(tn_setup *setup, const tn_extension *extension) {
    bool kept = begin(setup, true, "tn_add_extension", "") && tn_keep(setup, &setup->extensions, *extension);
    if (!kept && extension->release) extension->release(extension->user);
    return outcome(setup);
}

void *tn_find_extension(const tn_setup *setup, const char *name) {
    for (uint32_t i = 0; setup && i < setup->extensions.count; i++) {
        if (strcmp(setup->extensions.items[i].name, name) == 0) return setup->extensions.items[i].user;
    }
    return NULL;
}
