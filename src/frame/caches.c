// Telling caches of the components that they follow.
#include "frame.h"

#include "world/storage.h"

static bool follows(const tn_cache *cache, tn_shape shape) {
    const tn_access *access = &cache->declared->follows;
    for (uint32_t i = 0; i < access->uses.count; i++) {
        if (access->uses.items[i].id == shape.id) return true;
    }
    return false;
}

static void tell(const tn_realm *realm, tn_notice notice) {
    const tn_world *world = &realm->world;
    if (!notice.value && tn_lives(world, notice.entity))
        notice.value = tn_value_at(world, tn_slot_of(notice.entity), notice.shape);
    for (uint32_t i = 0; notice.value && i < realm->caches.count; i++) {
        const tn_cache *cache = &realm->caches.items[i];
        const tn_cache_desc *desc = &cache->declared->desc;
        if (!follows(cache, notice.shape)) continue;
        if (notice.gained && desc->gained)
            desc->gained(cache->value, notice.entity, notice.shape, notice.value, desc->user);
        if (!notice.gained && desc->lost)
            desc->lost(cache->value, notice.entity, notice.shape, notice.value, desc->user);
    }
}

void tn_tell_caches(tn_realm *realm) {
    tn_world *world = &realm->world;
    if (!world->notices.count) return;
    bool was_busy = tn_set_busy(realm->runtime, true);
    for (uint32_t i = 0; i < world->notices.count; i++) tell(realm, world->notices.items[i]);
    tn_forget_notices(world);
    tn_set_busy(realm->runtime, was_busy);
}

void tn_refill_caches(tn_realm *realm) {
    tn_world *world = &realm->world;
    if (!realm->caches.count) return;
    bool was_busy = tn_set_busy(realm->runtime, true);
    tn_forget_notices(world);
    world->out_of_memory = false; // a notice that was lost no longer matters
    for (uint32_t i = 0; i < realm->caches.count; i++) {
        const tn_cache *cache = &realm->caches.items[i];
        if (cache->declared->desc.reset) cache->declared->desc.reset(cache->value, cache->declared->desc.user);
    }
    tn_roll *roll = &realm->selected;
    for (uint32_t i = 0; i < world->followed_shapes.count; i++) {
        tn_selection selection = {.with_count = 1, .with = {{world->followed_shapes.items[i]}}};
        roll->entities.count = 0;
        if (!tn_enrol(world, &selection, roll) || !tn_sort_by_spawn_order(world, roll))
            tn_out_of_memory(&realm->callbacks);
        for (uint32_t at = 0; at < roll->entities.count; at++)
            tell(realm, (tn_notice){roll->entities.items[at], selection.with[0], true, NULL});
    }
    tn_set_busy(realm->runtime, was_busy);
}
