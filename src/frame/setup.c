// Taking declarations: checking what can be checked at once, and copying them.
#include "setup.h"

#include "base/suggest.h"
#include "knowledge/contract.h"

#include <string.h>

#define keep(setup, array, ...) \
    (tn_array_push(&(setup)->desc.allocator, array, __VA_ARGS__) || tn_setup_exhausted(setup))

tn_status tn_refuse_setup(tn_setup *setup, tn_status status, const char *format, ...) {
    if (!setup || !format || status <= TN_OK || status >= TN_STATUS_COUNT) return TN_BAD_ARGUMENT;
    va_list arguments;
    va_start(arguments, format);
    (void)tn_report_list(&setup->desc.log, (tn_diagnostic){.severity = TN_ERROR, .status = status}, format, arguments);
    va_end(arguments);
    setup->latest = status;
    tn_fail_setup(setup, status);
    return status;
}

void tn_fail_setup(tn_setup *setup, tn_status status) {
    if (setup && !setup->status) setup->status = status;
    if (setup && status) setup->latest = status;
}

bool tn_setup_exhausted(tn_setup *setup) {
    if (setup->status != TN_OUT_OF_MEMORY)
        tn_refuse_setup(setup, TN_OUT_OF_MEMORY, "memory ran out while the game was set up");
    setup->latest = TN_OUT_OF_MEMORY;
    return false;
}

static const char *copy(tn_setup *setup, const char *text) {
    const char *kept = text ? tn_arena_string(&setup->arena, text, strlen(text)) : NULL;
    if (!text || kept) return kept;
    tn_setup_exhausted(setup);
    return "";
}

// Starts one call. Returns false, after reporting it, when the call cannot go on.
static bool begin(tn_setup *setup, bool is_sound, const char *function, const char *needs) {
    if (!setup) return false;
    setup->latest = TN_OK;
    if (setup->is_closed)
        return !tn_fail(&setup->desc.log, setup->latest = TN_WRONG_PLACE, "%s was called after tn_runtime_new",
                        function);
    return is_sound || !tn_refuse_setup(setup, TN_BAD_ARGUMENT, "%s needs %s", function, needs);
}

static tn_status outcome(const tn_setup *setup) {
    return setup ? setup->latest : TN_BAD_ARGUMENT;
}

static bool has_name(const char *name) {
    return name && *name;
}

// ---- The set-up itself ----

static void add_manifest_worlds(tn_setup *setup) {
    static const tn_group groups[] = {TN_PRE_FRAME, TN_FIXED_UPDATE, TN_GAMEPLAY, TN_POST_FRAME};
    const tn_catalog *catalog = &setup->desc.knowledge->catalog;
    if (!catalog->worlds.count) (void)keep(setup, &setup->worlds, (tn_world_desc){.name = "game"});
    for (uint32_t i = 0; i < catalog->worlds.count; i++) {
        const tn_world_record *world = &catalog->worlds.items[i];
        (void)keep(setup, &setup->worlds,
                   (tn_world_desc){tn_catalog_text(catalog, world->name), groups[world->group],
                                   world->presentation != 0, world->sparse != 0});
    }
}

tn_setup *tn_setup_new_(int major, int minor, const tn_setup_desc *desc) {
    const int most_rate = 100000;
    if (!desc) return NULL;
    if (major != TN_VERSION_MAJOR || minor != TN_VERSION_MINOR) {
        tn_fail(&desc->log, TN_VERSION_MISMATCH, "this program was compiled for Tenet %d.%d, and linked with %d.%d",
                major, minor, TN_VERSION_MAJOR, TN_VERSION_MINOR);
        return NULL;
    }
    if (!desc->knowledge || desc->tick_rate < 0 || desc->tick_rate > most_rate || desc->threads < TN_ALL_CORES) {
        tn_fail(&desc->log, TN_BAD_ARGUMENT,
                "tn_setup_new needs Knowledge, a tick_rate from 0 to %d, and no negative count of threads", most_rate);
        return NULL;
    }
    tn_setup *setup = tn_allocate(&desc->allocator, sizeof *setup);
    if (!setup) {
        tn_fail(&desc->log, TN_OUT_OF_MEMORY, "memory ran out while the game was set up");
        return NULL;
    }
    *setup = (tn_setup){.desc = *desc, .arena.allocator = &setup->desc.allocator};
    setup->desc.scene = copy(setup, desc->scene);
    add_manifest_worlds(setup);
    tn_fail_setup(setup, tn_check_contract(desc->knowledge, desc->contract, &desc->log));
    return setup;
}

