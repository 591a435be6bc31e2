// Separated values, a row at a time, as RFC 4180 has them and as spreadsheets and people bend it.
#ifndef TN_BAKE_READ_ROWS_H
#define TN_BAKE_READ_ROWS_H

#include "base/array.h"
#include "source.h"

enum { TN_MOST_COLUMNS = 16384 };

typedef struct tn_cell {
    tn_piece text;   // without its quotes, or the spaces around a bare one. Inside quotes, a quote is still doubled.
    uint32_t column; // from 0
    bool quoted;
} tn_cell;

// Set the first three. The text ends with a terminator.
typedef struct tn_rows {
    const tn_allocator *allocator;
    const char *at;
    char separator;
    TN_ARRAY(tn_cell) cells; // those of the latest row that are not empty
    const char *open_quote;  // in the latest row, a quote that never closes, or NULL
    tn_status status;        // TN_OUT_OF_MEMORY, or TN_PAST_LIMIT for a row of too many cells
} tn_rows;

// Reads the next row that is not empty. Returns false at the end, or on failure.
bool tn_next_row(tn_rows *rows);

#endif
