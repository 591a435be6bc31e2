// Dense tables: one for each set of dense components that an entity has had. A table is never removed.
#ifndef TN_WORLD_TABLES_H
#define TN_WORLD_TABLES_H

#include "columns.h"

bool tn_make_first_tables(tn_world *world);
void tn_free_tables(tn_world *world);

// These find or make a table, which may move the others' records. They give 0 when memory or table numbers run out.

// `shapes` are dense and ascending.
uint32_t tn_table_of(tn_world *world, const tn_shape *shapes, uint32_t count);
// The table that differs from this one only in having, or in lacking, `shape`. With none, only in being dormant.
uint32_t tn_neighbour_of(tn_world *world, uint32_t table, tn_shape shape);

// Makes room for this many more rows.
static inline bool tn_reserve_rows(tn_world *world, uint32_t table, uint32_t added) {
    const tn_table *rows = &world->tables.items[table];
    return added <= rows->capacity - rows->count || tn_grow_table(world, table, rows->count + added);
}

void tn_note_being(tn_world *world, tn_table *table, tn_being being);

// Gives a slot a row that was reserved, and returns it. Its values are unset.
static inline uint32_t tn_add_row(tn_world *world, uint32_t table, uint32_t slot) {
    tn_table *rows = &world->tables.items[table];
    tn_being being = tn_being_at(world, slot);
    if (being.id != rows->last_being) tn_note_being(world, rows, being);
    uint32_t row = rows->count++;
    rows->slots[row] = slot;
    tn_point_record(world, slot, row, table);
    world->version++;
    return row;
}

// The last row takes its place.
void tn_remove_row(tn_world *world, uint32_t table, uint32_t row);

// Moves an entity at rest to the neighbouring table. A new component is unset.
bool tn_move_row(tn_world *world, uint32_t slot, tn_shape shape);

#endif
