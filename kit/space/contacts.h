// What the measures of nearness share: touches, hits, crowding and the nearest foe.
//
// None may depend on the order in which a search meets bodies, so ties go to the lower handle, and sums are of whole
// numbers.
#ifndef KIT_CONTACTS_H
#define KIT_CONTACTS_H

#include "finds.h"
#include "search.h"

typedef struct tn_crowd {
    tn_bodies bodies;
    tn_bodies thinned; // a view of it with heaps buried, for crowding. Unless the kit is exact, both are thinned.
    bool is_exact;
} tn_crowd;
TN_DESCRIBE_AS(tn_crowd, "Bodies", TN_RESOURCE, TN_NO_FIELDS);

static inline const tn_bodies *tn_bodies_in(const tn_step *step) {
    return &tn_resource(step, tn_crowd)->bodies;
}

// Each adds one system, which reads the index.
tn_status tn_add_touch_measure(tn_setup *setup, bool has_law);
tn_status tn_add_hit_measure(tn_setup *setup);
tn_status tn_add_crowding_measure(tn_setup *setup);
tn_status tn_add_foe_measure(tn_setup *setup);

// A search is long work, so these systems take shares that are smaller than usual.
enum { TN_SEARCHERS_IN_A_SHARE = 1024 };

// Takes a system's batches in parts, each as long as one search can hold.
static inline void tn_in_parts(tn_step *step, void (*measure)(tn_step *, const tn_batch *, int first, int count)) {
    for (tn_batch batch = {0}; tn_next(step, &batch);) {
        for (int first = 0; first < batch.count; first += TN_MOST_PROBES)
            measure(step, &batch, first, batch.count - first < TN_MOST_PROBES ? batch.count - first : TN_MOST_PROBES);
    }
}

// `sides` is the batch's optional column, which saves a look at memory that may lie anywhere.
TN_INLINE_ uint32_t tn_side_at(const tn_step *step, const tn_batch *batch, const Side *sides, int index) {
    return sides ? sides[index].name.id : tn_side_of(step, tn_entity_at(batch, index));
}

#endif
