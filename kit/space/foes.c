// Awareness: the nearest foe of each agent.
#include "contacts.h"
#include "walls.h"

static const float no_foe_distance = 1000000;

static void notice(tn_search *search, int probe, const tn_walls *walls, tn_vector at, Awareness *awareness) {
    const tn_columns *sorted = &search->bodies->sorted;
    tn_entity foe = {0};
    tn_vector foe_at = {0};
    float least = INFINITY; // of the squares of distances
    for (int64_t place; (place = tn_next_place(search, probe)) >= 0;) {
        tn_vector other = {sorted->x[place], sorted->y[place]};
        float square = tn_dot(tn_minus(other, at), tn_minus(other, at));
        bool is_nearest = square < least || (square == least && sorted->entity[place].bits < foe.bits);
        if (!is_nearest || !(awareness->range >= 0)) continue;
        foe = sorted->entity[place];
        foe_at = other;
        least = square;
    }
    awareness->foe = foe;
    awareness->distance = foe.bits ? sqrtf(least) : no_foe_distance;
    awareness->visible = foe.bits && tn_is_clear(walls, at, foe_at);
}

static void notice_part(tn_step *step, const tn_batch *batch, int first, int count) {
    const tn_walls *walls = tn_resource(step, tn_walls);
    const Position *at = tn_read(batch, Position) + first;
    const Side *side = tn_read(batch, Side);
    Awareness *awareness = tn_write(batch, Awareness) + first;
    tn_search search;
    tn_start_search(&search, tn_bodies_in(step), TN_NEAREST_FOES);
    for (int i = 0; i < count; i++) {
        float range = awareness[i].range;
        tn_add_probe(&search,
                     (tn_probe){TN_XY(at[i]), {range, range}, .side = tn_side_at(step, batch, side, first + i)});
    }
    for (int i = 0; i < count; i++) notice(&search, i, walls, TN_XY(at[i]), &awareness[i]);
}

static void find_foes(tn_step *step) {
    tn_in_parts(step, notice_part);
}

tn_status tn_add_foe_measure(tn_setup *setup) {
    return tn_add_system(
        setup, &(tn_system_desc){"Noticing", "Finds each agent's nearest foe, and whether a wall is between them.",
                                 TN_MEASUREMENT, .run = find_foes, .reads = TN_TYPES(Side, tn_crowd, tn_walls),
                                 .writes = TN_TYPES(Awareness),
                                 .query = {.with = TN_TYPES(Position, Awareness), .optional = TN_TYPES(Side)},
                                 .parallel = true, .share_size = TN_SEARCHERS_IN_A_SHARE});
}
