// What a system or a bridge may touch, and the entities that it visits.
#ifndef TN_FRAME_STATE_QUERY_CACHE_H
#define TN_FRAME_STATE_QUERY_CACHE_H

#include "context.h"
#include "world/entity_list.h"

// A component that a batch can give.
typedef struct tn_term {
    uint64_t key; // 0 after the last
    int rights;
    tn_shape shape;
} tn_term;

// Entities whose components lie in plain arrays.
typedef struct tn_run {
    const uint32_t *slots;
    void *const *columns; // by term
    uint32_t count;
    uint32_t row; // where it starts in each of the columns
} tn_run;

// The entities, laid out ahead.
typedef struct tn_query_cache {
    uint64_t version; // 1 + the world's when the runs were found
    TN_ARRAY(tn_run) runs;
    TN_ARRAY(void *) columns;

    // Most selections take or leave each table whole. A spawn or a death then changes only the runs' lengths.
    tn_indexes tables;
    uint64_t tables_version; // 1 + the world's while `tables` is right, and `columns` has a row for each

    TN_ARRAY(tn_run) pieces;   // the runs of a parallel system, cut where its shares end
    TN_ARRAY(tn_range) shares; // of the pieces

    tn_term *terms;
    uint32_t term_count;
    tn_selection selection;
    tn_indexes changed; // with any shapes here, it visits only the entities of which one has been granted or changed
} tn_query_cache;

// Finds the runs again if the world has changed. False when memory runs out.
bool tn_refresh_query_cache(const tn_runner *runner, tn_query_cache *query_cache);
// Cuts the runs into shares of at most `share_size`, or of a size that suits their number when that is 0.
bool tn_cut_into_shares(const tn_allocator *allocator, tn_query_cache *query_cache, uint32_t share_size);
// It still knows its tables, which outlast whatever replaces their rows.
void tn_forget_query_cache(tn_query_cache *query_cache);
void tn_free_query_cache(const tn_allocator *allocator, tn_query_cache *query_cache);

#endif
