// Dense tables: finding them by their shapes, and moving rows.
#include "tables.h"

#include "base/hash.h"

// ---- Finding and making ----

static size_t size_of_columns(const tn_world *world, uint32_t table_room) {
    return (size_t)world->shape_count * table_room * sizeof(void *);
}

static bool reserve_columns(tn_world *world, uint32_t tables) {
    if (tables <= world->table_room) return true;
    uint32_t room = world->table_room * 2 + 8;
    void **columns = tn_allocate(world->allocator, size_of_columns(world, room));
    if (!columns) return false;
    for (size_t id = 0; id < world->shape_count; id++) {
        for (size_t table = 0; table < world->table_room; table++)
            columns[id * room + table] = world->columns[id * world->table_room + table];
        if (world->homes[id].peg) world->directory.columns[world->homes[id].peg - 1] = columns + id * room;
    }
    tn_release(world->allocator, world->columns, size_of_columns(world, world->table_room));
    world->columns = columns;
    world->table_room = room;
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

static uint32_t add_table(tn_world *world, const tn_shape *shapes, uint32_t count, bool is_dormant, uint64_t key) {
    tn_indexes *order = is_dormant ? &world->dormant_order : &world->table_order;
    const tn_allocator *allocator = world->allocator;
    uint32_t index = world->tables.count;
    bool roomy = index < TN_MOST_TABLES && reserve_columns(world, index + 1) &&
                 tn_array_reserve(allocator, &world->tables, index + 1) &&
                 tn_array_reserve(allocator, order, order->count + 1);
    for (uint32_t i = 0; roomy && i < count; i++) {
        tn_indexes *tables = &world->homes[shapes[i].id].tables;
        roomy = tn_array_reserve(allocator, tables, tables->count + 1);
    }
    tn_column *columns = roomy ? tn_arena_allocate(&world->lasting, count * sizeof *columns) : NULL;
    if (!columns || !tn_map_put(allocator, &world->tables_by_hash, key, index)) return 0;

    for (uint32_t i = 0; i < count; i++) columns[i] = (tn_column){NULL, world->homes[shapes[i].id].size, shapes[i]};
    world->tables.items[world->tables.count++] =
        (tn_table){.columns = columns, .column_count = count, .is_dormant = is_dormant, .last_being = UINT32_MAX};
    insert_in_order(world, order, index);
    for (uint32_t i = 0; i < count && !is_dormant; i++)
        insert_in_order(world, &world->homes[shapes[i].id].tables, index);
    world->version++;
    world->tables_version++;
    return index;
}

static bool has_exactly(const tn_table *table, const tn_shape *shapes, uint32_t count) {
    for (uint32_t i = 0; i < count && i < table->column_count; i++) {
        if (table->columns[i].shape.id != shapes[i].id) return false;
    }
    return table->column_count == count;
}

static uint32_t find_table(tn_world *world, const tn_shape *shapes, uint32_t count, bool is_dormant) {
    // Sets of shapes whose hashes collide take the next key.
    for (uint64_t key = count ? tn_hash_bytes(shapes, count * sizeof *shapes) : 0;; key++) {
        uint32_t table = tn_map_get(&world->tables_by_hash, key);
        if (!table) return add_table(world, shapes, count, is_dormant, key);
        const tn_table *found = &world->tables.items[table];
        if (found->is_dormant == is_dormant && has_exactly(found, shapes, count)) return table;
    }
}

uint32_t tn_table_of(tn_world *world, const tn_shape *shapes, uint32_t count) {
    return find_table(world, shapes, count, false);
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
    } else if (shape.id) {
        shapes[count++] = shape;
    }
    for (; at < column_count; at++) shapes[count++] = columns[at].shape;
    neighbour = find_table(world, shapes, count, world->tables.items[table].is_dormant == (shape.id != 0));
    tn_release(world->allocator, shapes, size);
    return neighbour && tn_map_put(world->allocator, &world->neighbours, key, neighbour) ? neighbour : 0;
}

bool tn_make_first_tables(tn_world *world) {
    return tn_make_shelves(world) && tn_array_extend(world->allocator, &world->tables, TN_BARE_TABLE) &&
           tn_table_of(world, NULL, 0);
}

void tn_free_tables(tn_world *world) {
    const tn_allocator *allocator = world->allocator;
    tn_free_columns(world);
    tn_release(allocator, world->columns, size_of_columns(world, world->table_room));
    tn_array_free(allocator, &world->tables);
    tn_array_free(allocator, &world->table_order);
    tn_array_free(allocator, &world->dormant_order);
    tn_map_free(allocator, &world->tables_by_hash);
    tn_map_free(allocator, &world->neighbours);
}

// ---- Rows ----

void tn_note_being(tn_world *world, tn_table *table, tn_being being) {
    table->last_being = being.id;
    if (table->being_count > TN_MOST_NOTED_BEINGS) return;
    for (uint32_t i = 0; i < table->being_count; i++) {
        if (table->beings[i] == being.id) return;
    }
    if (table->being_count < TN_MOST_NOTED_BEINGS) table->beings[table->being_count] = being.id;
    table->being_count++;
    world->tables_version++;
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
