// Making a runtime from a set-up.
#include "assembly.h"

#include "base/clock.h"
#include "base/hash.h"
#include "base/suggest.h"
#include "frame/schedule/schedule.h"
#include "frame/step/step.h"

#include <string.h>

enum { USUAL_MOST_TICKS = 8, MOST_THREADS = 256 };

// NULL for a world that is omitted, and after reporting one that is unknown.
static tn_runner *runner_named(tn_runtime *runtime, const char *name, const char *user) {
    int index = tn_find_world(runtime->setup, name, user);
    return index < 0 || runtime->runners[index].is_omitted ? NULL : &runtime->runners[index];
}

// ---- Shapes ----

static void learn_shapes(tn_runtime *runtime) {
    const tn_knowledge *knowledge = runtime->knowledge;
    const tn_setup *setup = runtime->setup;
    runtime->facts = tn_lasting(runtime, runtime->id_count * sizeof *runtime->facts);
    runtime->no_passes = tn_lasting(runtime, sizeof *runtime->no_passes);
    runtime->reading_rights = tn_lasting(runtime, runtime->id_count);
    runtime->scene_marks = tn_lasting(runtime, knowledge->catalog.scenes.count);
    if (setup->status) return;
    for (uint64_t i = 0; i <= knowledge->shape_index.mask; i++) {
        runtime->facts[knowledge->shape_index.entries[i].shape.id].key = knowledge->shape_index.entries[i].key;
    }
    for (tn_shape shape = {1}; shape.id < runtime->id_count; shape.id++) {
        const tn_shape_record *record = shape.id < runtime->shape_count ? tn_shape_record_of(knowledge, shape) : NULL;
        if (record) runtime->facts[shape.id].name_hash = tn_hash_string(tn_shape_name(knowledge, shape));
        if (!record || record->kind <= TN_RESOURCE) runtime->reading_rights[shape.id] = TN_MAY_READ;
        if (record && record->kind == TN_SIGNAL) runtime->reading_rights[shape.id] = TN_MAY_CONSUME;
        if (!record || record->kind != TN_RESOURCE) continue;
        runtime->facts[shape.id].resource_offset = (uint32_t)tn_align_up(runtime->resources_size, record->alignment);
        runtime->resources_size = runtime->facts[shape.id].resource_offset + record->size;
    }
    for (uint32_t i = 0; i < setup->handlers.count; i++) {
        const tn_handler *handler = &setup->handlers.items[i];
        const tn_field_record *target = tn_find_field(knowledge, handler->message, "target");
        tn_shape_facts *facts = &runtime->facts[handler->message.id];
        if (handler->gate && !facts->gate) {
            facts->gate = handler->gate;
        } else {
            facts->heard_by |= handler->behaviour.id ? TN_HEARD_BY_BEHAVIOUR : TN_HEARD_BY_WORLD;
        }
        if (target) facts->target_offset = target->offset;
    }
    for (uint32_t i = 0; i < setup->behaviours.count; i++) {
        const tn_behaviour_desc *behaviour = &setup->behaviours.items[i];
        if (behaviour->on_spawn) runtime->behaviour_callbacks |= TN_HAS_SPAWN;
        if (behaviour->on_update) runtime->behaviour_callbacks |= TN_HAS_UPDATE;
        if (behaviour->on_late_update) runtime->behaviour_callbacks |= TN_HAS_LATE_UPDATE;
        if (behaviour->on_destroy) runtime->behaviour_callbacks |= TN_HAS_DESTROY;
    }
    tn_find_news_signals(runtime);
    tn_find_player_events(runtime);
    runtime->after = tn_find_shape(knowledge, "After");
}

// ---- Runners ----

static bool make_world(tn_runner *runner) {
    tn_world *world = &runner->world;
    bool sound = tn_world_init(
        world, &(tn_world_options){&runner->runtime->pool, runner->mark, runner->desc->sparse, runner->store});
    for (uint32_t i = 0; sound && i < runner->caches.count; i++) {
        const tn_access *follows = &runner->caches.items[i].declared->follows;
        for (uint32_t at = 0; sound && at < follows->uses.count; at++)
            sound = tn_follow(world, (tn_shape){follows->uses.items[at].id});
    }
    return sound;
}

