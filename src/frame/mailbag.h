// The mailbag: messages in the order sent, with those of each shape in one array.
#ifndef TN_FRAME_MAILBAG_H
#define TN_FRAME_MAILBAG_H

#include "context.h"

// Messages of one shape that were sent in a row: a stretch of that shape's bytes. The last bundle is still open, and
// ends where its array does, so that a step's outbox can add to it.
typedef struct tn_bundle {
    tn_shape shape;
    uint32_t start, end;
} tn_bundle;

typedef struct tn_mailbag {
    tn_bytes *values; // by shape
    TN_ARRAY(tn_bundle) bundles;
    tn_step *sender; // whose outbox may point into the last bundle
} tn_mailbag;

// NULL for `value` sends the defaults. Returns the copy, or NULL when memory runs out.
void *tn_send(const tn_runtime *runtime, tn_mailbag *bag, tn_shape shape, const void *value);
// The same for `size` bytes of messages.
void *tn_send_all(const tn_runtime *runtime, tn_mailbag *bag, tn_shape shape, const void *values, uint32_t size);
void tn_empty_mailbag(tn_mailbag *bag);
void tn_swap_mailbags(tn_mailbag *one, tn_mailbag *other);

static inline tn_bundle tn_bundle_at(const tn_mailbag *bag, uint32_t index) {
    tn_bundle bundle = bag->bundles.items[index];
    if (index + 1 == bag->bundles.count) bundle.end = bag->values[bundle.shape.id].count;
    return bundle;
}

// One message, in a walk through a bag. Start from zero.
typedef struct tn_letter {
    tn_shape shape;
    void *value;
    uint32_t bundle, passed; // the bytes of that bundle that have been read
} tn_letter;

bool tn_next_letter(const tn_runtime *runtime, const tn_mailbag *bag, tn_letter *letter);
uint32_t tn_count_letters(const tn_runtime *runtime, const tn_mailbag *bag);

#endif
