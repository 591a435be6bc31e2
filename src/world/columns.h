// The memory of tables' columns.
#ifndef TN_WORLD_COLUMNS_H
#define TN_WORLD_COLUMNS_H

#include "world.h"

// Returns false when memory runs out.
bool tn_make_shelves(tn_world *world);
void tn_free_columns(tn_world *world);

// Moves a table's columns to where they have room for `rows` in all. A failure changes nothing.
bool tn_grow_table(tn_world *world, uint32_t table, uint32_t rows);

#endif