static void open_runner(tn_runner *runner) {
    tn_runtime *runtime = runner->runtime;
    runner->rights = tn_lasting(runtime, runtime->id_count);
    runner->resources = tn_lasting(runtime, runtime->resources_size);
    runner->previous = tn_lasting(runtime, runtime->shape_count * sizeof *runner->previous);
    runner->has_all_previous = tn_wants_all_previous(runner);
    tn_message_queue *queues[] = {&runner->signals, &runner->later, &runner->posted, &runner->draining,
                                  &runner->shown.owed};
    for (size_t i = 0; i < TN_COUNT_OF(queues); i++)
        queues[i]->values = tn_lasting(runtime, runtime->shape_count * sizeof(tn_bytes));
    if (!tn_make_controls(runtime, &runner->controls) || !tn_make_controls(runtime, &runner->pending) ||
        runtime->setup->status)
        return;
    for (tn_shape shape = {1}; shape.id < runtime->id_count; shape.id++) {
        uint8_t reading = runtime->reading_rights[shape.id];
        if (reading) runner->rights[shape.id] = reading == TN_MAY_READ ? TN_MAY_READ | TN_MAY_WRITE : TN_MAY_PUBLISH;
        const tn_shape_record *record =
            shape.id < runtime->shape_count ? tn_shape_record_of(runtime->knowledge, shape) : NULL;
        if (!record || record->kind != TN_RESOURCE) continue;
        memcpy(runner->resources + runtime->facts[shape.id].resource_offset,
               tn_shape_defaults(runtime->knowledge, shape), record->size);
    }
    tn_start_context(&runner->reader, runner, TN_READER, "a reader", runtime->reading_rights);
    tn_start_context(&runner->writer, runner, TN_WRITER, "the program", runner->rights);
    tn_start_context(&runner->callbacks, runner, TN_CALLBACK, "a callback", runner->rights);
}

// Presentation worlds are marked from the other end, so that adding or omitting one changes no handle that is state.
static void open_runners(tn_runtime *runtime) {
    tn_setup *setup = runtime->setup;
    runtime->runners = tn_lasting(runtime, setup->worlds.count * sizeof *runtime->runners);
    if (!runtime->runners) return;
    runtime->runner_count = setup->worlds.count;
    if (setup->worlds.items[0].presentation)
        tn_refuse_setup(setup, TN_BAD_ARGUMENT, "the main world, '%s', cannot be presentation",
                        setup->worlds.items[0].name);
    uint32_t low = 0;
    uint32_t high = TN_MARK_MASK;
    for (uint32_t i = 0; i < runtime->runner_count; i++) {
        const tn_world_desc *desc = &setup->worlds.items[i];
        runtime->runners[i] =
            (tn_runner){.runtime = runtime, .desc = desc, .index = i, .mark = desc->presentation ? high-- : low++};
        runtime->runners[i].is_omitted = desc->presentation && setup->desc.omit_presentation;
        if (!runtime->runners[i].is_omitted) open_runner(&runtime->runners[i]);
    }
}

static void add_cache(tn_runtime *runtime, uint32_t index) {
    tn_declared_cache *declared = &runtime->setup->caches.items[index];
    tn_runner *runner = runner_named(runtime, declared->desc.world, declared->name);
    if (!runner) return;
    for (uint32_t i = 0; i < runner->caches.count; i++) {
        if (strcmp(runner->caches.items[i].declared->name, declared->name) != 0) continue;
        tn_refuse_setup(runtime->setup, TN_DUPLICATE_NAME, "the world '%s' has two caches named %s", runner->desc->name,
                        declared->name);
    }
    void *block = tn_lasting(runtime, (size_t)declared->size + declared->alignment);
    if (!block || !tn_bind_access(runner, &declared->follows, declared->name)) return;
    (void)tn_keep(runtime->setup, &runner->caches,
                  (tn_cache){.declared = declared,
                             .id = runtime->shape_count + index,
                             .value = tn_align_pointer(block, declared->alignment)});
}

