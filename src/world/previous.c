// Keeping previous values. A place that is left over from an earlier step does no harm, since each is checked against
// the slot that it holds, so nothing needs clearing.
#include "previous.h"

#include "selection.h"

bool tn_keep_previous_values(const tn_world *world, tn_shape shape, tn_previous_values *previous) {
    tn_set *kept = &previous->values;
    kept->size = world->homes[shape.id].size;
    kept->slots.count = 0;

    tn_selection selection = {.with = {shape}, .with_count = 1};
    tn_cursor cursor = {0};
    const uint32_t *slots = NULL;
    for (uint32_t count; (count = tn_next_run(world, &selection, &cursor, &slots));) {
        uint32_t first = kept->slots.count;
        if (!tn_set_reserve(world->allocator, kept, first + count, world->directory.record_count) ||
            !tn_array_reserve(world->allocator, &previous->tags, first + count)) {
            kept->slots.count = 0;
            return false;
        }
        memcpy(tn_set_value(kept, first), tn_value_at(world, slots[0], shape), (size_t)count * kept->size);
        memcpy(kept->slots.items + first, slots, count * sizeof *slots);
        for (uint32_t i = 0; i < count; i++) {
            kept->places.items[slots[i]] = first + i + 1;
            previous->tags.items[first + i] = tn_tag_at(world, slots[i]);
        }
        kept->slots.count += count;
    }
    return true;
}

void tn_previous_values_free(const tn_allocator *allocator, tn_previous_values *previous) {
    tn_set_free(allocator, &previous->values);
    tn_array_free(allocator, &previous->tags);
}

// ---- Whole tables ----

static bool keep_table(const tn_allocator *allocator, const tn_table *table, tn_previous_tables *previous) {
    if (!tn_array_reserve(allocator, &previous->columns, (size_t)previous->columns.count + table->column_count))
        return false;
    tn_allocator aligned = tn_line_allocator(allocator);
    for (const tn_column *column = table->columns; column < table->columns + table->column_count; column++) {
        size_t offset = tn_align_up(previous->bytes.count, TN_MOST_ALIGNMENT);
        size_t size = (size_t)table->count * column->size;
        if (!tn_array_reserve(&aligned, &previous->bytes, offset + size)) return false;
        memcpy(previous->bytes.items + offset, column->values, size);
        previous->bytes.count = (uint32_t)(offset + size);
        previous->columns.items[previous->columns.count++] =
            (tn_previous_column){column->shape, column->size, (uint32_t)offset};
    }
    return true;
}

bool tn_keep_previous_tables(const tn_world *world, tn_previous_tables *previous) {
    const tn_allocator *allocator = world->allocator;
    previous->records.count = previous->columns.count = previous->bytes.count = 0;
    if (!world->directory.record_count) return true;
    if (!tn_array_reserve(allocator, &previous->first_columns, (size_t)world->tables.count + 1)) return false;
    for (uint32_t i = 0; i < world->tables.count; i++) {
        const tn_table *table = &world->tables.items[i];
        previous->first_columns.items[i] = previous->columns.count;
        if (table->count && table->column_count && !table->is_dormant && !keep_table(allocator, table, previous))
            return false;
    }
    previous->first_columns.items[world->tables.count] = previous->columns.count;
    return tn_array_append(allocator, &previous->records, world->directory.records, world->directory.record_count);
}

void tn_previous_tables_free(const tn_allocator *allocator, tn_previous_tables *previous) {
    tn_array_free(allocator, &previous->records);
    tn_array_free(allocator, &previous->first_columns);
    tn_array_free(allocator, &previous->columns);
    tn_allocator aligned = tn_line_allocator(allocator);
    tn_array_free(&aligned, &previous->bytes);
}

const void *tn_previous_in_tables(const tn_previous_tables *previous, tn_entity entity, tn_shape shape) {
    if (tn_slot_of(entity) >= previous->records.count) return NULL;
    uint64_t record = previous->records.items[tn_slot_of(entity)];
    if (tn_tag_in(record) != entity.bits >> TN_SLOT_BITS_) return NULL;
    const uint32_t *first = &previous->first_columns.items[(uint16_t)record];
    for (uint32_t i = first[0]; i < first[1]; i++) {
        const tn_previous_column *column = &previous->columns.items[i];
        if (column->shape.id == shape.id)
            return previous->bytes.items + column->offset + (size_t)(record >> 40) * column->size;
    }
    return NULL;
}
