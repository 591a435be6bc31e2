// Whom a blow reaches.
#include "blows.h"

#include <tenet/message.h>

#include <stdlib.h>

int tn_compare_struck(const void *first, const void *second) {
    uint64_t one = ((const StruckMore_targets_item *)first)->target.bits;
    uint64_t other = ((const StruckMore_targets_item *)second)->target.bits;
    return (one > other) - (one < other);
}

static bool is_spared(const tn_step *step, const tn_blow *blow, tn_entity target) {
    for (int i = 0; i < blow->struck->targets.count; i++) {
        if (tn_same(blow->struck->targets.items[i].target, target)) return true;
    }
    for (tn_entity above = blow->striker; above.bits; above = tn_parent_of(step, above)) {
        if (tn_same(above, target)) return true;
    }
    if (tn_same(blow->owner, target)) return true;
    StruckMore_targets_item key = {.target = target};
    return blow->more_count && bsearch(&key, blow->more, (size_t)blow->more_count, sizeof key, tn_compare_struck);
}

// How many of a projectile's targets it meets by the end of the stride in which it meets the first.
static int count_first_met(const tn_blow *blow, const tn_find *targets, int count) {
    float strides = 1 + floorf(tn_length(blow->flown) / tn_stride_of(blow));
    float end = tn_most(ceilf(targets[0].gap * strides), 1) / strides;
    int met = 1;
    while (met < count && targets[met].gap <= tn_most(end, targets[0].gap)) met++;
    return met;
}

// A target's `gap` is 0 or less where the blow starts in range of it, and otherwise the part of the flight before it
// is.
const tn_find *tn_find_targets(const tn_step *step, tn_search *search, int probe, const tn_blow *blow,
                               tn_finds *finds) {
    float range = tn_most(blow->def->range, 0);
    const tn_body start = {
        .centre = tn_minus(blow->centre, blow->flown), .half = {range, range}, .traits = TN_IS_ROUND};
    bool flies = !tn_is_zero(blow->flown);
    for (const tn_body *other; (other = tn_next_body(search, probe));) {
        if (!(other->traits & TN_CAN_BE_HIT) || tn_are_allies(blow->side, other->side)) continue;
        float gap = tn_gap_between(&start, other);
        bool is_reached = gap <= 0;
        if (flies && gap > 0) {
            gap = tn_time_to_touch(&start, blow->flown, other);
            is_reached = gap <= 1;
        }
        if (is_reached && !is_spared(step, blow, other->entity)) tn_keep_find(finds, (tn_find){other, gap});
    }
    const tn_find *targets = tn_sort_finds(finds);
    if (flies && !blow->pierces && finds->count) finds->count = count_first_met(blow, targets, finds->count);
    return targets;
}

bool tn_deal_blow(tn_step *step, const tn_blow *blow, tn_find target) {
    tn_vector from = tn_minus(blow->centre, tn_times(blow->flown, 1 - tn_most(target.gap, 0)));
    if (tn_is_zero(blow->flown)) from = blow->centre; // which keeps the sign of a zero
    tn_vector direction = tn_at_length(tn_minus(target.body->centre, from), 1);
    tn_publish(step, Hit, &(Hit){target.body->entity, blow->striker, blow->def->damage, {direction.x, direction.y}});
    Struck *struck = blow->struck;
    if (struck->targets.count == TN_ROOM_IN_STRUCK) return false;
    struck->targets.items[struck->targets.count++] = (Struck_targets_item){target.body->entity, blow->def->interval};
    return true;
}
