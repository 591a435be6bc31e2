// Indexing every body, for the measures of nearness.
#include "contacts.h"

static void add_lawful_batch(tn_step *step, const tn_batch *batch, tn_bodies *bodies) {
    const Position *at = tn_read(batch, Position);
    const Collider *collider = tn_read(batch, Collider);
    const SpaceClaim *claim = tn_read(batch, SpaceClaim);
    const Side *side = tn_read(batch, Side);
    bool has_health = tn_read(batch, HealthPool);
    bool can_be_hit = tn_can_be_hit(batch);
    uint32_t traits = tn_read(batch, Dead) ? 0 : (can_be_hit ? TN_CAN_BE_HIT : 0U) | (has_health ? TN_CAN_BE_FOE : 0U);
    uint32_t kept = tn_read(batch, Projectile) ? ~(uint32_t)TN_CLAIMS_SPACE : UINT32_MAX;
    for (int i = 0; i < batch->count && (collider || claim || traits); i++) {
        tn_body body = tn_body_of(tn_entity_at(batch, i), at[i], TN_ROW(collider, i), TN_ROW(claim, i));
        body.traits = (body.traits | traits) & kept;
        body.side = tn_side_at(step, batch, side, i);
        tn_add_body(bodies, body);
    }
}

static void add_stage_batch(tn_step *step, const tn_batch *batch, tn_bodies *bodies) {
    const Position *at = tn_read(batch, Position);
    const Collider *collider = tn_read(batch, Collider);
    (void)step;
    for (int i = 0; i < batch->count; i++)
        tn_add_body(bodies, tn_body_of(tn_entity_at(batch, i), at[i], &collider[i], NULL));
}

// Only the law has crowding, which is all that an exact kit buries heaps for.
static bool thin_heaps(const tn_step *step, tn_crowd *crowd, bool has_law) {
    if (crowd->is_exact) return !has_law || tn_bury_heaps(step, &crowd->bodies, &crowd->thinned);
    bool is_thinned = tn_bury_heaps(step, &crowd->bodies, &crowd->bodies);
    crowd->thinned = crowd->bodies;
    return is_thinned;
}

static void index_bodies(tn_step *step, bool has_law) {
    tn_crowd *crowd = tn_edit_resource(step, tn_crowd);
    tn_bodies *bodies = &crowd->bodies;
    crowd->is_exact = tn_is_exact(step->knowledge);
    crowd->thinned.count = 0;
    bool has_room = tn_start_bodies(step, bodies);
    for (tn_batch batch = {0}; has_room && tn_next(step, &batch);)
        (has_law ? add_lawful_batch : add_stage_batch)(step, &batch, bodies);
    if (!has_room || !tn_sort_bodies(bodies) || !thin_heaps(step, crowd, has_law))
        tn_fail_step(step, TN_OUT_OF_MEMORY, "memory ran out while bodies were indexed");
}

static void index_lawful_bodies(tn_step *step) {
    index_bodies(step, true);
}

static void index_stage_bodies(tn_step *step) {
    index_bodies(step, false);
}

tn_status tn_add_contact_measures(tn_setup *setup, tn_kit_desc desc, bool has_law) {
    tn_add_body_cache(setup, &tn_crowd_type, desc);
    tn_system_desc index = {"Bodies",
                            "Indexes every body by its place.",
                            TN_MEASUREMENT,
                            .run = index_stage_bodies,
                            .writes = TN_TYPES(tn_crowd),
                            .query.with = TN_TYPES(Position, Collider)};
    if (has_law) {
        index.run = index_lawful_bodies;
        index.query = (tn_query_desc){.with = TN_TYPES(Position),
                                      .optional = TN_TYPES(Collider, SpaceClaim, Side, HealthPool, Vulnerability,
                                                           DestructibleConfig, Dead, Projectile)};
    }
    tn_status status = tn_add_system(setup, &index);
    if (!status) status = tn_add_touch_measure(setup, has_law);
    if (!has_law) return status;
    if (!status) status = tn_add_hit_measure(setup);
    if (!status) status = tn_add_crowding_measure(setup);
    return status ? status : tn_add_foe_measure(setup);
}
