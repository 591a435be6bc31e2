// Telling caches of the components that they follow.
#include "runtime.h"

#include "world/storage.h"

static bool follows(const tn_cache *cache, tn_shape shape) {
    const tn_access *access = &cache->declared->follows;
    for (uint32_t i = 0; i < access->uses.count; i++) {
        if (access->uses.items[i].id == shape.id) return true;
    }
    return false;
}

static void tell(const tn_runner *runner, tn_notice notice) {
    const tn_world *world = &runner->world;
    if (!notice.value && tn_lives(world, notice.entity))
        notice.value = tn_value_at(world, tn_slot_of(notice.entity), notice.shape);
    for (uint32_t i = 0; notice.value && i < runner->caches.count; i++) {
        const tn_cache *cache = &runner->caches.items[i];
        const tn_cache_desc *desc = &cache->declared->desc;
        if (!follows(cache, notice.shape)) continue;
        if (notice.gained && desc->gained)
            desc->gained(cache->value, notice.entity, notice.shape, notice.value, desc->user);
        if (!notice.gained && desc->lost)
            desc->lost(cache->value, notice.entity, notice.shape, notice.value, desc->user);
    }
}

void tn_tell_caches(tn_runner *runner) {
    tn_world *world = &runner->world;
    if (!world->notices.count) return;
    bool was_busy = tn_set_busy(runner->runtime, true);
    for (uint32_t i = 0; i < world->notices.count; i++) tell(runner, world->notices.items[i]);
    tn_forget_notices(world);
    tn_set_busy(runner->runtime, was_busy);
}

void tn_refill_caches(tn_runner *runner) {
    tn_world *world = &runner->world;
    if (!runner->caches.count) return;
    bool was_busy = tn_set_busy(runner->runtime, true);
    tn_forget_notices(world);
    world->out_of_memory = false; // a notice that was lost no longer matters
    for (uint32_t i = 0; i < runner->caches.count; i++) {
        const tn_cache *cache = &runner->caches.items[i];
        if (cache->declared->desc.reset) cache->declared->desc.reset(cache->value, cache->declared->desc.user);
    }
    tn_entity_list *list = &runner->selected;
    for (uint32_t i = 0; i < world->followed_shapes.count; i++) {
        tn_selection selection = {.with_count = 1, .with = {{world->followed_shapes.items[i]}}};
        list->entities.count = 0;
        if (!tn_list_matches(world, &selection, list) || !tn_sort_by_spawn_order(world, list))
            tn_out_of_memory(&runner->callbacks);
        for (uint32_t at = 0; at < list->entities.count; at++)
            tell(runner, (tn_notice){list->entities.items[at], selection.with[0], true, NULL});
    }
    tn_set_busy(runner->runtime, was_busy);
}
