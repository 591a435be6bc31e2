// Freeing a runtime.
#include "frame/state/runtime.h"

static void free_message_queue(const tn_runtime *runtime, tn_message_queue *queue) {
    tn_allocator aligned = tn_line_allocator(runtime->allocator);
    for (uint32_t id = 0; queue->values && id < runtime->shape_count; id++) tn_array_free(&aligned, &queue->values[id]);
    tn_array_free(runtime->allocator, &queue->spans);
}

static void free_system(const tn_runtime *runtime, tn_system *system) {
    const tn_allocator *allocator = runtime->allocator;
    if (system->context.interval) free_message_queue(runtime, &system->context.interval->signals);
    tn_free_context(&system->context);
    for (uint32_t i = 0; i < system->shares.count; i++) tn_free_context(&system->shares.items[i]);
    tn_array_free(allocator, &system->shares);
    tn_free_query_cache(allocator, &system->query_cache);
}

static void free_runner(tn_runner *runner) {
    const tn_allocator *from = runner->runtime->allocator;
    for (uint32_t i = runner->caches.count; i-- > 0;) {
        const tn_cache *cache = &runner->caches.items[i];
        if (cache->declared->desc.release) cache->declared->desc.release(cache->value, cache->declared->desc.user);
    }
    tn_message_queue *queues[] = {&runner->signals, &runner->later, &runner->posted, &runner->draining,
                                  &runner->shown.owed};
    for (size_t i = 0; i < TN_COUNT_OF(queues); i++) free_message_queue(runner->runtime, queues[i]);
    for (uint32_t i = 0; i < runner->systems.count; i++) free_system(runner->runtime, &runner->systems.items[i]);
    for (uint32_t id = 0; runner->previous && id < runner->runtime->shape_count; id++)
        tn_previous_values_free(from, &runner->previous[id]);
    tn_previous_tables_free(from, &runner->previous_tables);
    for (uint32_t i = 0; i < runner->walks.count; i++) tn_entity_list_free(from, &runner->walks.items[i].visits);
    for (uint32_t i = 0; runner->slot_lists && i < runner->world.slot_shapes.count; i++)
        tn_entity_list_free(from, &runner->slot_lists[i].list);
    for (size_t i = 0; i < TN_COUNT_OF(runner->lists); i++) tn_entity_list_free(from, &runner->lists[i]);
    tn_entity_list_free(from, &runner->selected);
    tn_free_context(&runner->writer);
    tn_free_context(&runner->callbacks);
    tn_array_free(from, &runner->systems);
    tn_array_free(from, &runner->running_order);
    tn_array_free(from, &runner->slow_systems);
    tn_array_free(from, &runner->waves);
    tn_array_free(from, &runner->caches);
    tn_array_free(from, &runner->hooks);
    tn_array_free(from, &runner->recalled);
    tn_array_free(from, &runner->listeners);
    tn_array_free(from, &runner->walks);
    tn_array_free(from, &runner->shown.signals);
    tn_array_free(from, &runner->shown.scratch);
    if (runner->world.knowledge) tn_world_free(&runner->world);
}

void tn_runtime_free(tn_runtime *runtime) {
    if (!runtime || tn_check_idle(runtime, "tn_runtime_free")) return;
    const tn_allocator *from = runtime->allocator;
    tn_setup *setup = runtime->setup;
    if (runtime->recorder.release) runtime->recorder.release(runtime->recorder.user);
    tn_workers_free(runtime->workers);
    for (uint32_t i = 0; i < runtime->bridges.count; i++) {
        tn_bridge *bridge = &runtime->bridges.items[i];
        tn_free_context(&bridge->source);
        tn_free_context(&bridge->destination);
        tn_free_query_cache(from, &bridge->query_cache);
        tn_set_free(from, &bridge->pairs);
    }
    for (uint32_t i = 0; i < runtime->runner_count; i++) free_runner(&runtime->runners[i]);
    tn_array_free(from, &runtime->save_list);
    tn_array_free(from, &runtime->bridges);
    tn_array_free(from, &runtime->jobs);
    tn_array_free(from, &runtime->failures);
    tn_array_free(from, &runtime->pending_choices);
    tn_array_free(from, &runtime->choices);
    tn_map_free(from, &runtime->reported);
    tn_pool_free(&runtime->pool);
    tn_arena_free(&runtime->arena);
    tn_release(from, runtime, sizeof *runtime);
    tn_setup_free(setup);
}
