// What is near what: touches, hits, crowding and the nearest foe.
//
// Nothing here may depend on the order in which a search meets bodies, so ties go to the lower handle, and sums are of
// whole numbers.
#include "bodies.h"
#include "walls.h"

#include <tenet/message.h>

enum { MOST_TOUCHES = 64, MOST_STRUCK = sizeof((Struck *)NULL)->targets.items / sizeof(Struck_targets_item) };

// So that a body that an obstacle has stopped touches it.
static const float slack = 0.05F;
static const float no_foe_distance = 1000000;

typedef struct tn_crowd {
    tn_bodies bodies;
} tn_crowd;
TN_DESCRIBE_AS(tn_crowd, "Bodies", TN_RESOURCE, TN_NO_FIELDS);

static const tn_bodies *bodies_in(const tn_step *step) {
    return &tn_resource(step, tn_crowd)->bodies;
}

// ---- The index ----

static bool add_lawful_batch(tn_step *step, const tn_batch *batch, tn_bodies *bodies) {
    const Position *at = tn_read(batch, Position);
    const Collider *collider = tn_read(batch, Collider);
    const SpaceClaim *claim = tn_read(batch, SpaceClaim);
    const Side *side = tn_read(batch, Side);
    bool has_health = tn_read(batch, HealthPool);
    bool can_be_hit = tn_can_be_hit(batch);
    uint32_t traits = tn_read(batch, Dead) ? 0 : (can_be_hit ? TN_CAN_BE_HIT : 0U) | (has_health ? TN_CAN_BE_FOE : 0U);
    uint32_t kept = tn_read(batch, Projectile) ? ~(uint32_t)TN_CLAIMS_SPACE : UINT32_MAX;
    bool has_room = true;
    for (int i = 0; i < batch->count && (collider || claim || traits); i++) {
        tn_body body = tn_body_of(tn_entity_at(batch, i), at[i], TN_ROW(collider, i), TN_ROW(claim, i));
        body.traits = (body.traits | traits) & kept;
        body.side = side ? side[i].name.id : tn_side_of(step, body.entity);
        has_room &= tn_add_body(bodies, body);
    }
    return has_room;
}

static bool add_stage_batch(tn_step *step, const tn_batch *batch, tn_bodies *bodies) {
    const Position *at = tn_read(batch, Position);
    const Collider *collider = tn_read(batch, Collider);
    bool has_room = true;
    (void)step;
    for (int i = 0; i < batch->count; i++)
        has_room &= tn_add_body(bodies, tn_body_of(tn_entity_at(batch, i), at[i], &collider[i], NULL));
    return has_room;
}

static void index_with(tn_step *step, bool (*add_batch)(tn_step *, const tn_batch *, tn_bodies *)) {
    tn_bodies *bodies = &tn_edit_resource(step, tn_crowd)->bodies;
    bool has_room = true;
    bodies->count = 0;
    for (tn_batch batch = {0}; tn_next(step, &batch);) has_room &= add_batch(step, &batch, bodies);
    if (!tn_sort_bodies(bodies) || !has_room)
        tn_fail_step(step, TN_OUT_OF_MEMORY, "memory ran out while bodies were indexed");
}

static void index_lawful_bodies(tn_step *step) {
    index_with(step, add_lawful_batch);
}

static void index_stage_bodies(tn_step *step) {
    index_with(step, add_stage_batch);
}

// ---- The nearest few ----

typedef struct find {
    const tn_body *body;
    float gap;
} find;

static bool is_nearer(find one, find other) {
    return one.gap < other.gap || (one.gap == other.gap && one.body->entity.bits < other.body->entity.bits);
}

// Keeps the `most` nearest, in order.
static void keep_nearest(find *finds, int *count, int most, find found) {
    if (*count == most && (!most || !is_nearer(found, finds[most - 1]))) return;
    int at = *count < most ? (*count)++ : most - 1;
    for (; at && is_nearer(found, finds[at - 1]); at--) finds[at] = finds[at - 1];
    finds[at] = found;
}

// ---- Touches ----

