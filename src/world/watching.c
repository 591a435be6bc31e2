// Comparing watched components with what was last seen of them.
#include "watching.h"

static tn_seen look_at(const tn_world *world, tn_shape shape, uint32_t slot) {
    const void *value = tn_tracked_value(world, shape, slot);
    if (!value) return (tn_seen){0};
    tn_dictionary dictionary = world->pool->dictionary;
    dictionary.has_one_zero = true; // or `speed * 0` would be news whenever its sign turned
    return (tn_seen){tn_serial_at(world, slot) << TN_SLOT_BITS_ | tn_tag_at(world, slot),
                     tn_hash_shape(&dictionary, shape, value)};
}

bool tn_find_news(const tn_world *world, tn_tracker *tracker) {
    for (uint32_t i = 0; i < tn_touch_count(world, &tracker->uncompared); i++) {
        uint32_t slot = tn_touch_at(&tracker->uncompared, i);
        tn_seen old = slot < tracker->seen.count ? tracker->seen.items[slot] : (tn_seen){0};
        tn_seen now = look_at(world, tracker->shape, slot);
        if (old.birth == now.birth && old.hash == now.hash) continue;
        tn_seen *room = tn_array_extend(world->allocator, &tracker->seen, (size_t)slot + 1)
                            ? tn_set_add(world->allocator, &tracker->news, slot)
                            : NULL;
        if (!room) return false;
        *room = now;
    }
    tn_clear_touches(&tracker->uncompared);
    return true;
}

void tn_put_off_news(const tn_world *world, tn_tracker *tracker) {
    for (uint32_t i = 0; i < tracker->news.slots.count; i++)
        tn_add_touch(world->allocator, &tracker->uncompared, tracker->news.slots.items[i]);
    tn_set_clear(&tracker->news);
}

// A slot has news of two entities when one has died and another has taken its place.
static bool list_birth_keys(const tn_world *world, const tn_tracker *tracker, tn_entity_list *list) {
    list->entities.count = 0;
    if (!tn_array_reserve(world->allocator, &list->entities, 2 * (size_t)tracker->news.slots.count)) return false;
    for (uint32_t i = 0; i < tracker->news.slots.count; i++) {
        uint32_t slot = tracker->news.slots.items[i];
        tn_seen old = tracker->seen.items[slot];
        tn_seen now = *(const tn_seen *)tn_set_value(&tracker->news, i);
        if (old.birth && old.birth != now.birth)
            list->entities.items[list->entities.count++].bits = tn_serial_seen(old) << TN_SLOT_BITS_ | slot;
        if (now.birth) list->entities.items[list->entities.count++].bits = tn_serial_seen(now) << TN_SLOT_BITS_ | slot;
    }
    return tn_sort_birth_keys(world->allocator, list);
}

bool tn_tell_news(const tn_world *world, tn_tracker *tracker, tn_entity_list *room, tn_news_reader *tell, void *user) {
    if (!list_birth_keys(world, tracker, room)) {
        tn_put_off_news(world, tracker);
        return false;
    }
    for (uint32_t i = 0; i < room->entities.count; i++) {
        uint32_t slot = tn_slot_of(room->entities.items[i]);
        tn_seen old = tracker->seen.items[slot];
        tn_seen now = *(const tn_seen *)tn_set_find(&tracker->news, slot);
        bool has_it = now.birth && tn_serial_seen(now) == room->entities.items[i].bits >> TN_SLOT_BITS_;
        tn_news_kind gain = old.birth == now.birth ? TN_WAS_CHANGED : TN_WAS_GRANTED;
        tell(user, has_it ? gain : TN_WAS_REVOKED,
             (tn_entity){(uint64_t)tn_tag_seen(has_it ? now : old) << TN_SLOT_BITS_ | slot});
    }
    for (uint32_t i = 0; i < tracker->news.slots.count; i++)
        tracker->seen.items[tracker->news.slots.items[i]] = *(const tn_seen *)tn_set_value(&tracker->news, i);
    tn_set_clear(&tracker->news);
    return true;
}

bool tn_see_all(const tn_world *world, tn_tracker *tracker) {
    tracker->seen.count = 0;
    tn_clear_touches(&tracker->uncompared);
    tracker->uncompared.is_all = true;
    if (!tn_array_extend(world->allocator, &tracker->seen, world->directory.record_count)) return false;
    for (uint32_t slot = 0; slot < tracker->seen.count; slot++)
        tracker->seen.items[slot] = look_at(world, tracker->shape, slot);
    return true;
}
