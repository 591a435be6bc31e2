// The memory of tables' columns. A large table has a block of its own. The columns of small ones are shelved by shape,
// so that a system that visits a few components of many tables still reads memory that lies together.
#include "columns.h"

#include "slots.h"

enum { FEWEST_ROWS = 4, LARGEST_SMALL_TABLE = 512 * 1024, SMALL_CAPACITIES = 18 };

typedef struct vacancy {
    struct vacancy *next;
} vacancy;

// That of shape 0 has the tables' lists of slots.
typedef struct tn_shelf {
    tn_arena arena;
    vacancy *vacant[SMALL_CAPACITIES]; // by the logarithm of their capacity
} tn_shelf;

bool tn_make_shelves(tn_world *world) {
    world->shelves = tn_arena_allocate(&world->lasting, world->shape_count * sizeof *world->shelves);
    for (uint32_t id = 0; world->shelves && id < world->shape_count; id++)
        world->shelves[id].arena.allocator = world->allocator;
    return world->shelves != NULL;
}

void tn_free_columns(tn_world *world) {
    for (uint32_t i = 0; i < world->tables.count; i++)
        tn_release(world->allocator, world->tables.items[i].block, world->tables.items[i].block_size);
    for (uint32_t id = 0; world->shelves && id < world->shape_count; id++) tn_arena_free(&world->shelves[id].arena);
}

// A table's slots count as one more column, after the last.
static tn_column column_at(const tn_table *table, uint32_t index) {
    return index < table->column_count ? table->columns[index]
                                       : (tn_column){(uint8_t *)table->slots, sizeof *table->slots, {0}};
}

// Capacities are powers of two, so without a gap every column would start in the same set of the processor's cache.
static uint64_t column_room(uint32_t capacity, uint32_t size) {
    enum { PAGE = 4096, GAP = 5 * TN_LINE_SIZE };
    uint64_t room = ((uint64_t)capacity * size + TN_COLUMN_SLACK + TN_LINE_SIZE - 1) / TN_LINE_SIZE * TN_LINE_SIZE;
    return room < PAGE ? room : room + GAP;
}

// ---- Shelves ----

static vacancy **vacancies_for(const tn_world *world, tn_column column, uint32_t capacity) {
    return &world->shelves[column.shape.id].vacant[tn_lowest_bit(capacity)];
}

static void put_on_shelf(vacancy **vacant, void *room) {
    vacancy *added = room;
    added->next = *vacant;
    *vacant = added;
}

static void *take_from_shelf(vacancy **vacant) {
    vacancy *taken = *vacant;
    *vacant = taken->next;
    return taken;
}

// Sees that there is a vacancy for each of the table's columns.
static bool stock_shelves(tn_world *world, const tn_table *table, uint32_t capacity) {
    for (uint32_t i = 0; i <= table->column_count; i++) {
        tn_column column = column_at(table, i);
        vacancy **vacant = vacancies_for(world, column, capacity);
        if (*vacant) continue;
        void *room =
            tn_arena_allocate(&world->shelves[column.shape.id].arena, (size_t)column_room(capacity, column.size));
        if (!room) return false;
        put_on_shelf(vacant, room);
    }
    return true;
}

// ---- Growing ----

static void move_column(tn_world *world, uint32_t table, uint32_t index, void *room) {
    tn_table *rows = &world->tables.items[table];
    tn_column old = column_at(rows, index);
    if (rows->count) memcpy(room, old.values, (size_t)rows->count * old.size);
    if (rows->capacity && !rows->block) put_on_shelf(vacancies_for(world, old, rows->capacity), old.values);
    if (index == rows->column_count) {
        rows->slots = room;
    } else {
        world->columns[(size_t)old.shape.id * world->table_room + table] = rows->columns[index].values = room;
    }
}

bool tn_grow_table(tn_world *world, uint32_t table, uint32_t rows) {
    tn_table *grown = &world->tables.items[table];
    uint32_t capacity = grown->capacity ? grown->capacity : FEWEST_ROWS;
    if (rows > TN_MOST_SLOTS) return false;
    while (capacity < rows) capacity *= 2;
    uint64_t size = TN_LINE_SIZE;
    for (uint32_t i = 0; i <= grown->column_count; i++) size += column_room(capacity, column_at(grown, i).size);

    bool is_large = size > LARGEST_SMALL_TABLE;
    void *block = is_large && size < SIZE_MAX / 2 ? tn_reallocate(world->allocator, NULL, 0, (size_t)size) : NULL;
    if (is_large ? !block : !stock_shelves(world, grown, capacity)) return false;
    uint8_t *next = is_large ? tn_align_pointer(block, TN_LINE_SIZE) : NULL;
    for (uint32_t i = 0; i <= grown->column_count; i++) {
        tn_column column = column_at(grown, i);
        move_column(world, table, i, is_large ? next : take_from_shelf(vacancies_for(world, column, capacity)));
        if (is_large) next += column_room(capacity, column.size);
    }
    tn_release(world->allocator, grown->block, grown->block_size);
    grown->block = block;
    grown->block_size = is_large ? (size_t)size : 0;
    grown->capacity = capacity;
    world->version++;
    world->tables_version++;
    return true;
}
