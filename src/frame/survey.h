// What a system or a bridge may touch, and the entities that it visits.
#ifndef TN_FRAME_SURVEY_H
#define TN_FRAME_SURVEY_H

#include "context.h"
#include "world/roll.h"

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
typedef struct tn_survey {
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
} tn_survey;

// Binds a declaration's names, checks their kinds, and gives its rights by id. NULL after failing the set-up.
uint8_t *tn_bind_access(tn_realm *realm, tn_access *access, const char *user);
void tn_plan_survey(tn_realm *realm, const tn_access *access, const char *user, tn_survey *survey);

// Finds the runs again if the world has changed. False when memory runs out.
bool tn_refresh_survey(const tn_realm *realm, tn_survey *survey);
// Cuts the runs into shares of at most `share_size`, or of a size that suits their number when that is 0.
bool tn_cut_into_shares(const tn_allocator *allocator, tn_survey *survey, uint32_t share_size);
void tn_forget_survey(tn_survey *survey);
void tn_free_survey(const tn_allocator *allocator, tn_survey *survey);

// False after reporting a query that this game lacks the names for, or the context the rights.
bool tn_bind_query(const tn_context *context, const tn_query *query, tn_selection *selection);
// Puts a roll in spawn order, with prerequisites first, and reports a cycle.
bool tn_order_roll(tn_context *context, tn_roll *roll);

#endif