// Publishes the nearest touches that come after `*last`, which then is the last of them. Returns how many.
static int touch_nearest(tn_step *step, const tn_bodies *bodies, const tn_body *self, find *last) {
    tn_search search = tn_search_near(bodies, self->centre, self->half);
    find finds[MOST_TOUCHES];
    int count = 0;
    for (const tn_body *other; (other = tn_next_body(&search));) {
        if (!(other->traits & (TN_HAS_COLLIDER | TN_CLAIMS_SPACE)) || tn_same(other->entity, self->entity)) continue;
        find found = {other, tn_gap_between(self, other)};
        if (found.gap <= slack && (!last->body || is_nearer(*last, found)))
            keep_nearest(finds, &count, MOST_TOUCHES, found);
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

// A zone touches all that is in it. A small body keeps to its nearest, or a heap of them would make a square's worth.
static void find_touches(tn_step *step) {
    const float half_of_zone = 16;
    const tn_bodies *bodies = bodies_in(step);
    for (tn_batch batch = {0}; tn_next(step, &batch);) {
        const Position *at = tn_read(&batch, Position);
        const Collider *collider = tn_read(&batch, Collider);
        for (int i = 0; i < batch.count; i++) {
            tn_body self = tn_body_of(tn_entity_at(&batch, i), at[i], &collider[i], NULL);
            tn_expect_searches(bodies, at + i, batch.count - i, self.half.x);
            bool is_zone = tn_most(self.half.x, self.half.y) > half_of_zone;
            find last = {0};
            while (touch_nearest(step, bodies, &self, &last) == MOST_TOUCHES && is_zone) continue;
        }
    }
}

// ---- Hits ----

static bool is_spared(const tn_step *step, tn_entity striker, tn_entity owner, const Struck *struck, tn_entity target) {
    for (int i = 0; i < struck->targets.count; i++) {
        if (tn_same(struck->targets.items[i].target, target)) return true;
    }
    for (; striker.bits; striker = tn_parent(step, striker)) {
        if (tn_same(striker, target)) return true;
    }
    return tn_same(owner, target);
}

static void strike(tn_step *step, const tn_body *blow, tn_entity owner, const StrikeDef *def, Struck *struck) {
    int most = (def->targets < MOST_STRUCK ? def->targets : MOST_STRUCK) - struck->targets.count;
    tn_search search = tn_search_near(bodies_in(step), blow->centre, blow->half);
    find finds[MOST_STRUCK];
    int count = 0;
    for (const tn_body *other; most > 0 && (other = tn_next_body(&search));) {
        if (!(other->traits & TN_CAN_BE_HIT) || tn_are_allies(blow->side, other->side)) continue;
        float gap = tn_gap_between(blow, other);
        if (gap <= 0 && !is_spared(step, blow->entity, owner, struck, other->entity))
            keep_nearest(finds, &count, most, (find){other, gap});
    }
    for (const find *found = finds; found < finds + count; found++) {
        tn_vector direction = tn_at_length(tn_minus(found->body->centre, blow->centre), 1);
        struck->targets.items[struck->targets.count++] = (Struck_targets_item){found->body->entity, def->interval};
        tn_publish(step, Hit, &(Hit){found->body->entity, blow->entity, def->damage, {direction.x, direction.y}});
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
static void strike_along(tn_step *step, tn_body blow, tn_vector flown, const Projectile *projectile,
                         const StrikeDef *def, Struck *struck) {
    const float shortest_stride = 4;
    const float most_strides = 1024;
    int strides = 1 + (int)tn_least(tn_length(flown) / tn_most(def->range, shortest_stride), most_strides);
    int before = struck->targets.count;
    tn_vector end = blow.centre;
    for (int left = strides - 1; left >= 0 && (projectile->pierces || struck->targets.count == before); left--) {
        blow.centre = tn_minus(end, tn_times(flown, (float)left / (float)strides));
        strike(step, &blow, projectile->owner, def, struck);
    }
}

static void find_hits(tn_step *step) {
    const tn_bodies *bodies = bodies_in(step);
    for (tn_batch batch = {0}; tn_next(step, &batch);) {
        const Position *at = tn_read(&batch, Position);
        const StrikeDef *def = tn_read(&batch, StrikeDef);
        const Projectile *projectile = tn_read(&batch, Projectile);
        const Velocity *velocity = tn_read(&batch, Velocity);
        Struck *struck = tn_write(&batch, Struck);
        for (int i = 0; i < batch.count; i++) {
            tn_expect_searches(bodies, at + i, batch.count - i, def[i].range);
            forget_in_time(&struck[i], batch.dt);
            tn_body blow = tn_body_of(tn_entity_at(&batch, i), at[i], NULL, &(SpaceClaim){.radius = def[i].range});
            blow.side = tn_side_of(step, blow.entity);
            if (projectile) {
                tn_vector flown = velocity ? tn_times(TN_XY(velocity[i]), batch.dt) : (tn_vector){0};
                strike_along(step, blow, flown, &projectile[i], &def[i], &struck[i]);
            } else {
                strike(step, &blow, (tn_entity){0}, &def[i], &struck[i]);
            }
        }
    }
}

// ---- Crowding ----

static Crowding crowding_of(const tn_bodies *bodies, tn_entity self, tn_vector at, float radius) {
    const float unit = 4096;
    int64_t across = 0;
    int64_t down = 0;
    tn_search search = tn_search_near(bodies, at, (tn_vector){radius, radius});
    for (const tn_body *other; (other = tn_next_body(&search));) {
        tn_vector away = tn_minus(at, other->position);
        float room = radius + other->claim;
        if (!(tn_dot(away, away) < room * room) || !(other->traits & TN_CLAIMS_SPACE) || other->claim == 0 ||
            tn_same(other->entity, self))
            continue;
        float overlap = tn_least(room - tn_length(away), no_foe_distance);
        // Two on one spot have no way apart but the one that their handles give.
        if (tn_is_zero(away))
            away = (tn_vector){
                self.bits < other->entity.bits ? -1.0F : 1.0F,
                (self.bits ^ other->entity.bits) & 1 ? 0 : 0.5F * (self.bits < other->entity.bits ? -1.0F : 1.0F)};
        tn_vector push = tn_at_length(away, overlap / 2 * unit);
        across += (int64_t)push.x;
        down += (int64_t)push.y;
    }
    return (Crowding){(float)across / unit, (float)down / unit};
}

static void find_crowding(tn_step *step) {
    const tn_bodies *bodies = bodies_in(step);
    for (tn_batch batch = {0}; tn_next(step, &batch);) {
        const Position *at = tn_read(&batch, Position);
        const SpaceClaim *claim = tn_read(&batch, SpaceClaim);
        Crowding *crowding = tn_write(&batch, Crowding);
        for (int i = 0; i < batch.count; i++) {
            tn_expect_searches(bodies, at + i, batch.count - i, claim[i].radius);
            crowding[i] = claim[i].radius > 0
                              ? crowding_of(bodies, tn_entity_at(&batch, i), TN_XY(at[i]), claim[i].radius)
                              : (Crowding){0};
        }
    }
}

// ---- Awareness ----

static void find_foes(tn_step *step) {
    const tn_bodies *bodies = bodies_in(step);
    const tn_walls *walls = tn_resource(step, tn_walls);
    for (tn_batch batch = {0}; tn_next(step, &batch);) {
        const Position *at = tn_read(&batch, Position);
        Awareness *awareness = tn_write(&batch, Awareness);
        for (int i = 0; i < batch.count; i++) {
            tn_entity self = tn_entity_at(&batch, i);
            uint32_t side = tn_side_of(step, self);
            float range = awareness[i].range;
            tn_expect_searches(bodies, at + i, batch.count - i, range);
            tn_search search = tn_search_near(bodies, TN_XY(at[i]), (tn_vector){range, range});
            find nearest = {NULL, range * range};
            for (const tn_body *other; (other = tn_next_body(&search));) {
                tn_vector way = tn_minus(other->position, TN_XY(at[i]));
                find found = {other, tn_dot(way, way)};
                if (!(found.gap <= nearest.gap) || !(other->traits & TN_CAN_BE_FOE) || !other->side ||
                    other->side == side)
                    continue;
                if (range >= 0 && (!nearest.body || is_nearer(found, nearest))) nearest = found;
            }
            awareness[i].foe = nearest.body ? nearest.body->entity : (tn_entity){0};
            awareness[i].distance = nearest.body ? sqrtf(nearest.gap) : no_foe_distance;
            awareness[i].visible = nearest.body && tn_is_clear(walls, TN_XY(at[i]), nearest.body->position);
        }
    }
}

tn_status tn_add_contact_measures(tn_setup *setup, tn_kit_desc desc, bool has_law) {
    enum { SHARE = 1024 };
    tn_add_cache(setup, &(tn_cache_desc){.type = &tn_crowd_type,
                                         .user = tn_allocator_of(setup),
                                         .reset = desc.all_pairs ? tn_reset_to_all_pairs : tn_reset_to_grid,
                                         .release = tn_release_bodies});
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
    const tn_system_desc systems[] = {
        index,
        {"Touching", "Colliders that overlap touch.", TN_MEASUREMENT, .run = find_touches,
         .reads = TN_TYPES(Position, Collider, tn_crowd), .publishes = TN_TYPES(Touch), .parallel = true,
         .share_size = SHARE},
        {"Hitting", "A striker hits what is in its range, once in each interval.", TN_MEASUREMENT, .run = find_hits,
         .reads = TN_TYPES(Side, tn_crowd), .writes = TN_TYPES(Struck), .publishes = TN_TYPES(Hit),
         .query = {.with = TN_TYPES(Position, StrikeDef, Struck),
                   .without = TN_TYPES(Dead),
                   .optional = TN_TYPES(Projectile, Velocity)},
         .parallel = true, .share_size = SHARE},
        {"Jostling", "Measures how far each body would have to move to have its room.", TN_MEASUREMENT,
         .run = find_crowding, .reads = TN_TYPES(Position, SpaceClaim, tn_crowd), .writes = TN_TYPES(Crowding),
         .query.without = TN_TYPES(Projectile), .parallel = true, .share_size = SHARE},
        {"Noticing", "Finds each agent's nearest foe, and whether a wall is between them.", TN_MEASUREMENT,
         .run = find_foes, .reads = TN_TYPES(Side, tn_crowd, tn_walls), .writes = TN_TYPES(Awareness),
         .query.with = TN_TYPES(Position, Awareness), .parallel = true, .share_size = SHARE},
    };
    return tn_add_systems(setup, systems, has_law ? sizeof systems / sizeof *systems : 2);
}