static void furnish_runners(tn_runtime *runtime) {
    tn_setup *setup = runtime->setup;
    for (uint32_t i = 0; i < setup->stores.count; i++) {
        tn_runner *runner = runner_named(runtime, setup->stores.items[i].world, "a store");
        if (runner) runner->store = &setup->stores.items[i].store;
    }
    for (uint32_t i = 0; i < setup->caches.count; i++) add_cache(runtime, i);
    for (uint32_t i = 0; i < setup->hooks.count; i++) {
        tn_declared_hooks *hooks = &setup->hooks.items[i];
        tn_runner *runner = runner_named(runtime, hooks->desc.world, "a set of hooks");
        if (runner && tn_bind_access(runner, &hooks->previous, "a set of hooks"))
            (void)tn_keep(runtime->setup, &runner->hooks, &hooks->desc);
    }
    for (uint32_t i = 0; i < setup->handlers.count; i++) {
        setup->handlers.items[i].world_index = tn_find_world(setup, setup->handlers.items[i].world, "a handler");
    }
    for (tn_runner *runner = runtime->runners; runner < runtime->runners + runtime->runner_count && !setup->status;
         runner++) {
        if (runner->is_omitted) continue;
        if (!make_world(runner)) {
            tn_setup_exhausted(setup);
            return;
        }
        tn_issue_passes(&runner->reader);
        tn_issue_passes(&runner->writer);
        runner->callbacks.passes = runner->writer.passes;
        tn_activate(&runner->reader, 0);
        runner->slot_lists = tn_lasting(runtime, runner->world.slot_shapes.count * sizeof *runner->slot_lists);
    }
}

// ---- Systems and bridges ----

static void check_after(tn_setup *setup, const tn_system_desc *desc, const char *name) {
    tn_suggestion suggestion = {.typed = name};
    for (uint32_t i = 0; i < setup->systems.count; i++) {
        const tn_system_desc *other = &setup->systems.items[i].desc;
        tn_consider(&suggestion, other->name);
        if (strcmp(other->name, name) != 0) continue;
        if (tn_find_world(setup, other->world, other->name) == tn_find_world(setup, desc->world, desc->name)) return;
        tn_refuse_setup(setup, TN_WRONG_PLACE, "%s is to run after %s, which is in another world", desc->name, name);
        return;
    }
    tn_refuse_setup(setup, TN_UNKNOWN_NAME, "%s is to run after '%s', which is no system%s", desc->name, name,
                    tn_suggestion_text(&suggestion));
}

static tn_role role_of(const tn_system_desc *desc) {
    if (desc->exclusive) return TN_EXCLUSIVE_SYSTEM;
    if (desc->parallel) return TN_SHARE;
    return desc->spawns || desc->destroys || desc->reparents || desc->ordered || desc->main_thread ? TN_SERIAL_SYSTEM
                                                                                                   : TN_THREADED_SYSTEM;
}

static void adjust_rights(tn_runtime *runtime, const tn_declared_system *declared, uint8_t *rights) {
    for (uint32_t id = 1; declared->desc.exclusive && id < runtime->id_count; id++) {
        if (runtime->reading_rights[id] == TN_MAY_READ) rights[id] |= TN_MAY_READ | TN_MAY_WRITE;
    }
    for (uint32_t i = 0; declared->desc.parallel && i < declared->access.uses.count; i++) {
        const tn_use *use = &declared->access.uses.items[i];
        if (!(use->flags & TN_MAY_WRITE)) continue;
        rights[use->id] = (uint8_t)((rights[use->id] & TN_MAY_RECALL) | TN_OWN_ROWS_ONLY);
        if (use->id < runtime->shape_count &&
            tn_shape_record_of(runtime->knowledge, (tn_shape){use->id})->kind != TN_RESOURCE)
            continue;
        tn_refuse_setup(runtime->setup, TN_WRONG_PLACE, "%s is parallel, so it cannot write the resource %s",
                        declared->desc.name, use->name);
    }
}

