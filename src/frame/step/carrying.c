// Replacing the pool under presentation, whose worlds a restore leaves as they are.
#include "step.h"

#include "world/names.h"

#include <string.h>

typedef struct carrier {
    tn_pool *pool;
    tn_dictionary old;
    bool has_failed;
} carrier;

// After a failure it is empty.
static tn_text carry_text(carrier *from, tn_text text) {
    if (text.id & TN_MADE_IN_PLAY) from->has_failed |= !tn_pool_text(from->pool, tn_text_in(&from->old, text), &text);
    return text;
}

static void carry_field(const tn_walk *walk, const tn_field_record *field, size_t offset) {
    carrier *from = walk->user;
    if (!tn_field_has(field, TN_IS_POOLED)) return;
    void *at = (void *)(walk->bytes + offset);
    tn_value value = tn_read_value(field, at);
    if (!tn_field_has(field, TN_HAS_ITEMS)) {
        value.text = carry_text(from, value.text);
    } else if (value.list.id & TN_MADE_IN_PLAY) {
        tn_slice items = tn_items_in(&from->old, field, at);
        void *copy = NULL;
        value.list.id = 0;
        if (items.count) from->has_failed |= !tn_pool_list(from->pool, items, &value.list, &copy);
        if (copy) tn_walk_items(walk, field, (tn_slice){copy, items.count, items.item_size});
    }
    tn_write_value(field, at, value);
}

static void carry_value(void *user, tn_shape shape, void *value) {
    const tn_pool *pool = ((carrier *)user)->pool;
    if (tn_may_hold_pool_ids(pool->knowledge, shape))
        tn_walk_shape(&(tn_walk){pool->dictionary.catalog, carry_field, value, user}, shape, 0);
}

static void carry_messages(carrier *from, const tn_runtime *runtime, const tn_message_queue *queue) {
    for (tn_queued_message message = {0}; tn_next_message(runtime, queue, &message);)
        carry_value(from, message.shape, message.value);
}

static void carry_world(carrier *from, tn_runner *runner) {
    const tn_runtime *runtime = runner->runtime;
    tn_world *world = &runner->world;
    for (uint32_t slot = 0; slot < world->directory.record_count; slot++) {
        if (tn_table_at(world, slot) != TN_DEAD_TABLE) tn_visit_components(world, slot, carry_value, from);
    }
    for (uint32_t i = 0; i < world->names.slots.count; i++) {
        tn_name *name = tn_set_value(&world->names, i);
        name->text = carry_text(from, name->text);
    }
    tn_index_names(world);
    for (tn_shape shape = {1}; shape.id < runtime->shape_count; shape.id++) {
        if (tn_shape_record_of(runtime->knowledge, shape)->kind == TN_RESOURCE)
            carry_value(from, shape, runner->resources + runtime->facts[shape.id].resource_offset);
    }
    carry_messages(from, runtime, &runner->signals);
    carry_messages(from, runtime, &runner->later);
    carry_messages(from, runtime, &runner->posted);
    for (uint32_t i = 0; i < runner->slow_systems.count; i++)
        carry_messages(from, runtime, &tn_slow_system(runner, i)->interval->signals);
}

bool tn_replace_pool(tn_runtime *runtime, const tn_slice *entries, uint32_t count) {
    tn_pool *pool = &runtime->pool;
    carrier from = {.pool = pool, .old.catalog = pool->dictionary.catalog};
    uint32_t old_count = pool->dictionary.made.count;
    bool is_replaced =
        (!old_count || tn_array_append(runtime->allocator, &from.old.made, pool->dictionary.made.items, old_count)) &&
        tn_pool_replace(pool, entries, count);
    for (tn_runner *runner = runtime->runners; is_replaced && runner < runtime->runners + runtime->runner_count;
         runner++) {
        if (runner->is_omitted) continue;
        if (runner->desc->presentation) carry_world(&from, runner);
        carry_messages(&from, runtime, &runner->shown.owed);
    }
    tn_array_free(runtime->allocator, &from.old.made);
    return is_replaced && !from.has_failed;
}
