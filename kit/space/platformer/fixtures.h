// The entities that a body can meet, indexed by place in each step.
//
// Platforms come in every length, which a grid does not suit. So this is a binary tree of bounds over a Z-order curve.
#ifndef KIT_FIXTURES_H
#define KIT_FIXTURES_H

#include "pieces.h"

typedef struct tn_fixtures {
    const tn_allocator *allocator;
    tn_room pieces;
    tn_room order; // a place on the curve above an index in `pieces`. Any order gives the same results.
    tn_room nodes; // of tn_zone: node N has the children 2N and 2N + 1, and the leaves start at `width`
    uint32_t count, width;
} tn_fixtures;
TN_DESCRIBE_AS(tn_fixtures, "PlatformerFixtures", TN_RESOURCE, TN_NO_FIELDS);

tn_status tn_add_fixture_measure(tn_setup *setup);
// Visits each whose trail meets the area, in no promised order.
void tn_visit_fixtures(const tn_fixtures *fixtures, tn_zone area, tn_piece_visitor *visit, void *user);

// What an entity, or a tile of some being, is made of. Each aspect may be NULL.
tn_matter tn_matter_of(bool is_solid, const Platform *platform, const Ladder *ladder, const Hazard *hazard);

#endif
