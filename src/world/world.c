// Making and freeing a world, and walking what it holds.
#include "world.h"

#include "behaviour_slots.h"
#include "materialize.h"
#include "slots.h"
#include "tables.h"
#include "tracking.h"

static tn_storage storage_for(const tn_shape_record *shape, const tn_world_options *options) {
    if (shape->kind != TN_ASPECT && shape->kind != TN_COMPONENT) return TN_NOT_STORED;
    if (options->store) return TN_OWN_STORE;
    return options->sparse || (shape->flags & TN_SHAPE_SPARSE) ? TN_SPARSE : TN_DENSE;
}

static void hand_out_pegs(tn_world *world) {
    const tn_shape_index_ *index = &world->knowledge->shape_index;
    bool is_taken[TN_PEGS_] = {0};
    for (const tn_keyed_shape_ *entry = index->entries; entry <= index->entries + index->mask; entry++) {
        uint32_t peg = (uint32_t)(entry->key % TN_PEGS_);
        if (world->homes[entry->shape.id].storage != TN_DENSE || is_taken[peg]) continue;
        is_taken[peg] = true;
        world->homes[entry->shape.id].peg = peg + 1;
    }
}

static bool make_homes(tn_world *world, const tn_world_options *options) {
    const tn_catalog *catalog = &world->knowledge->catalog;
    world->homes = tn_arena_allocate(&world->lasting, catalog->shapes.count * sizeof *world->homes);
    if (!world->homes) return false;
    size_t largest = 1;
    for (uint32_t id = 1; id < catalog->shapes.count; id++) {
        const tn_shape_record *shape = &catalog->shapes.items[id];
        world->homes[id] = (tn_home){.size = shape->size,
                                     .storage = (uint8_t)storage_for(shape, options),
                                     .hint = 1U << id % TN_HINT_BITS,
                                     .set.size = shape->size,
                                     .dormant.size = shape->size};
        if (shape->size > largest) largest = shape->size;
    }
    hand_out_pegs(world);
    world->scratch = tn_arena_allocate(&world->lasting, tn_align_up(largest, TN_MOST_ALIGNMENT));
    return world->scratch != NULL;
}

bool tn_world_init(tn_world *world, const tn_world_options *options) {
    const tn_knowledge *knowledge = options->pool->knowledge;
    const tn_allocator *allocator = options->pool->allocator;
    *world = (tn_world){
        .shape_count = knowledge->catalog.shapes.count,
        .knowledge = knowledge,
        .allocator = allocator,
        .pool = options->pool,
        .mark = options->mark,
        .version = 1,
        .next_serial = 1,
        .started = 1,
        .store = options->store ? *options->store : (tn_store_desc){0},
        .lasting.allocator = allocator,
        .step_arena.allocator = allocator,
        .hold_arena.allocator = allocator,
        .notice_arena.allocator = allocator,
        .families.size = sizeof(tn_family),
        .names.size = sizeof(tn_name),
        .persistent = tn_find_shape(knowledge, "Persistent"),
        .dormant.size = sizeof(tn_dormancy),
        .late_starters.size = 1,
    };
    world->placings = tn_arena_allocate(&world->lasting, knowledge->catalog.layouts.count * sizeof *world->placings);
    return world->placings && make_homes(world, options) && tn_make_first_tables(world) && tn_find_slot_shapes(world) &&
           tn_start_tracking(world);
}

