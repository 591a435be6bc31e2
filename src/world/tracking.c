// Trackers, and the sets of slots that they keep.
#include "tracking.h"

#include "links.h"

// ---- Touches ----

// There is always room in `slots` for every slot that has a mark.
void tn_grow_touches(const tn_allocator *allocator, tn_touches *touches, uint32_t slot) {
    size_t room = tn_places_for(slot + 1);
    if (tn_array_reserve(allocator, &touches->slots, room) && tn_array_extend(allocator, &touches->marks, room)) {
        touches->marks.items[slot] = true;
        touches->slots.items[touches->slots.count++] = slot;
    } else {
        touches->is_all = true;
    }
}

void tn_clear_touches(tn_touches *touches) {
    if (touches->slots.count > touches->marks.count / 16) {
        memset(touches->marks.items, 0, touches->marks.count);
    } else {
        for (uint32_t i = 0; i < touches->slots.count; i++) touches->marks.items[touches->slots.items[i]] = false;
    }
    touches->slots.count = 0;
    touches->is_all = false;
}

void tn_touches_free(const tn_allocator *allocator, tn_touches *touches) {
    tn_array_free(allocator, &touches->slots);
    tn_array_free(allocator, &touches->marks);
}

// ---- Trackers ----

bool tn_start_tracking(tn_world *world) {
    for (tn_shape shape = {1}; shape.id < world->shape_count; shape.id++) {
        const tn_shape_record *record = tn_shape_record_of(world->knowledge, shape);
        // What lies under a state's grant is looked at when it is given back.
        if (record->kind > TN_RESOURCE || record->flags & TN_SHAPE_HELD) continue;
        tn_range links = {world->links.count, 0};
        if (tn_shape_holds(world->knowledge, shape, TN_IS_LINK) && !tn_add_link_fields(world, shape)) return false;
        links.count = world->links.count - links.first;
        bool is_watched = record->flags & TN_SHAPE_WATCHED;
        if (record->kind == TN_RESOURCE || (!links.count && !is_watched)) continue;
        tn_tracker tracker = {.shape = shape, .links = links, .is_watched = is_watched, .news.size = sizeof(tn_seen)};
        if (!tn_array_push(world->allocator, &world->trackers, tracker)) return false;
    }
    for (uint32_t i = 0; i < world->trackers.count; i++)
        world->homes[world->trackers.items[i].shape.id].tracker = &world->trackers.items[i];
    return true;
}

void tn_stop_tracking(tn_world *world) {
    for (uint32_t i = 0; i < world->trackers.count; i++) {
        tn_tracker *tracker = &world->trackers.items[i];
        tn_touches_free(world->allocator, &tracker->unindexed);
        tn_touches_free(world->allocator, &tracker->lent);
        tn_touches_free(world->allocator, &tracker->uncompared);
        tn_array_free(world->allocator, &tracker->seen);
        tn_set_free(world->allocator, &tracker->news);
    }
    tn_array_free(world->allocator, &world->trackers);
    tn_free_link_fields(world);
}

void tn_lend(const tn_world *world, tn_tracker *tracker, const uint32_t *slots, uint32_t count) {
    if (count > 1 && tn_is_most_of(world, count)) {
        if (tracker->links.count) tracker->unindexed.is_all = true;
        if (tracker->is_watched) tracker->uncompared.is_all = true;
        return;
    }
    for (uint32_t i = 0; i < count; i++) tn_touch(world, tracker, slots[i]);
    if (count == 1) tracker->recent_loans[tracker->loan_count++ % TN_RECENT_LOANS] = slots[0];
}

void tn_track_birth(tn_world *world, uint32_t slot) {
    for (uint32_t i = 0; i < world->trackers.count; i++) {
        if (tn_value_at(world, slot, world->trackers.items[i].shape)) tn_touch(world, &world->trackers.items[i], slot);
    }
}

void tn_track_death(tn_world *world, uint32_t slot) {
    tn_track_birth(world, slot);
    tn_touch_sources(world, slot);
}
