// What a system or a bridge may touch, and the entities that it visits.
#ifndef TN_FRAME_SURVEY_H
#define TN_FRAME_SURVEY_H

#include "context.h"
#include "world/roll.h"

// The entities, laid out ahead as runs of plain arrays.
typedef struct tn_survey {
    tn_selection selection;
    tn_term_ *terms;
    tn_shape *shapes; // beside each term
    uint32_t term_count;
    TN_ARRAY(tn_run_) runs;
    TN_ARRAY(void *) columns;
    TN_ARRAY(tn_range) shares; // of the runs
    uint64_t version;          // 1 + the world's when the runs were found
} tn_survey;

// Binds a declaration's names, checks their kinds, and gives its rights by id. NULL after failing the set-up.
uint8_t *tn_bind_access(tn_realm *realm, tn_access *access, const char *user);
void tn_plan_survey(tn_realm *realm, const tn_access *access, const char *user, tn_survey *survey);

// Finds the runs again if the world has changed, in shares of at most `share_size`. False when memory runs out.
bool tn_refresh_survey(const tn_realm *realm, tn_survey *survey, uint32_t share_size);
void tn_show_share(tn_context *context, uint32_t share);
void tn_free_survey(const tn_allocator *allocator, tn_survey *survey);
// Puts a roll in spawn order, with prerequisites first, and reports a cycle.
bool tn_order_roll(tn_context *context, tn_roll *roll);

#endif