void tn_setup_free(tn_setup *setup) {
    if (!setup) return;
    tn_allocator from = setup->desc.allocator;
    for (uint32_t i = setup->hooks.count; i-- > 0;) {
        tn_declared_hooks *hooks = &setup->hooks.items[i];
        if (hooks->desc.release) hooks->desc.release(hooks->desc.user);
        tn_array_free(&from, &hooks->previous.uses);
    }
    for (uint32_t i = setup->extensions.count; i-- > 0;) {
        if (setup->extensions.items[i].release) setup->extensions.items[i].release(setup->extensions.items[i].user);
    }
    for (uint32_t i = 0; i < setup->systems.count; i++) tn_array_free(&from, &setup->systems.items[i].access.uses);
    for (uint32_t i = 0; i < setup->caches.count; i++) tn_array_free(&from, &setup->caches.items[i].follows.uses);
    for (uint32_t i = 0; i < setup->bridges.count; i++) {
        tn_array_free(&from, &setup->bridges.items[i].source.uses);
        tn_array_free(&from, &setup->bridges.items[i].destination.uses);
    }
    tn_array_free(&from, &setup->worlds);
    tn_array_free(&from, &setup->stores);
    tn_array_free(&from, &setup->systems);
    tn_array_free(&from, &setup->bridges);
    tn_array_free(&from, &setup->caches);
    tn_array_free(&from, &setup->hooks);
    tn_array_free(&from, &setup->behaviours);
    tn_array_free(&from, &setup->handlers);
    tn_array_free(&from, &setup->states);
    tn_array_free(&from, &setup->extensions);
    tn_map_free(&from, &setup->behaviours_by_being);
    tn_map_free(&from, &setup->handlers_by_pair);
    tn_arena_free(&setup->arena);
    tn_release(&from, setup, sizeof *setup);
}

const tn_setup_desc *tn_describe_setup(const tn_setup *setup) {
    return setup ? &setup->desc : NULL;
}

// ---- Names and types ----

int tn_find_world(tn_setup *setup, const char *name, const char *user) {
    tn_suggestion suggestion = {.typed = name};
    for (uint32_t i = 0; i < setup->worlds.count; i++) {
        if (!name || strcmp(setup->worlds.items[i].name, name) == 0) return (int)i;
        tn_consider(&suggestion, setup->worlds.items[i].name);
    }
    tn_refuse_setup(setup, TN_UNKNOWN_NAME, "%s names the world '%s', which is not declared%s", user, name,
                    tn_suggestion_text(&suggestion));
    return -1;
}

uint64_t tn_key_of(const char *name, size_t size) {
    char padded[TN_MOST_CACHE_NAME + sizeof(uint64_t)] = {0};
    size_t length = strlen(name) < TN_MOST_CACHE_NAME ? strlen(name) : TN_MOST_CACHE_NAME;
    memcpy(padded, name, length); // NOLINT(bugprone-not-null-terminated-result): the rest is zero
    return tn_key_(padded, length, size);
}

bool tn_add_use(tn_setup *setup, tn_access *access, tn_use use) {
    for (uint32_t i = 0; i < access->uses.count; i++) {
        tn_use *earlier = &access->uses.items[i];
        if (strcmp(earlier->name, use.name) != 0) continue;
        uint32_t incidental = earlier->flags & use.flags & TN_INCIDENTAL;
        earlier->flags = ((earlier->flags | use.flags) & ~(uint32_t)TN_INCIDENTAL) | incidental;
        return true;
    }
    return keep(setup, &access->uses, use);
}

