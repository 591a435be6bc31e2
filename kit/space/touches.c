// Touches: which bodies overlap.
#include "contacts.h"

#include <tenet/message.h>

enum { MOST_TOUCHES = 64 };

// So that a body that an obstacle has stopped touches it.
static const float slack = 0.05F;

// Publishes the nearest of a probe's touches that come after `*last`, which then is the last of them. Returns how many.
static int touch_nearest(tn_step *step, tn_search *search, int probe, const tn_body *self, tn_find *last) {
    tn_find finds[MOST_TOUCHES];
    int count = 0;
    for (const tn_body *other; (other = tn_next_body(search, probe));) {
        if (!(other->traits & (TN_HAS_COLLIDER | TN_CLAIMS_SPACE)) || tn_same(other->entity, self->entity)) continue;
        tn_find found = {other, tn_gap_between(self, other)};
        if (found.gap <= slack && (!last->body || tn_is_nearer(*last, found)))
            tn_keep_nearest(finds, &count, MOST_TOUCHES, found);
    }
    for (int i = 0; i < count; i++) {
        *last = finds[i];
        tn_publish(step, Touch, &(Touch){self->entity, last->body->entity});
        // A body that only claims space touches colliders, and they speak for it.
        if (!(last->body->traits & TN_HAS_COLLIDER))
            tn_publish(step, Touch, &(Touch){last->body->entity, self->entity});
    }
    return count;
}

// A zone touches all that is in it. A small body keeps to its nearest.
static bool is_zone(const tn_body *body) {
    const float half_of_zone = 16;
    return tn_most(body->half.x, body->half.y) > half_of_zone;
}

static tn_probe probe_for_touches(const tn_body *self, bool digs) {
    return (tn_probe){self->centre, self->half, .digs = digs};
}

static void touch_part(tn_step *step, const tn_batch *batch, int first, int count, bool all_dig) {
    const Position *at = tn_read(batch, Position) + first;
    const Collider *collider = tn_read(batch, Collider) + first;
    tn_body selves[TN_MOST_PROBES];
    tn_search search;
    tn_start_search(&search, tn_bodies_in(step), TN_OVERLAPPING);
    for (int i = 0; i < count; i++) {
        selves[i] = tn_body_of(tn_entity_at(batch, first + i), at[i], &collider[i], NULL);
        tn_add_probe(&search, probe_for_touches(&selves[i], all_dig || is_zone(&selves[i])));
    }
    for (int i = 0; i < count; i++) {
        tn_find last = {0};
        int touched = touch_nearest(step, &search, i, &selves[i], &last);
        while (touched == MOST_TOUCHES && is_zone(&selves[i])) {
            tn_search again;
            tn_search_near(&again, search.bodies, TN_OVERLAPPING, probe_for_touches(&selves[i], true));
            touched = touch_nearest(step, &again, 0, &selves[i], &last);
        }
    }
}

static void touch_stage_part(tn_step *step, const tn_batch *batch, int first, int count) {
    touch_part(step, batch, first, count, false);
}

// A trigger that met only the exposed of a heap would be vacated and set off again as they took their turns.
static void touch_lawful_part(tn_step *step, const tn_batch *batch, int first, int count) {
    touch_part(step, batch, first, count, tn_read(batch, Trigger) != NULL);
}

static void find_stage_touches(tn_step *step) {
    tn_in_parts(step, touch_stage_part);
}

static void find_lawful_touches(tn_step *step) {
    tn_in_parts(step, touch_lawful_part);
}

tn_status tn_add_touch_measure(tn_setup *setup, bool has_law) {
    tn_system_desc touching = {"Touching",
                               "Colliders that overlap touch.",
                               TN_MEASUREMENT,
                               .run = has_law ? find_lawful_touches : find_stage_touches,
                               .reads = TN_TYPES(tn_crowd),
                               .publishes = TN_TYPES(Touch),
                               .query.with = TN_TYPES(Position, Collider),
                               .parallel = true,
                               .share_size = TN_SEARCHERS_IN_A_SHARE};
    if (has_law) touching.query = (tn_query_desc){.with = TN_TYPES(Position, Collider), .optional = TN_TYPES(Trigger)};
    return tn_add_system(setup, &touching);
}
