// Putting messages in a mailbag, and reading them back.
#include "frame.h"

static void close_outbox(tn_mailbag *bag) {
    if (bag->sender) bag->sender->outbox_.key = 0;
    bag->sender = NULL;
}

static bool open_bundle(const tn_allocator *allocator, tn_mailbag *bag, tn_shape shape) {
    uint32_t count = bag->bundles.count;
    if (count && bag->bundles.items[count - 1].shape.id == shape.id) return true;
    if (count) bag->bundles.items[count - 1] = tn_bundle_at(bag, count - 1);
    return tn_array_push(allocator, &bag->bundles, (tn_bundle){shape, bag->values[shape.id].count, 0});
}

void *tn_send_all(const tn_runtime *runtime, tn_mailbag *bag, tn_shape shape, const void *values, uint32_t size) {
    tn_bytes *kept = &bag->values[shape.id];
    // A program may send again a message that it is reading from this very array.
    uintptr_t offset = (uintptr_t)values - (uintptr_t)kept->items;
    bool is_inside = offset < kept->count;
    close_outbox(bag);
    if (!tn_array_reserve(runtime->allocator, kept, (size_t)kept->count + size) ||
        !open_bundle(runtime->allocator, bag, shape)) {
        return NULL;
    }
    uint8_t *copy = kept->items + kept->count;
    tn_copy_value(copy, is_inside ? kept->items + offset : values, size);
    kept->count += size;
    return copy;
}

void *tn_send(const tn_runtime *runtime, tn_mailbag *bag, tn_shape shape, const void *value) {
    return tn_send_all(runtime, bag, shape, value ? value : tn_shape_defaults(runtime->knowledge, shape),
                       tn_shape_record_of(runtime->knowledge, shape)->size);
}

void tn_empty_mailbag(tn_mailbag *bag) {
    close_outbox(bag);
    for (uint32_t i = 0; i < bag->bundles.count; i++) bag->values[bag->bundles.items[i].shape.id].count = 0;
    bag->bundles.count = 0;
}

void tn_swap_mailbags(tn_mailbag *one, tn_mailbag *other) {
    close_outbox(one);
    close_outbox(other);
    tn_mailbag held = *one;
    *one = *other;
    *other = held;
}

bool tn_next_letter(const tn_runtime *runtime, const tn_mailbag *bag, tn_letter *letter) {
    for (; letter->bundle < bag->bundles.count; letter->bundle++, letter->passed = 0) {
        tn_bundle bundle = tn_bundle_at(bag, letter->bundle);
        if (bundle.start + letter->passed == bundle.end) continue;
        letter->shape = bundle.shape;
        letter->value = bag->values[bundle.shape.id].items + bundle.start + letter->passed;
        letter->passed += tn_shape_record_of(runtime->knowledge, bundle.shape)->size;
        return true;
    }
    return false;
}

uint32_t tn_count_letters(const tn_runtime *runtime, const tn_mailbag *bag) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < bag->bundles.count; i++) {
        tn_bundle bundle = tn_bundle_at(bag, i);
        count += (bundle.end - bundle.start) / tn_shape_record_of(runtime->knowledge, bundle.shape)->size;
    }
    return count;
}
