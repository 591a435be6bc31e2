// Touches: which bodies overlap.
#include "contacts.h"

#include <tenet/message.h>

enum { MOST_TOUCHES = 64 }; // of a small body, unless the kit is exact

// So that a body that an obstacle has stopped touches it.
static const float slack = 0.05F;

// Publishes a probe's touches, nearest first. `finds` has been started.
static void touch(tn_step *step, tn_search *search, int probe, const tn_body *self, tn_finds *finds) {
    for (const tn_body *other; (other = tn_next_body(search, probe));) {
        if (!(other->traits & (TN_HAS_COLLIDER | TN_CLAIMS_SPACE)) || tn_same(other->entity, self->entity)) continue;
        float gap = tn_gap_between(self, other);
        if (gap <= slack) tn_keep_find(finds, (tn_find){other, gap});
    }
    const tn_find *found = tn_sort_finds(finds);
    for (int i = 0; i < finds->count; i++) {
        const tn_body *other = found[i].body;
        tn_publish(step, Touch, &(Touch){self->entity, other->entity});
        // A body that only claims space touches colliders, and they speak for it.
        if (!(other->traits & TN_HAS_COLLIDER)) tn_publish(step, Touch, &(Touch){other->entity, self->entity});
    }
}

// A zone touches all that is in it, in every format.
static bool is_zone(const tn_body *body) {
    const float half_of_zone = 16;
    return tn_most(body->half.x, body->half.y) > half_of_zone;
}

static void touch_part(tn_step *step, const tn_batch *batch, int first, int count, bool all_dig) {
    const tn_crowd *crowd = tn_resource(step, tn_crowd);
    const Position *at = tn_read(batch, Position) + first;
    const Collider *collider = tn_read(batch, Collider) + first;
    tn_body selves[TN_MOST_PROBES];
    tn_search search;
    tn_start_search(&search, &crowd->bodies, TN_OVERLAPPING);
    for (int i = 0; i < count; i++) {
        selves[i] = tn_body_of(tn_entity_at(batch, first + i), at[i], &collider[i], NULL);
        tn_add_probe(&search, (tn_probe){selves[i].centre, selves[i].half, .digs = all_dig || is_zone(&selves[i])});
    }
    tn_finds finds;
    tn_open_finds(&finds, &crowd->bodies);
    for (int i = 0; i < count; i++) {
        tn_start_finds(&finds, crowd->is_exact || is_zone(&selves[i]) ? TN_ALL_FINDS : MOST_TOUCHES);
        touch(step, &search, i, &selves[i], &finds);
    }
    tn_close_finds(step, &finds);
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
