// Dense tables: finding them by their shapes, growing them, and moving rows.
#include "tables.h"

#include "base/hash.h"

enum { FEWEST_ROWS = 4 };

// ---- Finding and making ----

// The directory has a row of pointers for each table, one for each shape.
static bool reserve_directory(tn_world *world, uint32_t rows) {
    if (rows <= world->directory_rows) return true;
    uint32_t grown = world->directory_rows ? world->directory_rows * 2 : 8;
    size_t row_size = world->directory.shape_count * sizeof(void *);
    size_t old_size = world->directory_rows * row_size;
    void **columns = tn_reallocate(world->allocator, world->directory.columns, old_size, grown * row_size);
    if (!columns) return false;
    memset((char *)columns + old_size, 0, grown * row_size - old_size);
    world->directory.columns = columns;
    world->directory_rows = grown;
    return true;
}

static bool comes_before(const tn_table *one, const tn_table *other) {
    for (uint32_t i = 0; i < one->column_count && i < other->column_count; i++) {
        if (one->columns[i].shape.id != other->columns[i].shape.id) {
            return one->columns[i].shape.id < other->columns[i].shape.id;
        }
    }
    return one->column_count < other->column_count;
}

// The list has room for it.
static void insert_in_order(const tn_world *world, tn_indexes *list, uint32_t table) {
    uint32_t low = 0;
    for (uint32_t high = list->count; low < high;) {
        uint32_t middle = (low + high) / 2;
        if (comes_before(&world->tables.items[list->items[middle]], &world->tables.items[table])) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    memmove(list->items + low + 1, list->items + low, (list->count++ - low) * sizeof *list->items);
    list->items[low] = table;
}

static uint32_t add_table(tn_world *world, const tn_shape *shapes, uint32_t count, uint64_t key) {
    const tn_allocator *allocator = world->allocator;
    uint32_t index = world->tables.count;
    bool roomy = index < TN_MOST_TABLES && reserve_directory(world, index + 1) &&
                 tn_array_reserve(allocator, &world->tables, index + 1) &&
                 tn_array_reserve(allocator, &world->table_order, index + 1);
    for (uint32_t i = 0; roomy && i < count; i++) {
        tn_indexes *tables = &world->homes[shapes[i].id].tables;
        roomy = tn_array_reserve(allocator, tables, tables->count + 1);
    }
    tn_column *columns = roomy ? tn_arena_allocate(&world->lasting, count * sizeof *columns) : NULL;
    if (!columns || !tn_map_put(allocator, &world->tables_by_hash, key, index)) return 0;

    for (uint32_t i = 0; i < count; i++) columns[i] = (tn_column){NULL, world->homes[shapes[i].id].size, shapes[i]};
    world->tables.items[world->tables.count++] =
        (tn_table){.columns = columns, .column_count = count, .last_being = UINT32_MAX};
    insert_in_order(world, &world->table_order, index);
    for (uint32_t i = 0; i < count; i++) insert_in_order(world, &world->homes[shapes[i].id].tables, index);
    world->version++;
    return index;
}

static bool has_exactly(const tn_table *table, const tn_shape *shapes, uint32_t count) {
    for (uint32_t i = 0; i < count && i < table->column_count; i++) {
        if (table->columns[i].shape.id != shapes[i].id) return false;
    }
    return table->column_count == count;
}

uint32_t tn_table_of(tn_world *world, const tn_shape *shapes, uint32_t count) {
    // Sets of shapes whose hashes collide take the next key.
    for (uint64_t key = count ? tn_hash_bytes(shapes, count * sizeof *shapes) : 0;; key++) {
        uint32_t table = tn_map_get(&world->tables_by_hash, key);
        if (!table) return add_table(world, shapes, count, key);
        if (has_exactly(&world->tables.items[table], shapes, count)) return table;
    }
}

uint32_t tn_neighbour_of(tn_world *world, uint32_t table, tn_shape shape) {
    uint64_t key = tn_pair_key(table, shape.id);
    uint32_t neighbour = tn_map_get(&world->neighbours, key);
    if (neighbour) return neighbour;

    const tn_column *columns = world->tables.items[table].columns;
    uint32_t column_count = world->tables.items[table].column_count;
    size_t size = (column_count + 1) * sizeof(tn_shape);
    tn_shape *shapes = tn_allocate(world->allocator, size);
    if (!shapes) return 0;
    uint32_t count = 0;
    uint32_t at = 0;
    for (; at < column_count && columns[at].shape.id < shape.id; at++) shapes[count++] = columns[at].shape;
    if (at < column_count && columns[at].shape.id == shape.id) {
        at++;
    } else {
        shapes[count++] = shape;
    }
    for (; at < column_count; at++) shapes[count++] = columns[at].shape;
    neighbour = tn_table_of(world, shapes, count);
    tn_release(world->allocator, shapes, size);
    return neighbour && tn_map_put(world->allocator, &world->neighbours, key, neighbour) ? neighbour : 0;
}

bool tn_make_first_tables(tn_world *world) {
    return tn_array_extend(world->allocator, &world->tables, TN_BARE_TABLE) && tn_table_of(world, NULL, 0);
}

void tn_free_tables(tn_world *world) {
    const tn_allocator *allocator = world->allocator;
    for (uint32_t i = 0; i < world->tables.count; i++) {
        tn_release(allocator, world->tables.items[i].block, world->tables.items[i].block_size);
    }
    tn_release(allocator, world->directory.columns,
               (size_t)world->directory_rows * world->directory.shape_count * sizeof(void *));
    tn_array_free(allocator, &world->tables);
    tn_array_free(allocator, &world->table_order);
    tn_map_free(allocator, &world->tables_by_hash);
    tn_map_free(allocator, &world->neighbours);
}

// ---- Rows ----

// Capacities are powers of two, so without a gap every column would start in the same set of the processor's cache.
static uint64_t column_room(uint32_t capacity, uint32_t size) {
    enum { PAGE = 4096, GAP = 5 * TN_LINE_SIZE };
    uint64_t room = ((uint64_t)capacity * size + TN_COLUMN_SLACK + TN_LINE_SIZE - 1) / TN_LINE_SIZE * TN_LINE_SIZE;
    return room < PAGE ? room : room + GAP;
}

bool tn_grow_table(tn_world *world, uint32_t table, uint32_t rows) {
    tn_table *grown = &world->tables.items[table];
    uint32_t capacity = grown->capacity ? grown->capacity : FEWEST_ROWS;
    if (rows > TN_SLOT_MASK_ + 1U) return false;
    while (capacity < rows) capacity *= 2;
    uint64_t size = TN_LINE_SIZE + column_room(capacity, sizeof *grown->slots);
    for (uint32_t i = 0; i < grown->column_count; i++) size += column_room(capacity, grown->columns[i].size);
    void *block = size < SIZE_MAX / 2 ? tn_reallocate(world->allocator, NULL, 0, (size_t)size) : NULL;
    if (!block) return false;

    uint8_t *next = tn_align_pointer(block, TN_LINE_SIZE);
    for (uint32_t i = 0; i < grown->column_count; i++) {
        tn_column *column = &grown->columns[i];
        if (grown->count) memcpy(next, column->values, (size_t)grown->count * column->size);
        column->values = next;
        world->directory.columns[(size_t)table * world->directory.shape_count + column->shape.id] = next;
        next += column_room(capacity, column->size);
    }
    if (grown->count) memcpy(next, grown->slots, grown->count * sizeof *grown->slots);
    grown->slots = (uint32_t *)(void *)next;
    tn_release(world->allocator, grown->block, grown->block_size);
    grown->block = block;
    grown->block_size = (size_t)size;
    grown->capacity = capacity;
    world->version++;
    return true;
}

void tn_note_being(tn_table *table, tn_being being) {
    table->last_being = being.id;
    if (table->being_count > TN_MOST_NOTED_BEINGS) return;
    for (uint32_t i = 0; i < table->being_count; i++) {
        if (table->beings[i] == being.id) return;
    }
    if (table->being_count < TN_MOST_NOTED_BEINGS) table->beings[table->being_count] = being.id;
    table->being_count++;
}

void tn_remove_row(tn_world *world, uint32_t table, uint32_t row) {
    tn_table *rows = &world->tables.items[table];
    uint32_t last = --rows->count;
    world->version++;
    if (row == last) return;
    for (uint32_t i = 0; i < rows->column_count; i++) {
        tn_column column = rows->columns[i];
        tn_copy_value(column.values + (size_t)row * column.size, column.values + (size_t)last * column.size,
                      column.size);
    }
    uint32_t moved = rows->slots[row] = rows->slots[last];
    if (tn_table_at(world, moved) == TN_HELD_TABLE) {
        world->held.items[tn_row_at(world, moved)].row = row;
    } else {
        tn_point_record(world, moved, row, tn_table_at(world, moved));
    }
}

bool tn_move_row(tn_world *world, uint32_t slot, tn_shape shape) {
    uint32_t from = tn_table_at(world, slot);
    uint32_t to = tn_neighbour_of(world, from, shape);
    if (!to || !tn_reserve_rows(world, to, 1)) return false;
    uint32_t old_row = tn_row_at(world, slot);
    uint32_t row = tn_add_row(world, to, slot);
    const tn_table *rows = &world->tables.items[to];
    for (uint32_t i = 0; i < rows->column_count; i++) {
        tn_column column = rows->columns[i];
        if (column.shape.id == shape.id) continue;
        tn_copy_value(column.values + (size_t)row * column.size,
                      tn_column_of(world, from, column.shape) + (size_t)old_row * column.size, column.size);
    }
    tn_remove_row(world, from, old_row);
    return true;
}
