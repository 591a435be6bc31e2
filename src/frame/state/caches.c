// Telling caches of the components that they follow.
#include "runtime.h"

#include "world/links.h"
#include "world/storage.h"

static bool follows(const tn_cache *cache, tn_shape shape) {
    const tn_access *access = &cache->declared->follows;
    for (uint32_t i = 0; i < access->uses.count; i++) {
        if (access->uses.items[i].id == shape.id) return true;
    }
    return false;
}

static bool hears(const tn_cache_desc *desc) {
    return desc->reset_for || desc->hear;
}

static void tell_cache(const tn_runner *runner, const tn_cache *cache, tn_notice notice) {
    const tn_cache_desc *desc = &cache->declared->desc;
    if (!follows(cache, notice.shape)) return;
    if (!notice.value && tn_lives(&runner->world, notice.entity))
        notice.value = tn_value_at(&runner->world, tn_slot_of(notice.entity), notice.shape);
    if (!notice.value) return;
    tn_cache_news_kind if_gained = notice.old ? TN_REPLACED : TN_GAINED;
    tn_cache_news news = {notice.gained ? if_gained : TN_LOST, notice.entity, notice.shape, notice.value, notice.old};
    if (desc->hear) desc->hear(cache->value, &runner->reader.step, &news, desc->user);
    if (news.kind == TN_GAINED && desc->gained)
        desc->gained(cache->value, news.entity, news.shape, news.value, desc->user);
    if (news.kind == TN_LOST && desc->lost) desc->lost(cache->value, news.entity, news.shape, news.value, desc->user);
}

void tn_tell_caches(tn_runner *runner) {
    tn_world *world = &runner->world;
    if (!world->notices.count) return;
    bool was_busy = tn_set_busy(runner->runtime, true);
    for (uint32_t i = 0; i < world->notices.count; i++) {
        for (uint32_t at = 0; at < runner->caches.count; at++)
            tell_cache(runner, &runner->caches.items[at], world->notices.items[i]);
    }
    tn_forget_notices(world);
    tn_set_busy(runner->runtime, was_busy);
}

// ---- Starting over ----

static bool starts_over(const tn_cache *cache, tn_reset_cause cause, bool that_hears) {
    const tn_cache_desc *desc = &cache->declared->desc;
    return hears(desc) == that_hears && !(cause == TN_RESTORED && desc->restore);
}

// The shape with the least id above that one which the cache follows, or none. A spawn tells of them in this order too.
static tn_shape next_followed(const tn_cache *cache, tn_shape after) {
    const tn_access *access = &cache->declared->follows;
    tn_shape next = {0};
    for (uint32_t i = 0; i < access->uses.count; i++) {
        uint32_t id = access->uses.items[i].id;
        if (id > after.id && (!next.id || id < next.id)) next.id = id;
    }
    return next;
}

static bool list_holders(const tn_world *world, tn_shape shape, tn_entity_list *list) {
    return tn_list_matches(world, &(tn_selection){.with_count = 1, .with = {shape}}, list);
}

static bool tell_entity_by_entity(tn_runner *runner, const tn_cache *cache) {
    tn_entity_list *list = &runner->selected;
    list->entities.count = 0;
    for (tn_shape shape = {0}; (shape = next_followed(cache, shape)).id;) {
        if (!list_holders(&runner->world, shape, list)) return false;
    }
    if (!tn_sort_by_spawn_order(&runner->world, list)) return false;
    for (uint32_t i = 0; i < list->entities.count; i++) {
        tn_entity entity = list->entities.items[i];
        if (i && tn_same(entity, list->entities.items[i - 1])) continue;
        for (tn_shape shape = {0}; (shape = next_followed(cache, shape)).id;)
            tell_cache(runner, cache, (tn_notice){.entity = entity, .shape = shape, .gained = true});
    }
    return true;
}

bool tn_rebuild_caches(tn_runner *runner, tn_reset_cause cause) {
    bool is_whole = true;
    bool are_links_indexed = false;
    for (uint32_t i = 0; i < runner->caches.count; i++) {
        const tn_cache *cache = &runner->caches.items[i];
        const tn_cache_desc *desc = &cache->declared->desc;
        if (!starts_over(cache, cause, true)) continue;
        if (!are_links_indexed) (void)tn_index_links_anew(&runner->world); // at worst searches are slow
        are_links_indexed = true;
        bool was_busy = tn_set_busy(runner->runtime, true);
        if (desc->reset_for) desc->reset_for(cache->value, cause, desc->user);
        is_whole &= tell_entity_by_entity(runner, cache);
        tn_set_busy(runner->runtime, was_busy);
    }
    return is_whole;
}

static void tell_of_each_holder(tn_runner *runner, tn_shape shape, tn_reset_cause cause) {
    tn_entity_list *list = &runner->selected;
    bool is_wanted = false;
    for (uint32_t i = 0; i < runner->caches.count; i++)
        is_wanted |= starts_over(&runner->caches.items[i], cause, false) && follows(&runner->caches.items[i], shape);
    list->entities.count = 0;
    if (is_wanted && (!list_holders(&runner->world, shape, list) || !tn_sort_by_spawn_order(&runner->world, list)))
        tn_out_of_memory(&runner->callbacks);
    for (uint32_t at = 0; at < list->entities.count; at++) {
        tn_notice notice = {.entity = list->entities.items[at], .shape = shape, .gained = true};
        for (const tn_cache *cache = runner->caches.items; cache < runner->caches.items + runner->caches.count;
             cache++) {
            if (starts_over(cache, cause, false)) tell_cache(runner, cache, notice);
        }
    }
}

void tn_refill_caches(tn_runner *runner, tn_reset_cause cause) {
    tn_world *world = &runner->world;
    if (!runner->caches.count) return;
    bool was_busy = tn_set_busy(runner->runtime, true);
    tn_forget_notices(world);
    world->out_of_memory = false; // a notice that was lost no longer matters
    if (cause != TN_RESTORED && !tn_rebuild_caches(runner, cause)) tn_out_of_memory(&runner->callbacks);
    for (uint32_t i = 0; i < runner->caches.count; i++) {
        const tn_cache *cache = &runner->caches.items[i];
        const tn_cache_desc *desc = &cache->declared->desc;
        if (starts_over(cache, cause, false) && desc->reset) desc->reset(cache->value, desc->user);
    }
    for (uint32_t i = 0; i < world->followed_shapes.count; i++)
        tell_of_each_holder(runner, (tn_shape){world->followed_shapes.items[i]}, cause);
    tn_set_busy(runner->runtime, was_busy);
}