static void add_system(tn_runtime *runtime, tn_declared_system *declared) {
    const tn_system_desc *desc = &declared->desc;
    tn_runner *runner = runner_named(runtime, desc->world, desc->name);
    for (int i = 0; runner && i < TN_MOST_AFTER; i++) {
        if (desc->after[i]) check_after(runtime->setup, desc, desc->after[i]);
    }
    uint8_t *rights = runner ? tn_bind_access(runner, &declared->access, desc->name) : NULL;
    if (!rights || !tn_keep(runtime->setup, &runner->systems, (tn_system){.declared = declared})) return;
    tn_system *system = &runner->systems.items[runner->systems.count - 1];
    adjust_rights(runtime, declared, rights);
    tn_plan_query_cache(runner, &declared->access, desc->name, &system->query_cache);
    tn_start_context(&system->context, runner, role_of(desc), desc->name, rights);
    tn_issue_passes(&system->context);
    system->run = desc->run;
    system->context.system = desc;
    system->context.walks =
        !desc->parallel && (desc->exclusive || desc->destroys || desc->ordered || system->query_cache.changed.count);
    system->context.step.user = desc->user;
    system->context.terms = system->query_cache.terms;
    tn_interval *interval = desc->every > 1 ? tn_lasting(runtime, sizeof *interval) : NULL;
    if (interval) interval->signals.values = tn_lasting(runtime, runtime->shape_count * sizeof(tn_bytes));
    system->context.interval = interval;
}

static void add_bridge(tn_runtime *runtime, tn_declared_bridge *declared) {
    const tn_bridge_desc *desc = &declared->desc;
    int from = tn_find_world(runtime->setup, desc->from, desc->name);
    int to = tn_find_world(runtime->setup, desc->to, desc->name);
    if (from < 0 || to < 0) return;
    tn_runner *source = &runtime->runners[from];
    tn_runner *destination = &runtime->runners[to];
    if (from == to || (source->desc->presentation && !destination->desc->presentation)) {
        tn_refuse_setup(runtime->setup, TN_WRONG_PLACE, "the bridge %s leads from '%s' to '%s', but %s", desc->name,
                        source->desc->name, destination->desc->name,
                        from == to ? "a bridge joins two worlds" : "nothing may flow back from presentation");
        return;
    }
    if (destination->is_omitted) return;
    uint8_t *reading = tn_bind_access(source, &declared->source, desc->name);
    uint8_t *writing = tn_bind_access(destination, &declared->destination, desc->name);
    if (!reading || !writing ||
        !tn_keep(runtime->setup, &runtime->bridges,
                 (tn_bridge){.declared = declared, .pairs.size = sizeof(tn_counterpart_pair)}))
        return;
    tn_bridge *bridge = &runtime->bridges.items[runtime->bridges.count - 1];
    for (uint32_t id = 0; desc->reads_all && id < runtime->id_count; id++)
        reading[id] |= runtime->reading_rights[id] & TN_MAY_READ;
    bridge->keeps_counterparts = declared->source.role.id;
    for (uint32_t i = 0; i < declared->source.uses.count; i++)
        bridge->keeps_counterparts |= (declared->source.uses.items[i].flags & TN_QUERY_WITH) != 0;
    for (uint32_t id = 1; destination->desc->presentation && !source->desc->presentation && id < runtime->shape_count;
         id++) {
        if (reading[id] & TN_MAY_CONSUME) source->has_audience = runtime->facts[id].is_shown = true;
    }
    tn_plan_query_cache(source, &declared->source, desc->name, &bridge->query_cache);
    tn_start_context(&bridge->source, source, TN_BRIDGE_SOURCE, desc->name, reading);
    tn_start_context(&bridge->destination, destination, TN_BRIDGE_DESTINATION, desc->name, writing);
    tn_issue_passes(&bridge->source);
    tn_issue_passes(&bridge->destination);
    bridge->source.step.user = bridge->destination.step.user = desc->user;
    bridge->source.walks = false;
    bridge->source.terms = bridge->query_cache.terms;
}

static void schedule(tn_runtime *runtime) {
    tn_setup *setup = runtime->setup;
    for (uint32_t i = 0; i < setup->systems.count; i++) add_system(runtime, &setup->systems.items[i]);
    for (uint32_t i = 0; i < setup->bridges.count; i++) add_bridge(runtime, &setup->bridges.items[i]);
    for (tn_runner *runner = runtime->runners; runner < runtime->runners + runtime->runner_count && !setup->status;
         runner++) {
        tn_derive_schedule(runner);
        // Only now do the systems stay where they are.
        for (uint32_t i = 0; i < runner->systems.count; i++) {
            runner->systems.items[i].context.query_cache = &runner->systems.items[i].query_cache;
            if (runner->systems.items[i].context.interval) (void)tn_keep(setup, &runner->slow_systems, i);
        }
    }
    for (uint32_t i = 0; i < runtime->bridges.count; i++) {
        tn_bridge *bridge = &runtime->bridges.items[i];
        bridge->source.query_cache = &bridge->query_cache;
        bridge->source.bridge = bridge->destination.bridge = bridge;
    }
}

