// An index of bodies by place, made anew in each step.
//
// It is a grid that wraps round at its edges, so it needs no bounds. With one cell it tests all pairs. A search meets
// bodies in no promised order, so whoever searches must not depend on it.
#ifndef KIT_BODIES_H
#define KIT_BODIES_H

#include "space.h"

enum { TN_HAS_COLLIDER = 1, TN_CLAIMS_SPACE = 2, TN_CAN_BE_HIT = 4, TN_CAN_BE_FOE = 8, TN_IS_ROUND = 16 };

typedef struct tn_body {
    tn_vector centre, half; // of its box
    tn_entity entity;
    tn_vector position;
    float claim;
    uint32_t side;
    uint32_t traits;
    uint32_t cell;
} tn_body;

typedef struct tn_bodies {
    const tn_allocator *allocator;
    bool all_pairs;
    tn_room added, sorted, starts; // bodies, bodies by cell with the large ones last, and where each cell starts
    uint32_t count;
    uint32_t side;   // in cells, and a power of two
    float reach;     // the largest half side of a body that is in a cell
    uint32_t traits; // that any has
} tn_bodies;

// The body of an entity with these components, either of which may be NULL. With neither, it is a point.
tn_body tn_body_of(tn_entity entity, Position at, const Collider *collider, const SpaceClaim *claim);
// Of the entities of a batch whose query has these three as optional.
static inline bool tn_can_be_hit(const tn_batch *batch) {
    return tn_read(batch, HealthPool) || tn_read(batch, Vulnerability) || tn_read(batch, DestructibleConfig);
}

// How far apart two bodies are; 0 or less when they touch.
float tn_gap_between(const tn_body *one, const tn_body *other);

// Add each body, and then sort. These return false when memory runs out.
bool tn_add_body(tn_bodies *bodies, tn_body body);
bool tn_sort_bodies(tn_bodies *bodies);

// For a cache that starts with a tn_bodies, and whose `user` is the allocator.
void tn_reset_to_grid(void *bodies, void *user);
void tn_reset_to_all_pairs(void *bodies, void *user);
void tn_release_bodies(void *bodies, void *user);

// Goes through the bodies whose boxes may overlap a box.
typedef struct tn_search {
    const tn_bodies *bodies;
    const tn_body *next, *end;
    uint32_t column, columns, row, rows; // what is left of the cells
    uint32_t wrapped;                    // columns of the row in hand that lie past the edge
    bool has_large;
} tn_search;

tn_search tn_search_near(const tn_bodies *bodies, tn_vector centre, tn_vector half);
bool tn_search_on(tn_search *search);

// For a loop that searches near each of `count` places in turn, and is at the first. In an index too large for the
// cache, it fetches what searches of about this `half` will soon need. It changes no result.
void tn_expect_searches(const tn_bodies *bodies, const Position *places, int count, float half);

// NULL at the end.
static inline const tn_body *tn_next_body(tn_search *search) {
    return search->next < search->end || tn_search_on(search) ? search->next++ : NULL;
}

#endif
