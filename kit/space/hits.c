// Hits: whom each striker reaches.
#include "contacts.h"

#include <tenet/message.h>

enum { MOST_STRUCK = sizeof((Struck *)NULL)->targets.items / sizeof(Struck_targets_item) };

typedef struct blow {
    tn_entity striker, owner;
    uint32_t side;
    tn_vector centre;
    const StrikeDef *def;
    Struck *struck;
} blow;

static tn_probe probe_for_hits(const blow *dealt) {
    float range = tn_most(dealt->def->range, 0);
    return (tn_probe){dealt->centre, {range, range}, .side = dealt->side};
}

static bool is_spared(const tn_step *step, const blow *dealt, tn_entity target) {
    for (int i = 0; i < dealt->struck->targets.count; i++) {
        if (tn_same(dealt->struck->targets.items[i].target, target)) return true;
    }
    for (tn_entity above = dealt->striker; above.bits; above = tn_parent_of(step, above)) {
        if (tn_same(above, target)) return true;
    }
    return tn_same(dealt->owner, target);
}

// How many more it may hit for now.
static int hits_left(const blow *dealt) {
    return (dealt->def->targets < MOST_STRUCK ? dealt->def->targets : MOST_STRUCK) - dealt->struck->targets.count;
}

// The blow must have hits left.
TN_INLINE_ void strike(tn_step *step, tn_search *search, int probe, const blow *dealt) {
    const StrikeDef *def = dealt->def;
    Struck *struck = dealt->struck;
    const tn_body reach = {.centre = dealt->centre, .half = probe_for_hits(dealt).half, .traits = TN_IS_ROUND};
    int most = hits_left(dealt);
    tn_find finds[MOST_STRUCK];
    int count = 0;
    for (const tn_body *other; (other = tn_next_body(search, probe));) {
        if (!(other->traits & TN_CAN_BE_HIT) || tn_are_allies(dealt->side, other->side)) continue;
        float gap = tn_gap_between(&reach, other);
        if (gap <= 0 && !is_spared(step, dealt, other->entity))
            tn_keep_nearest(finds, &count, most, (tn_find){other, gap});
    }
    for (const tn_find *found = finds; found < finds + count; found++) {
        tn_vector direction = tn_at_length(tn_minus(found->body->centre, dealt->centre), 1);
        struck->targets.items[struck->targets.count++] = (Struck_targets_item){found->body->entity, def->interval};
        tn_publish(step, Hit, &(Hit){found->body->entity, dealt->striker, def->damage, {direction.x, direction.y}});
    }
}

static void forget_in_time(Struck *struck, float dt) {
    int kept = 0;
    for (int i = 0; i < struck->targets.count && i < MOST_STRUCK; i++) {
        Struck_targets_item item = struck->targets.items[i];
        struck->targets.items[i] = (Struck_targets_item){0};
        item.seconds = tn_run_down(item.seconds, dt);
        if (item.seconds > 0) struck->targets.items[kept++] = item;
    }
    struck->targets.count = kept;
}

// A projectile strikes at points all along the way that it flew, so that a fast one skips nothing.
static void strike_along(tn_step *step, blow dealt, tn_vector flown, const Projectile *projectile) {
    const float shortest_stride = 4;
    const float most_strides = 1024;
    int strides = 1 + (int)tn_least(tn_length(flown) / tn_most(dealt.def->range, shortest_stride), most_strides);
    int before = dealt.struck->targets.count;
    tn_vector end = dealt.centre;
    dealt.owner = projectile->owner;
    for (int left = strides - 1; left >= 0 && hits_left(&dealt) > 0; left--) {
        if (!projectile->pierces && dealt.struck->targets.count > before) return;
        dealt.centre = tn_minus(end, tn_times(flown, (float)left / (float)strides));
        tn_search search;
        tn_search_near(&search, tn_bodies_in(step), TN_STRIKEABLE, probe_for_hits(&dealt));
        strike(step, &search, 0, &dealt);
    }
}

static void strike_part(tn_step *step, const tn_batch *batch, int first, int count) {
    const Position *at = tn_read(batch, Position) + first;
    const StrikeDef *def = tn_read(batch, StrikeDef) + first;
    Struck *struck = tn_write(batch, Struck) + first;
    const Projectile *projectile = tn_read(batch, Projectile);
    const Side *side = tn_read(batch, Side);
    const Velocity *velocity = tn_read(batch, Velocity);
    blow blows[TN_MOST_PROBES];
    int standing = 0;
    tn_search search;
    tn_start_search(&search, tn_bodies_in(step), TN_STRIKEABLE);
    for (int i = 0; i < count; i++) {
        if (first + i + TN_MOST_PROBES < batch->count) tn_fetch(&struck[i + TN_MOST_PROBES]);
        forget_in_time(&struck[i], batch->dt);
        blow dealt = {.striker = tn_entity_at(batch, first + i),
                      .side = tn_side_at(step, batch, side, first + i),
                      .centre = TN_XY(at[i]),
                      .def = &def[i],
                      .struck = &struck[i]};
        if (projectile) {
            tn_vector flown = velocity ? tn_times(TN_XY(velocity[first + i]), batch->dt) : (tn_vector){0};
            strike_along(step, dealt, flown, &projectile[first + i]);
        } else if (hits_left(&dealt) > 0) {
            tn_add_probe(&search, probe_for_hits(&dealt));
            blows[standing++] = dealt;
        }
    }
    for (int i = 0; i < standing; i++) strike(step, &search, i, &blows[i]);
}

static void find_hits(tn_step *step) {
    tn_in_parts(step, strike_part);
}

tn_status tn_add_hit_measure(tn_setup *setup) {
    return tn_add_system(setup,
                         &(tn_system_desc){"Hitting", "A striker hits what is in its range, once in each interval.",
                                           TN_MEASUREMENT, .run = find_hits, .reads = TN_TYPES(Side, tn_crowd),
                                           .writes = TN_TYPES(Struck), .publishes = TN_TYPES(Hit),
                                           .query = {.with = TN_TYPES(Position, StrikeDef, Struck),
                                                     .without = TN_TYPES(Dead),
                                                     .optional = TN_TYPES(Projectile, Velocity, Side)},
                                           .parallel = true, .share_size = TN_SEARCHERS_IN_A_SHARE});
}
