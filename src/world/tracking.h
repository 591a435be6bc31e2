// Noting which components may have been written, for the shapes that hold links or are watched. Components are written
// through plain pointers, so what is noted is who was handed one. The others have no tracker, and cost nothing.
#ifndef TN_WORLD_TRACKING_H
#define TN_WORLD_TRACKING_H

#include "world.h"

void tn_grow_touches(const tn_allocator *allocator, tn_touches *touches, uint32_t slot);
void tn_clear_touches(tn_touches *touches);
void tn_touches_free(const tn_allocator *allocator, tn_touches *touches);

static inline bool tn_is_touched(const tn_touches *touches, uint32_t slot) {
    return touches->is_all || (slot < touches->marks.count && touches->marks.items[slot]);
}

static inline void tn_add_touch(const tn_allocator *allocator, tn_touches *touches, uint32_t slot) {
    if (!TN_LIKELY_(slot < touches->marks.count)) {
        tn_grow_touches(allocator, touches, slot);
    } else if (!touches->marks.items[slot]) {
        touches->marks.items[slot] = true;
        touches->slots.items[touches->slots.count++] = slot;
    }
}

static inline uint32_t tn_touch_count(const tn_world *world, const tn_touches *touches) {
    return touches->is_all ? world->directory.record_count : touches->slots.count;
}

// For this many slots, it is quicker to go through them all in order.
static inline bool tn_is_most_of(const tn_world *world, uint32_t count) {
    return count > world->directory.record_count / 2;
}

static inline uint32_t tn_touch_at(const tn_touches *touches, uint32_t index) {
    return touches->is_all ? index : touches->slots.items[index];
}

// A watched component, as it was when it was last compared. It is zero for an entity that lacked it.
typedef struct tn_seen {
    uint64_t birth; // the entity's serial, above its tag
    uint64_t hash;  // of the value
} tn_seen;

// tn_linked states this number.
enum { TN_RECENT_LOANS = 8 };

// In a wave, only the one system that writes the shape may use its tracker.
typedef struct tn_tracker {
    tn_shape shape;

    tn_range links;       // among the world's
    tn_touches unindexed; // their links may differ from the index
    tn_touches lent;      // they are indexed, but a pointer to them may still be held
    uint32_t recent_loans[TN_RECENT_LOANS];
    uint64_t loan_count;

    bool is_watched;
    tn_touches uncompared;
    TN_ARRAY(tn_seen) seen; // by slot; it is state
    tn_set news;            // a tn_seen for each slot that differed when this step began
} tn_tracker;

// Gives a tracker to each shape that needs one. False when memory runs out.
bool tn_start_tracking(tn_world *world);
void tn_stop_tracking(tn_world *world);

// The entity's component comes, goes or is replaced.
static inline void tn_touch(const tn_world *world, tn_tracker *tracker, uint32_t slot) {
    if (tracker->links.count) tn_add_touch(world->allocator, &tracker->unindexed, slot);
    if (tracker->is_watched) tn_add_touch(world->allocator, &tracker->uncompared, slot);
}

// Someone is given a pointer to write these entities' components through.
void tn_lend(const tn_world *world, tn_tracker *tracker, const uint32_t *slots, uint32_t count);

// The entity has just been made, or is about to die.
void tn_track_birth(tn_world *world, uint32_t slot);
void tn_track_death(tn_world *world, uint32_t slot);

// NULL too for a slot that a load has taken away.
static inline void *tn_tracked_value(const tn_world *world, tn_shape shape, uint32_t slot) {
    return slot < world->directory.record_count ? tn_value_at(world, slot, shape) : NULL;
}

#endif
