// A runtime between ticks: finding its worlds, and freeing it.
#include "frame.h"

#include <string.h>

static void free_system(const tn_allocator *allocator, tn_system *system) {
    tn_free_context(&system->context);
    for (uint32_t i = 0; i < system->shares.count; i++) tn_free_context(&system->shares.items[i]);
    tn_array_free(allocator, &system->shares);
    tn_free_survey(allocator, &system->survey);
}

static void free_realm(tn_realm *realm) {
    const tn_allocator *from = realm->runtime->allocator;
    for (uint32_t i = realm->caches.count; i-- > 0;) {
        const tn_cache *cache = &realm->caches.items[i];
        if (cache->declared->desc.release) cache->declared->desc.release(cache->value, cache->declared->desc.user);
    }
    tn_mailbag *bags[] = {&realm->signals, &realm->later, &realm->posted, &realm->draining};
    for (size_t i = 0; i < TN_COUNT_OF(bags); i++) {
        for (uint32_t id = 0; bags[i]->values && id < realm->runtime->shape_count; id++)
            tn_array_free(from, &bags[i]->values[id]);
        tn_array_free(from, &bags[i]->bundles);
    }
    for (uint32_t i = 0; i < realm->systems.count; i++) free_system(from, &realm->systems.items[i]);
    for (uint32_t i = 0; i < realm->recalled.count; i++)
        tn_previous_values_free(from, &realm->recalled.items[i].values);
    for (uint32_t i = 0; i < realm->walks.count; i++) tn_roll_free(from, &realm->walks.items[i].roll);
    for (uint32_t i = 0; realm->slot_rolls && i < realm->world.slot_shapes.count; i++)
        tn_roll_free(from, &realm->slot_rolls[i].roll);
    for (size_t i = 0; i < TN_COUNT_OF(realm->rolls); i++) tn_roll_free(from, &realm->rolls[i]);
    tn_roll_free(from, &realm->selected);
    tn_free_context(&realm->writer);
    tn_free_context(&realm->callbacks);
    tn_array_free(from, &realm->systems);
    tn_array_free(from, &realm->running_order);
    tn_array_free(from, &realm->waves);
    tn_array_free(from, &realm->caches);
    tn_array_free(from, &realm->hooks);
    tn_array_free(from, &realm->recalled);
    tn_array_free(from, &realm->listeners);
    tn_array_free(from, &realm->walks);
    if (realm->world.knowledge) tn_world_free(&realm->world);
}

void tn_runtime_free(tn_runtime *runtime) {
    if (!runtime || tn_check_idle(runtime, "tn_runtime_free")) return;
    const tn_allocator *from = runtime->allocator;
    tn_setup *setup = runtime->setup;
    if (runtime->witness.release) runtime->witness.release(runtime->witness.user);
    tn_workers_free(runtime->workers);
    for (uint32_t i = 0; i < runtime->bridges.count; i++) {
        tn_bridge *bridge = &runtime->bridges.items[i];
        tn_free_context(&bridge->source);
        tn_free_context(&bridge->destination);
        tn_free_survey(from, &bridge->survey);
        tn_set_free(from, &bridge->pairs);
    }
    for (uint32_t i = 0; i < runtime->realm_count; i++) free_realm(&runtime->realms[i]);
    tn_array_free(from, &runtime->bridges);
    tn_array_free(from, &runtime->jobs);
    tn_array_free(from, &runtime->failures);
    tn_map_free(from, &runtime->reported);
    tn_pool_free(&runtime->pool);
    tn_arena_free(&runtime->arena);
    tn_release(from, runtime, sizeof *runtime);
    tn_setup_free(setup);
}

void tn_forget_surveys(tn_runtime *runtime) {
    for (tn_realm *realm = runtime->realms; realm < runtime->realms + runtime->realm_count; realm++) {
        for (uint32_t i = 0; i < realm->systems.count; i++) {
            tn_forget_survey(&realm->systems.items[i].survey);
            realm->systems.items[i].version = 0;
        }
        for (uint32_t i = 0; i < realm->world.slot_shapes.count; i++) realm->slot_rolls[i].version = 0;
    }
    for (uint32_t i = 0; i < runtime->bridges.count; i++) {
        tn_forget_survey(&runtime->bridges.items[i].survey);
        runtime->bridges.items[i].versions[0] = 0;
    }
}

tn_status tn_check_idle(const tn_runtime *runtime, const char *function) {
    if (!runtime) return TN_BAD_ARGUMENT;
    return runtime->is_busy ? tn_fail(runtime->log, TN_WRONG_PLACE,
                                      "%s was called from a system or a callback; call it between ticks", function)
                            : TN_OK;
}

static tn_realm *find_realm(const tn_runtime *runtime, const char *world) {
    for (uint32_t i = 0; runtime && i < runtime->realm_count; i++) {
        if (!world || strcmp(runtime->realms[i].desc->name, world) == 0)
            return runtime->realms[i].is_omitted ? NULL : &runtime->realms[i];
    }
    return NULL;
}

const tn_step *tn_reader(const tn_runtime *runtime, const char *world) {
    const tn_realm *realm = find_realm(runtime, world);
    return realm ? &realm->reader.step : NULL;
}

tn_step *tn_writer(tn_runtime *runtime, const char *world) {
    tn_realm *realm = find_realm(runtime, world);
    return realm ? &realm->writer.step : NULL;
}