static void start_threads(tn_runtime *runtime) {
    const tn_setup_desc *desc = &runtime->setup->desc;
    int threads = desc->threads == TN_ALL_CORES ? tn_core_count() : desc->threads;
    runtime->threads = desc->pool;
    if (desc->pool.run || threads < 2) return;
    runtime->workers = tn_workers_new(runtime->allocator, (threads < MOST_THREADS ? threads : MOST_THREADS) - 1);
    runtime->threads = (tn_task_pool){tn_workers_run, runtime->workers};
    if (!runtime->workers) tn_setup_exhausted(runtime->setup);
}

// ---- The whole ----

tn_runtime *tn_build_runtime(tn_setup *setup, tn_status *failure) {
    if (!setup) return NULL;
    for (uint32_t i = 0; i < setup->extensions.count && !setup->status; i++) {
        if (setup->extensions.items[i].finish)
            setup->extensions.items[i].finish(setup, setup->extensions.items[i].user);
    }
    tn_runtime *runtime = setup->status ? NULL : tn_allocate(&setup->desc.allocator, sizeof *runtime);
    if (!runtime) {
        if (!setup->status) tn_setup_exhausted(setup);
        *failure = setup->status;
        tn_setup_free(setup);
        return NULL;
    }
    const tn_catalog *catalog = &setup->desc.knowledge->catalog;
    *runtime = (tn_runtime){
        .setup = setup,
        .knowledge = setup->desc.knowledge,
        .allocator = &setup->desc.allocator,
        .log = &setup->desc.log,
        .arena.allocator = &setup->desc.allocator,
        .tick_rate = setup->desc.tick_rate ? setup->desc.tick_rate : (int)catalog->game.tick_rate,
        .shape_count = catalog->shapes.count,
        .id_count = catalog->shapes.count + setup->caches.count,
        .game_state.seed = setup->desc.seed,
        .pace = {.time_scale = 1, .most_ticks = USUAL_MOST_TICKS},
        .epoch = tn_hash_mix((uintptr_t)runtime, tn_nanoseconds()),
    };
    tn_pool_init(&runtime->pool, runtime->knowledge, runtime->allocator);
    (void)tn_make_controls(runtime, &runtime->devices);
    (void)tn_make_controls(runtime, &runtime->held);
    void (*const stages[])(tn_runtime *) = {learn_shapes, open_runners, furnish_runners, schedule, start_threads};
    for (size_t i = 0; i < TN_COUNT_OF(stages) && !setup->status; i++) stages[i](runtime);
    setup->is_closed = true;
    for (uint32_t i = 0; i < setup->extensions.count && !setup->status; i++) {
        if (setup->extensions.items[i].built)
            setup->extensions.items[i].built(runtime, setup->extensions.items[i].user);
    }
    if (setup->status) {
        *failure = setup->status;
        tn_runtime_free(runtime);
        return NULL;
    }
    tn_set_busy(runtime, false);
    return runtime;
}

tn_runtime *tn_runtime_new(tn_setup *setup) {
    tn_scene scene = setup ? setup->desc.knowledge->catalog.game.first_scene : (tn_scene){0};
    const char *name = setup ? setup->desc.scene : NULL;
    if (name) scene = tn_find_scene(setup->desc.knowledge, name);
    if (name && !scene.id) {
        tn_refuse_setup(setup, TN_UNKNOWN_NAME, "there is no scene '%s'%s", name,
                        tn_suggest_name(setup->desc.knowledge, TN_SCENE_NAMES, &(tn_suggestion){.typed = name}));
    }
    tn_runtime *runtime = tn_build_runtime(setup, &(tn_status){TN_OK});
    if (!runtime) return NULL;
    for (uint32_t i = 0; i < runtime->runner_count; i++) tn_refill_caches(&runtime->runners[i], TN_STARTED);
    runtime->next_scene = scene;
    tn_apply_scene_change(runtime);
    tn_refresh_bridges(runtime, true);
    if (runtime->frame.status != TN_OUT_OF_MEMORY) return runtime;
    tn_runtime_free(runtime);
    return NULL;
}
