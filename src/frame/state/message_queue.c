// Putting messages in a message queue, and reading them back.
#include "runtime.h"

static void close_outbox(tn_message_queue *queue) {
    if (queue->sender) queue->sender->outbox_.key = 0;
    queue->sender = NULL;
}

static bool open_bundle(const tn_allocator *allocator, tn_message_queue *queue, tn_shape shape) {
    uint32_t count = queue->spans.count;
    if (count && queue->spans.items[count - 1].shape.id == shape.id) return true;
    if (count) queue->spans.items[count - 1] = tn_span_at(queue, count - 1);
    return tn_array_push(allocator, &queue->spans, (tn_message_span){shape, queue->values[shape.id].count, 0});
}

static bool grow_values(const tn_allocator *allocator, tn_bytes *values, uint32_t added) {
    tn_allocator aligned = tn_line_allocator(allocator);
    return tn_array_reserve(&aligned, values, (size_t)values->count + added);
}

void *tn_send_all(const tn_runtime *runtime, tn_message_queue *queue, tn_shape shape, const void *values,
                  uint32_t size) {
    tn_bytes *kept = &queue->values[shape.id];
    // A program may send again a message that it is reading from this very array.
    uintptr_t offset = (uintptr_t)values - (uintptr_t)kept->items;
    bool is_inside = offset < kept->count;
    close_outbox(queue);
    if (((size_t)kept->count + size > kept->capacity && !grow_values(runtime->allocator, kept, size)) ||
        !open_bundle(runtime->allocator, queue, shape)) {
        return NULL;
    }
    uint8_t *copy = kept->items + kept->count;
    tn_copy_value(copy, is_inside ? kept->items + offset : values, size);
    kept->count += size;
    return copy;
}

void *tn_send(const tn_runtime *runtime, tn_message_queue *queue, tn_shape shape, const void *value) {
    return tn_send_all(runtime, queue, shape, value ? value : tn_shape_defaults(runtime->knowledge, shape),
                       tn_shape_record_of(runtime->knowledge, shape)->size);
}

void tn_empty_message_queue(tn_message_queue *queue) {
    close_outbox(queue);
    for (uint32_t i = 0; i < queue->spans.count; i++) queue->values[queue->spans.items[i].shape.id].count = 0;
    queue->spans.count = 0;
}

void tn_drop_last_message(const tn_runtime *runtime, tn_message_queue *queue) {
    tn_message_span last = queue->spans.items[queue->spans.count - 1];
    tn_bytes *values = &queue->values[last.shape.id];
    close_outbox(queue);
    values->count -= tn_shape_record_of(runtime->knowledge, last.shape)->size;
    if (values->count == last.start) queue->spans.count--;
}

void tn_swap_message_queues(tn_message_queue *one, tn_message_queue *other) {
    close_outbox(one);
    close_outbox(other);
    tn_message_queue held = *one;
    *one = *other;
    *other = held;
}

bool tn_next_message(const tn_runtime *runtime, const tn_message_queue *queue, tn_queued_message *message) {
    for (; message->span < queue->spans.count; message->span++, message->passed = 0) {
        tn_message_span span = tn_span_at(queue, message->span);
        if (span.start + message->passed == span.end) continue;
        message->shape = span.shape;
        message->value = queue->values[span.shape.id].items + span.start + message->passed;
        message->passed += tn_shape_record_of(runtime->knowledge, span.shape)->size;
        return true;
    }
    return false;
}

uint32_t tn_count_messages(const tn_runtime *runtime, const tn_message_queue *queue) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < queue->spans.count; i++) {
        tn_message_span span = tn_span_at(queue, i);
        count += (span.end - span.start) / tn_shape_record_of(runtime->knowledge, span.shape)->size;
    }
    return count;
}