void tn_world_free(tn_world *world) {
    const tn_allocator *allocator = world->allocator;
    if (!allocator) return;
    tn_stop_tracking(world);
    tn_free_slots(world);
    tn_free_tables(world);
    for (uint32_t id = 0; world->homes && id < world->shape_count; id++) {
        tn_set_free(allocator, &world->homes[id].set);
        tn_set_free(allocator, &world->homes[id].dormant);
        tn_array_free(allocator, &world->homes[id].tables);
    }
    tn_array_free(allocator, &world->loose_shapes);
    tn_array_free(allocator, &world->set_hints);
    tn_array_free(allocator, &world->newborn);
    tn_array_free(allocator, &world->held);
    tn_array_free(allocator, &world->endings);
    tn_array_free(allocator, &world->graves);
    tn_array_free(allocator, &world->followed_shapes);
    tn_array_free(allocator, &world->notices);
    tn_array_free(allocator, &world->slot_shapes);
    tn_array_free(allocator, &world->spawned);
    tn_map_free(allocator, &world->graves_by_slot);
    tn_map_free(allocator, &world->standing_gains);
    tn_map_free(allocator, &world->slots_by_name);
    tn_set_free(allocator, &world->families);
    tn_set_free(allocator, &world->names);
    tn_set_free(allocator, &world->dormant);
    tn_set_free(allocator, &world->late_starters);
    tn_touches_free(allocator, &world->stirred);
    tn_arena_free(&world->step_arena);
    tn_arena_free(&world->hold_arena);
    tn_arena_free(&world->notice_arena);
    tn_arena_free(&world->lasting);
    *world = (tn_world){0};
}

bool tn_follow(tn_world *world, tn_shape shape) {
    if (world->homes[shape.id].followed) return true;
    return world->homes[shape.id].followed = tn_array_push(world->allocator, &world->followed_shapes, shape.id);
}

void tn_visit_components(const tn_world *world, uint32_t slot, tn_component_visitor *visit, void *user) {
    if (tn_table_at(world, slot) < TN_BARE_TABLE) {
        for (tn_shape shape = {1}; shape.id < world->shape_count; shape.id++) {
            void *value = tn_drafted_value(world, slot, shape);
            if (value) visit(user, shape, value);
        }
        return;
    }
    // A merge of two ascending lists.
    const tn_table *table = &world->tables.items[tn_table_at(world, slot)];
    const tn_indexes *loose = &world->loose_shapes;
    for (uint32_t dense = 0, other = 0; dense < table->column_count || other < loose->count;) {
        bool dense_is_next = other == loose->count ||
                             (dense < table->column_count && table->columns[dense].shape.id < loose->items[other]);
        tn_shape shape = dense_is_next ? table->columns[dense++].shape : (tn_shape){loose->items[other++]};
        void *value = tn_value_at(world, slot, shape);
        if (value) visit(user, shape, value);
    }
}

static void mark_own_store(const tn_world *world, tn_shape shape) {
    for (uint32_t slot = 0; slot < world->directory.record_count; slot++) {
        const void *value = tn_value_at(world, slot, shape);
        if (value) tn_pool_mark(world->pool, shape, value, 1);
    }
}

static void mark_columns(const tn_world *world, tn_shape shape, const tn_indexes *tables) {
    for (uint32_t i = 0; i < tables->count; i++) {
        const uint8_t *column = tn_column_of(world, tables->items[i], shape);
        if (column) tn_pool_mark(world->pool, shape, column, world->tables.items[tables->items[i]].count);
    }
}

void tn_mark_world(const tn_world *world) {
    for (tn_shape shape = {1}; shape.id < world->shape_count; shape.id++) {
        const tn_home *home = &world->homes[shape.id];
        if (!tn_may_hold_pool_ids(world->knowledge, shape)) continue;
        mark_columns(world, shape, &home->tables);
        mark_columns(world, shape, &world->dormant_order);
        tn_pool_mark(world->pool, shape, home->dormant.values, home->dormant.slots.count);
        tn_pool_mark(world->pool, shape, home->set.values, home->set.slots.count);
        if (home->storage == TN_OWN_STORE && home->in_use) mark_own_store(world, shape);
    }
    for (uint32_t i = 0; i < world->names.slots.count; i++) {
        tn_pool_mark_text(world->pool, ((const tn_name *)tn_set_value(&world->names, i))->text);
    }
}