static void add_type(tn_setup *setup, tn_access *access, const tn_type *type, uint32_t flags) {
    tn_shape shape = {0};
    if (!type->name) {
        tn_refuse_setup(setup, TN_BAD_ARGUMENT, "a declaration has a type with no name");
        return;
    }
    // A name that content lacks may be a cache's.
    if (tn_find_shape(setup->desc.knowledge, type->name).id) {
        tn_fail_setup(setup, tn_check_type(setup->desc.knowledge, type, &setup->desc.log, &shape));
        if (!shape.id) return;
    }
    tn_add_use(setup, access, (tn_use){copy(setup, type->name), shape.id, flags});
}

static void take_types(tn_setup *setup, tn_access *access, tn_types *types, uint32_t flags) {
    for (int i = 0; i < TN_MOST_TYPES && types->items[i]; i++) add_type(setup, access, types->items[i], flags);
    *types = (tn_types){0};
}

static void take_query(tn_setup *setup, tn_access *access, tn_query_desc *query, const char *user) {
    const tn_knowledge *knowledge = setup->desc.knowledge;
    take_types(setup, access, &query->with, TN_MAY_READ | TN_QUERY_WITH);
    take_types(setup, access, &query->without, TN_MAY_READ | TN_QUERY_WITHOUT);
    take_types(setup, access, &query->optional, TN_MAY_READ | TN_QUERY_OPTIONAL);
    query->role = copy(setup, query->role);
    if (!query->role) return;
    access->role = tn_find_concept(knowledge, query->role);
    if (!access->role.id) {
        tn_refuse_setup(setup, TN_UNKNOWN_NAME, "%s asks for the role '%s', which is no concept%s", user, query->role,
                        tn_suggest_name(knowledge, TN_CONCEPT_NAMES, &(tn_suggestion){.typed = query->role}));
    }
    tn_range reveals = knowledge->catalog.concepts.items[access->role.id].reveals;
    for (uint32_t i = 0; i < reveals.count; i++) {
        tn_shape shape = {knowledge->catalog.indexes.items[reveals.first + i]};
        tn_add_use(setup, access, (tn_use){tn_shape_name(knowledge, shape), shape.id, TN_MAY_READ | TN_QUERY_WITH});
    }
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

// ---- Declarations ----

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
    world.name = copy(setup, desc->name);
    (void)keep(setup, &setup->worlds, world);
    return outcome(setup);
}

tn_status tn_use_store(tn_setup *setup, const char *world, const tn_store_desc *store) {
    bool is_sound =
        store && store->spawn && store->destroy && store->look && store->grant && store->revoke && store->next;
    if (begin(setup, is_sound, "tn_use_store", "spawn, destroy, look, grant, revoke and next")) {
        (void)keep(setup, &setup->stores, (tn_declared_store){copy(setup, world), *store});
    }
    return outcome(setup);
}

static tn_declared_system *find_system(const tn_setup *setup, const char *name) {
    for (uint32_t i = 0; i < setup->systems.count; i++) {
        if (strcmp(setup->systems.items[i].desc.name, name) == 0) return &setup->systems.items[i];
    }
    return NULL;
}

tn_status tn_add_system(tn_setup *setup, const tn_system_desc *desc) {
    bool is_sound =
        desc && has_name(desc->name) && desc->run && desc->share_size >= 0 && (unsigned)desc->kind <= TN_MEASUREMENT;
    if (!begin(setup, is_sound, "tn_add_system", "a name, a function to run, a known kind and no negative share_size"))
        return outcome(setup);
    if (find_system(setup, desc->name))
        return tn_refuse_setup(setup, TN_DUPLICATE_NAME, "two systems are named '%s'", desc->name);
    if (desc->parallel && (desc->ordered || desc->exclusive || desc->main_thread)) {
        return tn_refuse_setup(setup, TN_BAD_ARGUMENT,
                               "%s is parallel, so it cannot be ordered, exclusive or on the main thread", desc->name);
    }
    if (!keep(setup, &setup->systems, (tn_declared_system){.desc = *desc})) return outcome(setup);
    tn_system_desc *kept = &setup->systems.items[setup->systems.count - 1].desc;
    tn_access *access = &setup->systems.items[setup->systems.count - 1].access;
    kept->name = copy(setup, desc->name);
    kept->sentence = copy(setup, desc->sentence);
    kept->world = copy(setup, desc->world);
    for (int i = 0; i < TN_MOST_AFTER; i++) kept->after[i] = copy(setup, desc->after[i]);
    take_types(setup, access, &kept->reads, TN_MAY_READ);
    take_types(setup, access, &kept->writes, TN_MAY_READ | TN_MAY_WRITE);
    take_types(setup, access, &kept->previous, TN_MAY_RECALL);
    take_types(setup, access, &kept->publishes, TN_MAY_PUBLISH);
    take_types(setup, access, &kept->consumes, TN_MAY_CONSUME);
    take_query(setup, access, &kept->query, kept->name);
    if (desc->ordered && tn_find_shape(setup->desc.knowledge, "After").id)
        add_type(setup, access, TN_NAMED("After"), TN_MAY_READ | TN_INCIDENTAL);
    return outcome(setup);
}

