// Signals and events that wait to be heard, and those who listen.
#ifndef TN_FRAME_MESSAGES_H
#define TN_FRAME_MESSAGES_H

#include "context.h"

typedef struct tn_letter {
    tn_shape shape;
    uint32_t index; // among those of its shape
} tn_letter;

// Messages in the order sent, with those of each shape in one array.
typedef struct tn_mailbag {
    tn_bytes *values; // by shape
    TN_ARRAY(tn_letter) letters;
} tn_mailbag;

typedef struct tn_listening {
    uint64_t id;
    tn_listener_desc desc; // `run` is NULL once it is removed
} tn_listening;

// NULL for `value` sends the defaults. Returns the copy, or NULL when memory runs out.
void *tn_send(const tn_runtime *runtime, tn_mailbag *bag, tn_shape shape, const void *value);
void tn_empty_mailbag(tn_mailbag *bag);
void tn_swap_mailbags(tn_mailbag *one, tn_mailbag *other);

void tn_deliver_signals(tn_realm *realm);
void tn_drain_events(tn_realm *realm);
void tn_forget_ended_listeners(tn_realm *realm);

#endif
