// Adding decisions to a game: the systems, the sensors and the callbacks for states.
#include "binding.h"
#include "decisions.h"

#include "knowledge/contract.h"

#include <string.h>

static const char extension_name[] = "decisions";

// What set-up gathers, until tn_runtime_new calls `finish`.
typedef struct registry {
    tn_decisions decisions;
    TN_ARRAY(const char *) worlds; // "" for the main one
    TN_ARRAY(const char *) reads;
    bool reads_all;
} registry;

static tn_status exhausted(tn_setup *setup) {
    return tn_refuse_setup(setup, TN_OUT_OF_MEMORY, "memory ran out while decisions were set up");
}

static tn_status refuse(tn_setup *setup, const char *message) {
    return setup ? tn_refuse_setup(setup, TN_BAD_ARGUMENT, "%s", message) : TN_BAD_ARGUMENT;
}

static const char *copy(registry *gathered, const char *text) {
    return tn_arena_string(&gathered->decisions.arena, text, strlen(text));
}

// Systems' names are one namespace, so those of any world but the main one carry its name.
static const char *system_name(tn_setup *setup, registry *gathered, const char *name, const char *world) {
    tn_buffer buffer = {.allocator = &gathered->decisions.allocator};
    tn_put_format(&buffer, "%s%s%s", name, *world ? "." : "", world);
    const char *kept = copy(gathered, tn_buffer_text(&buffer));
    if (tn_buffer_finish(&buffer) == TN_OK && kept) return kept;
    exhausted(setup);
    return NULL;
}

static void finish(tn_setup *setup, void *user) {
    registry *gathered = user;
    tn_decisions *decisions = &gathered->decisions;
    if (!gathered->worlds.count) return;
    tn_fail_setup(setup, tn_provide_the_rest(decisions));
    if (!decisions->catalog->states.count) return;
    tn_fail_setup(setup, tn_bind_effects(decisions));
    tn_query_desc brainless = {.with = {{TN_NAMED("BrainMemory")}}, .without = {{TN_NAMED("Brain")}}};
    tn_fail_setup(setup, tn_make_query(decisions->knowledge, &brainless, decisions->log, &decisions->brainless));
    for (uint32_t world = 0; world < gathered->worlds.count; world++) {
        const char *system = system_name(setup, gathered, "Decision", gathered->worlds.items[world]);
        tn_widen_system(setup, system, NULL, decisions->main_thread);
        for (uint32_t i = 0; i < gathered->reads.count; i++)
            tn_widen_system(setup, system, TN_NAMED(gathered->reads.items[i]), false);
        for (tn_shape shape = {1}; gathered->reads_all && shape.id < decisions->catalog->shapes.count; shape.id++) {
            if (tn_shape_record_of(decisions->knowledge, shape)->kind <= TN_RESOURCE)
                tn_widen_system(setup, system, TN_NAMED(tn_shape_name(decisions->knowledge, shape)), false);
        }
        for (uint32_t i = 0; i < decisions->providers.count; i++) {
            tn_shape probed = decisions->providers.items[i].shape;
            if (probed.id) tn_widen_system(setup, system, TN_NAMED(tn_shape_name(decisions->knowledge, probed)), false);
        }
    }
}

static void release(void *user) {
    registry *gathered = user;
    tn_decisions *decisions = &gathered->decisions;
    tn_allocator from = decisions->allocator;
    tn_array_free(&from, &gathered->worlds);
    tn_array_free(&from, &gathered->reads);
    tn_array_free(&from, &decisions->providers);
    tn_array_free(&from, &decisions->grants);
    tn_array_free(&from, &decisions->moves);
    tn_map_free(&from, &decisions->provider_of);
    tn_arena_free(&decisions->arena);
    tn_release(&from, gathered, sizeof *gathered);
}

// NULL after failing the set-up.
static registry *registry_of(tn_setup *setup) {
    registry *gathered = tn_find_extension(setup, extension_name);
    if (gathered || !setup) return gathered;
    const tn_setup_desc *desc = tn_describe_setup(setup);
    gathered = tn_allocate(&desc->allocator, sizeof *gathered);
    if (!gathered) {
        exhausted(setup);
        return NULL;
    }
    *gathered = (registry){.decisions = {.allocator = desc->allocator,
                                         .log = desc->log,
                                         .knowledge = desc->knowledge,
                                         .catalog = &desc->knowledge->catalog}};
    gathered->decisions.arena.allocator = &gathered->decisions.allocator;
    return tn_add_extension(setup, &(tn_extension){extension_name, gathered, finish, release, NULL}) ? NULL : gathered;
}

const tn_decisions *tn_decisions_in(const tn_step *step) {
    const registry *gathered = tn_find_extension(tn_setup_of(step), extension_name);
    return gathered && gathered->decisions.effects ? &gathered->decisions : NULL;
}

