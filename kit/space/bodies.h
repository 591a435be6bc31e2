// An index of bodies by place, made anew in each step.
//
// It is a grid whose rows lie end to end in a ring, so it needs no bounds. With one cell it tests all pairs.
#ifndef KIT_BODIES_H
#define KIT_BODIES_H

#include "space.h"

enum {
    TN_HAS_COLLIDER = 1,
    TN_CLAIMS_SPACE = 2,
    TN_CAN_BE_HIT = 4,
    TN_CAN_BE_FOE = 8,
    TN_IS_ROUND = 16,
    TN_IS_BURIED = 32 // in a heap, where only a search that digs finds it
};

typedef struct tn_body {
    tn_entity entity;
    tn_vector position;
    float reach; // how far its box or its claim goes from there, along either axis; the index sets it
    uint32_t side, traits;
    float claim;
    tn_vector centre, half; // of its box
} tn_body;

// The body of an entity with these components, either of which may be NULL. With neither, it is a point.
TN_INLINE_ tn_body tn_body_of(tn_entity entity, Position at, const Collider *collider, const SpaceClaim *claim) {
    tn_body body = {.centre = TN_XY(at), .position = TN_XY(at), .entity = entity, .traits = TN_IS_ROUND};
    if (claim) {
        body.claim = tn_most(claim->radius, 0);
        body.half = (tn_vector){body.claim, body.claim};
        body.traits |= TN_CLAIMS_SPACE;
    }
    if (!collider) return body;
    bool is_round = collider->shape == Collider_shape_circle;
    body.centre = tn_plus(body.centre, (tn_vector){collider->offset[0], collider->offset[1]});
    body.half = is_round ? (tn_vector){collider->radius, collider->radius}
                         : (tn_vector){collider->width / 2, collider->height / 2};
    body.traits = (body.traits & TN_CLAIMS_SPACE) | TN_HAS_COLLIDER | (is_round ? TN_IS_ROUND : 0);
    return body;
}

// Of the entities of a batch whose query has these three as optional.
static inline bool tn_can_be_hit(const tn_batch *batch) {
    return tn_read(batch, HealthPool) || tn_read(batch, Vulnerability) || tn_read(batch, DestructibleConfig);
}

// How far apart two bodies are; 0 or less when they touch. Each is a box with rounded corners, of which a circle and a
// plain box are the two extremes.
TN_INLINE_ float tn_gap_between(const tn_body *one, const tn_body *other) {
    float radius = (one->traits & TN_IS_ROUND ? one->half.x : 0) + (other->traits & TN_IS_ROUND ? other->half.x : 0);
    tn_vector apart = tn_minus(one->centre, other->centre);
    tn_vector outside = {tn_most(fabsf(apart.x) - (one->half.x + other->half.x - radius), 0),
                         tn_most(fabsf(apart.y) - (one->half.y + other->half.y - radius), 0)};
    return tn_length(outside) - radius;
}

// The part of `way` that a round body goes before it touches another, from which it starts apart. Over 1 if it never
// does.
float tn_time_to_touch(const tn_body *circle, tn_vector way, const tn_body *body);

// ---- The index ----

enum {
    TN_CELL_WIDTH = 16,
    TN_CELL_HEIGHT = 128, // a search pays more for each row than for each body in one
    TN_MOST_REACH = 32,   // of a body in a cell; every search goes through the larger ones
    TN_LANES = 8,         // bodies that a search tests at once
    TN_MOST_LANES = 16    // and as it looks for the nearest, so each column has this many items to spare
};

// What a search tests, as arrays in the order of the cells.
typedef struct tn_columns {
    tn_entity *entity;
    float *x, *y, *reach;
    uint32_t *foe_side; // 0 for one that cannot be a foe
    uint32_t *body;     // its index in `added`
} tn_columns;

// Both are powers of two.
typedef struct tn_ring {
    uint32_t columns, rows;
} tn_ring;

typedef struct tn_bodies {
    const tn_allocator *allocator;
    bool all_pairs, is_wide;
    tn_room added;
    uint32_t count;

    tn_room room; // for the two below
    tn_columns sorted;
    uint32_t *starts; // of each cell, then of the large bodies, then of the buried, and then `count`
    tn_ring ring;
    float reach; // the largest of a body that is not large

    tn_room heaped, thinned; // for tn_bury_heaps: its scratch, and the `room` of its view
} tn_bodies;

// Adds a cache whose type starts with a tn_bodies.
tn_status tn_add_body_cache(tn_setup *setup, const tn_type *type, tn_kit_desc desc);

// Empties the index, and makes room for each entity that the system visits. False when memory runs out.
bool tn_start_bodies(const tn_step *step, tn_bodies *bodies);

// Far from where floats overflow, and from where a cell's number would.
#define TN_FAR_AWAY 1e9F

TN_INLINE_ void tn_add_body(tn_bodies *bodies, tn_body body) {
    tn_vector offset = tn_minus(body.centre, body.position);
    body.reach =
        tn_most(tn_most(fabsf(offset.x) + fabsf(body.half.x), fabsf(offset.y) + fabsf(body.half.y)), body.claim);
    // One that play has sent to infinity, or to NaN, touches nothing.
    float extent = fabsf(body.centre.x) + fabsf(body.centre.y) + fabsf(body.half.x) + fabsf(body.half.y);
    if (extent < TN_FAR_AWAY && body.reach < TN_FAR_AWAY) ((tn_body *)bodies->added.items)[bodies->count++] = body;
}

// Readies what was added for searches. When memory runs out it returns false, and the index is empty.
bool tn_sort_bodies(tn_bodies *bodies);

// After sorting: makes `thinned` an index of the same bodies, with all but a few of each heap buried. It owns no
// memory, unless it is `bodies` itself. False when memory runs out.
bool tn_bury_heaps(const tn_step *step, tn_bodies *bodies, tn_bodies *thinned);

// The number of the cell, along one axis, that holds a coordinate. That must be within a few times TN_FAR_AWAY,
// and `size` a power of two.
TN_INLINE_ int32_t tn_cell_of(float coordinate, float size) {
    float cell = coordinate / size;
    int32_t whole = (int32_t)cell;
    return whole - ((float)whole > cell);
}

TN_INLINE_ uint32_t tn_ring_length(tn_ring ring) {
    return ring.columns * ring.rows;
}

TN_INLINE_ uint32_t tn_place_in_ring(tn_ring ring, int32_t column, int32_t row) {
    return ((uint32_t)row * ring.columns + (uint32_t)column) & (tn_ring_length(ring) - 1);
}

#endif
