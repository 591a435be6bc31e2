// Signals, which are facts that last one step, and events, which channels carry to listeners.
// Each is sent as a `const T *`, and copied. NULL sends the shape's defaults.
#ifndef TENET_MESSAGE_H
#define TENET_MESSAGE_H

#include "step.h"

// A system must declare it under `publishes`. What is published after the waves is delivered in the next step.
#define tn_publish(step, T, ...) \
    tn_send_(step, tn_publish_by_shape, ~T##_key_(), T##_key_(), sizeof(T), TN_TYPED_(T, __VA_ARGS__), #T)
TN_API tn_status tn_publish_by_shape(tn_step *step, tn_shape signal, const void *value);

// This step's signals of one kind, in order, for a system or bridge that declares it under `consumes`. Their number
// goes to `*count`. The runtime owns the array, which is good until the caller returns or publishes another.
#define tn_signals(step, T, count) ((const T *)tn_signals_by_shape(step, TN_SHAPE(step, T), count))
TN_API const void *tn_signals_by_shape(const tn_step *step, tn_shape signal, int *count);

// Calls the event's listeners now. Only exclusive code, and the program between ticks, may emit.
#define tn_emit(step, T, ...) tn_emit_by_shape(step, TN_SHAPE(step, T), TN_TYPED_(T, __VA_ARGS__))
TN_API tn_status tn_emit_by_shape(tn_step *step, tn_shape event, const void *value);

// Queues the event for the drain at the end of the step. Any system may post.
#define tn_post(step, T, ...) \
    tn_send_(step, tn_post_by_shape, T##_key_(), T##_key_(), sizeof(T), TN_TYPED_(T, __VA_ARGS__), #T)
TN_API tn_status tn_post_by_shape(tn_step *step, tn_shape event, const void *value);

// Hears a signal or an event. `self` is the entity that it belongs to, or none. It is exclusive code.
typedef void tn_message_callback(tn_step *step, tn_entity self, const void *message);

typedef struct tn_listener {
    uint64_t id;
} tn_listener;

typedef struct tn_listener_desc {
    tn_shape event;
    tn_entity owner; // if not none, the listener ends with it
    tn_message_callback *run;
    void *user;
} tn_listener_desc;

// Only exclusive code, and the program between ticks, may call these two.

// Adds a listener, or returns one whose id is 0. One that is added while an event is being delivered misses that event.
TN_API tn_listener tn_listen(tn_step *step, const tn_listener_desc *desc);
// Removes a listener, which is not called again. TN_STALE_HANDLE when it has ended already.
TN_API tn_status tn_unlisten(tn_step *step, tn_listener listener);

// ---- Private from here on ----

typedef tn_status tn_sender_(tn_step *step, tn_shape shape, const void *value);

// A message of the same shape as the step's last one is sent inline. `pass` is what the outbox's key must be:
// the shape's, inverted for a signal, so that posting a signal is still refused.
TN_INLINE_ tn_status tn_send_(tn_step *step, tn_sender_ *send, uint64_t pass, uint64_t key, size_t size,
                              const void *value, const char *name) {
    tn_outbox_ *outbox = &step->outbox_;
    if (TN_LIKELY_(value && outbox->key == pass && outbox->at < outbox->limit)) {
        uint32_t at = outbox->at;
        *outbox->used = outbox->at = at + (uint32_t)size;
        memcpy(outbox->bytes + at, value, size);
        return TN_OK;
    }
    // With no call taking its address, a small message can stay in registers on the way above.
    uint64_t copy[8];
    if (size > sizeof copy) return send(step, tn_shape_for_(step, key, name), value);
    if (value) memcpy(copy, value, size);
    return send(step, tn_shape_for_(step, key, name), value ? copy : NULL);
}

#endif
