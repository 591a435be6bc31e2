// Visiting entities in batches. A batch is a run of entities whose components lie in plain arrays, whatever the store.
//
//     for (tn_batch batch = {0}; tn_next(step, &batch);) {
//         Position *at = tn_write(&batch, Position);
//         for (int i = 0; i < batch.count; i++) at[i].y += batch.dt;
//     }
//
// Code that can change a world while it iterates (exclusive code, a system that destroys, a writer) gets batches of
// one, so that it never meets an entity that has stopped matching. So does an ordered system.
#ifndef TENET_QUERY_H
#define TENET_QUERY_H

#include "step.h"

// Start from zero. It holds nothing that needs freeing, so a loop may end early.
typedef struct tn_batch {
    int count;
    float dt;

    uint32_t source_, row_;
    bool is_last_;
    const uint32_t *slots_;
    tn_entity only_; // instead of `slots_`, in a batch of one, whose entity may be destroyed under it
    void *const *columns_;
    const tn_step *step_;
    const struct tn_query *query_;
} tn_batch;

// Moves to the next batch of the running system's, or bridge's, own query. False at the end.
TN_API bool tn_next(const tn_step *step, tn_batch *batch);

// The batch's `count` values of a component that its query names; NULL when it is optional and absent. Misuse is
// reported, and gives scratch memory, so that the loop does no harm. A reader has none to give, so it gets NULL,
// and the batch's `count` becomes 0.
#define tn_read(batch, T) ((const T *)tn_column_(batch, T##_key_(), TN_MAY_READ_, sizeof(T), #T))
#define tn_write(batch, T) ((T *)tn_column_(batch, T##_key_(), TN_MAY_WRITE_, sizeof(T), #T))
// For an id that is no component's, these give NULL and make the batch's `count` 0.
TN_API const void *tn_read_by_shape(tn_batch *batch, tn_shape shape);
TN_API void *tn_write_by_shape(tn_batch *batch, tn_shape shape);

// The entity whose values are at `index` in the batch's arrays. None when that is outside the batch.
TN_API tn_entity tn_entity_at(const tn_batch *batch, int index);

// Which entities to visit. The zero value selects them all.
typedef struct tn_query_desc {
    tn_types with, without, optional;
    const char *role; // a concept: the being claims it, and the entity still has all that it reveals
} tn_query_desc;

// A query with its names bound. It is a plain value, which any thread, world or runtime may use.
typedef struct tn_query {
    uint64_t keys_[3 * TN_MOST_TYPES];
    uint64_t role_;
    uint8_t counts_[3];
} tn_query;

// Fills `*query`, or tells the log what is wrong. A query that failed matches nothing, and using it is reported.
TN_API tn_status tn_make_query(const tn_knowledge *knowledge, const tn_query_desc *desc, tn_log log, tn_query *query);

// Like tn_next, for any query. A system must have declared a read of each shape in it, and one that spawns gets batches
// of one. A reader allocates nothing.
TN_API bool tn_next_in(const tn_step *step, const tn_query *query, tn_batch *batch);

// ---- Private from here on ----

// These are calls because a game may have hundreds of systems, and a copy in each would crowd the processor's cache.
TN_API bool tn_advance_(const tn_step *step, tn_batch *batch);
TN_API void *tn_column_(const tn_batch *batch, uint64_t key, int right, size_t size, const char *name);

// C gets these inline, and a binding calls the functions.
#define tn_next(...) tn_next_(__VA_ARGS__)
#define tn_entity_at(...) tn_entity_at_(__VA_ARGS__)

TN_INLINE_ bool tn_next_(const tn_step *step, tn_batch *batch) {
    return !batch->is_last_ && tn_advance_(step, batch);
}

TN_INLINE_ tn_entity tn_entity_at_(const tn_batch *batch, int index) {
    tn_entity entity = {0};
    if (TN_LIKELY_(index >= 0 && index < batch->count)) {
        if (!batch->slots_) return batch->only_;
        uint32_t slot = batch->slots_[index];
        entity.bits = (batch->step_->directory_->records[slot] >> 16 & TN_SLOT_MASK_) << TN_SLOT_BITS_ | slot;
    }
    return entity;
}

#endif