tn_status tn_widen_system(tn_setup *setup, const char *system, const tn_type *read, bool main_thread) {
    tn_declared_system *found = setup && system ? find_system(setup, system) : NULL;
    if (!begin(setup, found, "tn_widen_system", "a system that has been declared") || !found) return outcome(setup);
    if (read) add_type(setup, &found->access, read, TN_MAY_READ | TN_INCIDENTAL);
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
    tn_declared_cache cache = {.desc = *desc,
                               .name = copy(setup, type->name),
                               .key = tn_key_of(type->name, type->size),
                               .size = type->size,
                               .alignment = type->alignment};
    cache.desc.type = NULL;
    cache.desc.world = copy(setup, desc->world);
    if (!keep(setup, &setup->caches, cache)) return outcome(setup);
    tn_declared_cache *kept = &setup->caches.items[setup->caches.count - 1];
    take_types(setup, &kept->follows, &kept->desc.follows, TN_QUERY_WITH);
    return outcome(setup);
}

tn_status tn_add_bridge(tn_setup *setup, const tn_bridge_desc *desc) {
    if (!begin(setup, desc && has_name(desc->name), "tn_add_bridge", "a name")) return outcome(setup);
    for (uint32_t i = 0; i < setup->bridges.count; i++) {
        if (strcmp(setup->bridges.items[i].desc.name, desc->name) == 0)
            return tn_refuse_setup(setup, TN_DUPLICATE_NAME, "two bridges are named '%s'", desc->name);
    }
    if (!keep(setup, &setup->bridges, (tn_declared_bridge){.desc = *desc})) return outcome(setup);
    tn_declared_bridge *bridge = &setup->bridges.items[setup->bridges.count - 1];
    tn_bridge_desc *kept = &bridge->desc;
    const char **texts[] = {&kept->name, &kept->sentence, &kept->from, &kept->to, &kept->being};
    for (size_t i = 0; i < TN_COUNT_OF(texts); i++) *texts[i] = copy(setup, *texts[i]);
    if (desc->being) bridge->being = find_being(setup, desc->being, NULL);
    take_types(setup, &bridge->source, &kept->reads, TN_MAY_READ);
    take_types(setup, &bridge->source, &kept->previous, TN_MAY_RECALL);
    take_types(setup, &bridge->source, &kept->consumes, TN_MAY_CONSUME);
    take_types(setup, &bridge->source, &kept->forwards, TN_MAY_CONSUME | TN_FORWARDED);
    take_query(setup, &bridge->source, &kept->query, kept->name);
    take_types(setup, &bridge->destination, &kept->writes, TN_MAY_READ | TN_MAY_WRITE);
    take_types(setup, &bridge->destination, &kept->grants, TN_MAY_READ | TN_MAY_WRITE | TN_GRANTED);
    take_types(setup, &bridge->destination, &kept->publishes, TN_MAY_PUBLISH);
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
    behaviour.being = copy(setup, desc->being);
    if (keep(setup, &setup->behaviours, behaviour))
        remember(setup, &setup->behaviours_by_being, being.id, setup->behaviours.count);
    return outcome(setup);
}