static tn_status add_systems(tn_setup *setup, registry *gathered, const char *world) {
    const tn_type *brain = TN_NAMED("Brain");
    const tn_type *memory = TN_NAMED("BrainMemory");
    const tn_type *chosen = TN_NAMED("StateChosen");
    tn_types announcements = {{TN_NAMED("StateChanged"), TN_NAMED("StateCrossed"), TN_NAMED("StateSpawned")}};
    tn_system_desc systems[] = {
        {.name = "FirstState",
         .sentence = "Puts each new agent into its first state.",
         .kind = TN_RESOLUTION,
         .run = tn_start_agents,
         .publishes = announcements,
         .query = {.with = {{brain}}, .without = {{memory}}},
         .exclusive = true},
        {.name = "StateClock",
         .sentence = "Counts each agent's time in its state.",
         .kind = TN_CLOCKWORK,
         .run = tn_advance_clocks,
         .writes = {{brain, memory}},
         .parallel = true},
        {.name = "Decision",
         .sentence = "Chooses each agent's next state from its sensors.",
         .kind = TN_DECISION,
         .run = tn_decide,
         .publishes = {{chosen}},
         .query = {.with = {{brain, memory}}, .optional = {{TN_NAMED("ParentTimes")}}},
         .parallel = true},
        {.name = "StateEntry",
         .sentence = "Moves agents into the states that they chose, with each state's grants and spawns.",
         .kind = TN_RESOLUTION,
         .run = tn_move_agents,
         .consumes = {{chosen}},
         .publishes = announcements,
         .exclusive = true},
    };
    tn_status status = TN_OK;
    for (size_t i = 0; !status && i < TN_COUNT_OF(systems); i++) {
        tn_system_desc *system = &systems[i];
        system->name = system_name(setup, gathered, system->name, world);
        system->world = *world ? world : NULL;
        system->user = &gathered->decisions;
        status = tn_add_system(setup, system);
    }
    return status;
}

tn_status tn_add_decisions(tn_setup *setup, const char *world) {
    registry *gathered = registry_of(setup);
    if (!gathered) return setup ? TN_OUT_OF_MEMORY : TN_BAD_ARGUMENT;
    const tn_catalog *catalog = gathered->decisions.catalog;
    if (!world ||
        strcmp(world, catalog->worlds.count ? tn_catalog_text(catalog, catalog->worlds.items[0].name) : "game") == 0)
        world = "";
    for (uint32_t i = 0; i < gathered->worlds.count; i++) {
        if (strcmp(gathered->worlds.items[i], world) == 0) return TN_OK;
    }
    world = copy(gathered, world);
    if (!world || !tn_array_push(&gathered->decisions.allocator, &gathered->worlds, world)) return exhausted(setup);
    return catalog->states.count ? add_systems(setup, gathered, world) : TN_OK;
}

tn_status tn_add_sensor(tn_setup *setup, const tn_sensor_desc *desc) {
    if (!desc || !desc->name || !desc->read) return refuse(setup, "tn_add_sensor needs a name and a function to read");
    registry *gathered = registry_of(setup);
    if (!gathered) return setup ? TN_OUT_OF_MEMORY : TN_BAD_ARGUMENT;
    tn_decisions *decisions = &gathered->decisions;
    tn_status status = tn_provide(decisions, desc->name, (tn_provider){.read = desc->read, .user = desc->user});
    decisions->main_thread |= desc->main_thread;
    for (int i = 0; !status && i < TN_MOST_TYPES && desc->reads.items[i]; i++) {
        const tn_type *type = desc->reads.items[i];
        if (!type->name) return refuse(setup, "tn_add_sensor was given a type with no name");
        if (tn_find_shape(decisions->knowledge, type->name).id)
            status = tn_check_type(decisions->knowledge, type, &decisions->log, &(tn_shape){0});
        const char *name = copy(gathered, type->name);
        if (!name || !tn_array_push(&decisions->allocator, &gathered->reads, name)) return exhausted(setup);
    }
    tn_fail_setup(setup, status);
    return status;
}

void tn_let_sensors_read_all(tn_setup *setup) {
    registry *gathered = registry_of(setup);
    if (gathered) gathered->reads_all = true;
}

static void hear_crossing(tn_step *step, tn_entity self, const void *message) {
    const tn_state_handler_desc *handler = step->user;
    const StateCrossed *crossed = message;
    tn_state_callback *callback = crossed->entered ? handler->on_enter : handler->on_exit;
    step->user = handler->user; // the frame puts it back
    if (callback) callback(step, self, crossed->state);
}

tn_status tn_add_state_handler(tn_setup *setup, const tn_state_handler_desc *desc) {
    if (!desc || !desc->behaviour) return refuse(setup, "tn_add_state_handler needs the name of a behaviour");
    registry *gathered = registry_of(setup);
    if (!gathered) return setup ? TN_OUT_OF_MEMORY : TN_BAD_ARGUMENT;
    void *kept = tn_arena_copy(&gathered->decisions.arena, desc, sizeof *desc);
    if (!kept) return exhausted(setup);
    return tn_add_handler(setup, &(tn_handler_desc){.message = TN_NAMED("StateCrossed"),
                                                    .behaviour = desc->behaviour,
                                                    .run = hear_crossing,
                                                    .user = kept});
}
