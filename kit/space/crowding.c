// Crowding: how far each body would have to move to have its room.
#include "contacts.h"

// Two on one spot have no way apart but the one that their handles give.
static tn_vector way_apart(tn_entity self, tn_entity other) {
    float way = self.bits < other.bits ? -1.0F : 1.0F;
    return (tn_vector){way, (self.bits ^ other.bits) & 1 ? 0 : 0.5F * way};
}

static Crowding crowding_of(tn_search *search, int probe, tn_entity self, tn_vector at, float radius) {
    const float unit = 4096;
    const float deepest = 1000000; // so that a push fits in a whole number
    int64_t across = 0;
    int64_t down = 0;
    for (const tn_body *other; (other = tn_next_body(search, probe));) {
        tn_vector away = tn_minus(at, other->position);
        float room = radius + other->claim;
        if (tn_same(other->entity, self) || !(tn_dot(away, away) < room * room) || !(other->traits & TN_CLAIMS_SPACE) ||
            other->claim == 0 || !(radius > 0))
            continue;
        float overlap = tn_least(room - tn_length(away), deepest);
        tn_vector push = tn_at_length(tn_is_zero(away) ? way_apart(self, other->entity) : away, overlap / 2 * unit);
        across += (int64_t)push.x;
        down += (int64_t)push.y;
    }
    return (Crowding){(float)across / unit, (float)down / unit};
}

static void crowd_part(tn_step *step, const tn_batch *batch, int first, int count) {
    const Position *at = tn_read(batch, Position) + first;
    const SpaceClaim *claim = tn_read(batch, SpaceClaim) + first;
    Crowding *crowding = tn_write(batch, Crowding) + first;
    tn_entity selves[TN_MOST_PROBES];
    tn_search search;
    tn_start_search(&search, &tn_resource(step, tn_crowd)->thinned, TN_OVERLAPPING);
    for (int i = 0; i < count; i++) {
        selves[i] = tn_entity_at(batch, first + i);
        tn_add_probe(&search, (tn_probe){.centre = TN_XY(at[i]), .half = {claim[i].radius, claim[i].radius}});
    }
    for (int i = 0; i < count; i++) crowding[i] = crowding_of(&search, i, selves[i], TN_XY(at[i]), claim[i].radius);
}

static void find_crowding(tn_step *step) {
    tn_in_parts(step, crowd_part);
}

tn_status tn_add_crowding_measure(tn_setup *setup) {
    return tn_add_system(setup, &(tn_system_desc){"Jostling",
                                                  "Measures how far each body would have to move to have its room.",
                                                  TN_MEASUREMENT, .run = find_crowding,
                                                  .reads = TN_TYPES(Position, SpaceClaim, tn_crowd),
                                                  .writes = TN_TYPES(Crowding), .query.without = TN_TYPES(Projectile),
                                                  .parallel = true, .share_size = TN_SEARCHERS_IN_A_SHARE});
}