tn_status tn_add_handler(tn_setup *setup, const tn_handler_desc *desc) {
    if (!begin(setup, desc && desc->message && desc->run, "tn_add_handler", "a message and a function to run"))
        return outcome(setup);
    const tn_knowledge *knowledge = setup->desc.knowledge;
    tn_handler handler = {.world = copy(setup, desc->world), .run = desc->run, .user = desc->user};
    tn_fail_setup(setup, tn_check_type(knowledge, desc->message, &setup->desc.log, &handler.message));
    if (desc->behaviour) handler.behaviour = find_being(setup, desc->behaviour, "Behaviour");
    if (outcome(setup)) return outcome(setup);
    uint32_t kind = tn_shape_record_of(knowledge, handler.message)->kind;
    const tn_field_record *target = tn_find_field(knowledge, handler.message, "target");
    if (kind != TN_SIGNAL && kind != TN_EVENT) {
        return tn_refuse_setup(setup, TN_WRONG_KIND, "a handler hears a signal or an event, and %s is neither",
                               desc->message->name);
    }
    if (kind == TN_SIGNAL && desc->behaviour && (!target || target->type != TN_ENTITY)) {
        return tn_refuse_setup(setup, TN_WRONG_KIND, "'%s' can never hear %s, which has no entity field named target",
                               desc->behaviour, desc->message->name);
    }
    if (!keep(setup, &setup->handlers, handler)) return outcome(setup);
    uint64_t pair = tn_pair_key(handler.behaviour.id, handler.message.id);
    uint32_t last = tn_map_get(&setup->handlers_by_pair, pair);
    while (last && setup->handlers.items[last - 1].next) last = setup->handlers.items[last - 1].next;
    if (last) setup->handlers.items[last - 1].next = setup->handlers.count;
    if (!last) remember(setup, &setup->handlers_by_pair, pair, setup->handlers.count);
    return outcome(setup);
}

tn_status tn_add_hooks(tn_setup *setup, const tn_hooks_desc *desc) {
    if (!begin(setup, desc, "tn_add_hooks", "a descriptor") ||
        !keep(setup, &setup->hooks, (tn_declared_hooks){.desc = *desc})) {
        if (desc && desc->release) desc->release(desc->user);
        return outcome(setup);
    }
    tn_declared_hooks *hooks = &setup->hooks.items[setup->hooks.count - 1];
    hooks->desc.world = copy(setup, desc->world);
    take_types(setup, &hooks->previous, &hooks->desc.previous, TN_MAY_RECALL);
    return outcome(setup);
}

tn_status tn_keep_previous(tn_setup *setup, const char *world, tn_shape shape) {
    if (tn_add_hooks(setup, &(tn_hooks_desc){.world = world})) return outcome(setup);
    const tn_knowledge *knowledge = setup->desc.knowledge;
    tn_access *access = &setup->hooks.items[setup->hooks.count - 1].previous;
    for (tn_shape each = {1}; each.id < knowledge->catalog.shapes.count; each.id++) {
        if (shape.id ? shape.id != each.id : tn_shape_record_of(knowledge, each)->kind > TN_COMPONENT) continue;
        (void)keep(setup, &access->uses, (tn_use){tn_shape_name(knowledge, each), each.id, TN_MAY_RECALL});
    }
    return outcome(setup);
}

tn_status tn_add_state(tn_setup *setup, const tn_state_desc *desc) {
    bool is_sound =
        desc && has_name(desc->name) && desc->hash && desc->snapshot && desc->restore && desc->save && desc->load;
    if (!begin(setup, is_sound, "tn_add_state", "a name and all five functions")) return outcome(setup);
    for (uint32_t i = 0; i < setup->states.count; i++) {
        if (strcmp(setup->states.items[i].name, desc->name) == 0)
            return tn_refuse_setup(setup, TN_DUPLICATE_NAME, "two libraries name their state '%s'", desc->name);
    }
    tn_state_desc state = *desc;
    state.name = copy(setup, desc->name);
    (void)keep(setup, &setup->states, state);
    return outcome(setup);
}

tn_status tn_add_extension(tn_setup *setup, const tn_extension *extension) {
    bool kept = begin(setup, true, "tn_add_extension", "") && keep(setup, &setup->extensions, *extension);
    if (!kept && extension->release) extension->release(extension->user);
    return outcome(setup);
}

void *tn_find_extension(const tn_setup *setup, const char *name) {
    for (uint32_t i = 0; setup && i < setup->extensions.count; i++) {
        if (strcmp(setup->extensions.items[i].name, name) == 0) return setup->extensions.items[i].user;
    }
    return NULL;
}
