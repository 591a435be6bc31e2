// The message queue: messages in the order sent, with those of each shape in one array.
#ifndef TN_FRAME_STATE_MESSAGE_QUEUE_H
#define TN_FRAME_STATE_MESSAGE_QUEUE_H

#include "context.h"

// Messages of one shape that were sent in a row: a stretch of that shape's bytes. The last span is still open, and
// ends where its array does, so that a step's outbox can add to it.
typedef struct tn_message_span {
    tn_shape shape;
    uint32_t start, end;
} tn_message_span;

typedef struct tn_message_queue {
    tn_bytes *values; // by shape, from tn_line_allocator
    TN_ARRAY(tn_message_span) spans;
    tn_step *sender; // whose outbox may point into the last span
} tn_message_queue;

// NULL for `value` sends the defaults. Returns the copy, or NULL when memory runs out.
void *tn_send(const tn_runtime *runtime, tn_message_queue *queue, tn_shape shape, const void *value);
// The same for `size` bytes of messages.
void *tn_send_all(const tn_runtime *runtime, tn_message_queue *queue, tn_shape shape, const void *values,
                  uint32_t size);
void tn_empty_message_queue(tn_message_queue *queue);
// It must have one.
void tn_drop_last_message(const tn_runtime *runtime, tn_message_queue *queue);
void tn_swap_message_queues(tn_message_queue *one, tn_message_queue *other);

static inline tn_message_span tn_span_at(const tn_message_queue *queue, uint32_t index) {
    tn_message_span span = queue->spans.items[index];
    if (index + 1 == queue->spans.count) span.end = queue->values[span.shape.id].count;
    return span;
}

// One message, in a walk through a queue. Start from zero.
typedef struct tn_queued_message {
    tn_shape shape;
    void *value;
    uint32_t span, passed; // the bytes of that span that have been read
} tn_queued_message;

bool tn_next_message(const tn_runtime *runtime, const tn_message_queue *queue, tn_queued_message *message);
uint32_t tn_count_messages(const tn_runtime *runtime, const tn_message_queue *queue);

#endif
