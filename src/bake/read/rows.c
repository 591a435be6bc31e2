// Splitting separated values into rows and cells.
#include "rows.h"

static bool ends_cell(const tn_rows *rows, char character) {
    return character == rows->separator || character == '\n' || character == '\0';
}

static const char *skip_spaces(const tn_rows *rows, const char *at) {
    while (*at == ' ' || (*at == '\t' && rows->separator != '\t')) at++;
    return at;
}

// Returns false, having read nothing, unless quotes hold the whole cell. `"Big" rat` is bare text.
static bool take_quoted(tn_rows *rows, tn_cell *cell) {
    const char *open = skip_spaces(rows, rows->at);
    open += open[0] == '=' && open[1] == '"'; // ="007" is how exports keep a spreadsheet from dropping the zeros
    if (*open != '"') return false;
    const char *close = strchr(open + 1, '"');
    while (close && close[1] == '"') close = strchr(close + 2, '"');
    const char *after = close ? skip_spaces(rows, close + 1) : NULL;
    if (after && ends_cell(rows, *after)) {
        cell->text = (tn_piece){open + 1, close};
        cell->quoted = true;
        rows->at = after;
        return true;
    }
    const char *end = open;
    while (!ends_cell(rows, *end)) end++;
    if ((!close || close > end) && !rows->open_quote) rows->open_quote = open;
    return false;
}

static void take_row(tn_rows *rows) {
    for (uint32_t column = 0;; column++) {
        tn_cell cell = {.text = {rows->at, rows->at}, .column = column};
        if (!take_quoted(rows, &cell)) {
            while (!ends_cell(rows, *rows->at)) rows->at++;
            cell.text = tn_trim((tn_piece){cell.text.start, rows->at});
        }
        if (tn_piece_length(cell.quoted ? tn_trim(cell.text) : cell.text) > 0) {
            if (column >= TN_MOST_COLUMNS) rows->status = TN_PAST_LIMIT;
            if (!tn_array_push(rows->allocator, &rows->cells, cell)) rows->status = TN_OUT_OF_MEMORY;
        }
        if (rows->status || !*rows->at || *rows->at++ == '\n') return;
    }
}

bool tn_next_row(tn_rows *rows) {
    rows->cells.count = 0;
    rows->open_quote = NULL;
    while (rows->cells.count == 0 && *rows->at && !rows->status) take_row(rows);
    return rows->cells.count > 0 && !rows->status;
}
