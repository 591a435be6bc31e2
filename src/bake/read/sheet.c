// Sheets (.csv and .tsv): one being a row, under a header that may have title rows above it.
#include "base/buffer.h"
#include "base/hash.h"
#include "base/suggest.h"
#include "flat.h"
#include "rows.h"

typedef struct column {
    tn_piece heading; // empty when it has none
    tn_node key, field;
    bool dotless;
    bool ignored;          // its mistake has been reported
    bool is_remark;        // its heading starts with #
    uint8_t decimal_marks; // the flags for its cells
} column;

typedef struct sheet_reader {
    tn_builder *builder;
    const tn_source *source;
    tn_rows rows;
    TN_ARRAY(column) columns;
    uint32_t name_column, heading_count, remark_count;
    tn_map by_name; // 1 + the first column of each aspect and of each field, by a hash that ignores case
    tn_settings settings;
    tn_buffer scratch;
    uint32_t being_count;
} sheet_reader;

static tn_node span(const sheet_reader *reader, tn_piece piece) {
    return tn_span_of(reader->source, piece);
}

static bool is_formula_error(tn_piece text) {
    static const char errors[][8] = {"#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!", "#ERROR!"};
    for (size_t i = 0; *text.start == '#' && i < TN_COUNT_OF(errors); i++) {
        if (tn_piece_is(text, errors[i])) return true;
    }
    return false;
}

// ---- Finding the header ----

// The cell that heads the beings' names, or NULL when the row is not a header.
static const tn_cell *name_heading(const tn_rows *rows) {
    static const char headings[][6] = {"name", "being", "id"};
    for (size_t i = 0; i < TN_COUNT_OF(headings); i++) {
        for (uint32_t j = 0; j < rows->cells.count; j++) {
            if (tn_piece_is(tn_trim(rows->cells.items[j].text), headings[i])) return &rows->cells.items[j];
        }
    }
    return NULL;
}

// Reads up to the header, and returns where the search for it last stood. NULL if it does not start by `latest`.
static const char *seek_header(tn_rows *rows, const char *latest) {
    for (const char *before = rows->at; before <= latest && tn_next_row(rows); before = rows->at) {
        if (name_heading(rows)) return before;
    }
    return NULL;
}

// The separator that a first line such as sep=; names, or 0.
static char declared_separator(const tn_source *source) {
    const char *text = source->text + (source->text[0] == '"');
    bool declared = source->size > 5 && tn_piece_is((tn_piece){text, text + 4}, "sep=");
    return (char)(declared && text[4] > 0 && text[4] != '\n' && text[4] != '"' ? text[4] : 0);
}

// Files are often named .csv whatever is between their cells. The separator is the one that finds the earliest header,
// and of those the one that gives it the most cells. Leaves the header as the latest row.
static bool find_header(sheet_reader *reader) {
    const tn_source *source = reader->source;
    tn_rows *rows = &reader->rows;
    char declared[] = {declared_separator(source), '\0'};
    bool named_tsv = tn_piece_is(tn_piece_of(tn_stem_of(source->path).end), ".tsv");
    const char *usual = named_tsv ? "\t,;|" : ",;\t|";
    const char *best_start = NULL;
    const char *best_end = source->text + source->size;
    uint32_t best_count = 0;
    char best = 0;
    for (const char *candidate = *declared ? declared : usual; *candidate && !rows->status; candidate++) {
        rows->at = source->text;
        rows->separator = *candidate;
        const char *start = seek_header(rows, best_end);
        if (!start || rows->at > best_end || (rows->at == best_end && rows->cells.count <= best_count)) continue;
        best_start = start;
        best_end = rows->at;
        best_count = rows->cells.count;
        best = *candidate;
    }
    if (!best || rows->status) return false;
    rows->at = best_start;
    rows->separator = best;
    return tn_next_row(rows);
}

// ---- Reading the header ----

static tn_piece scratch_text(sheet_reader *reader) {
    if (reader->scratch.status) tn_builder_exhausted(reader->builder);
    return tn_piece_of(tn_buffer_text(&reader->scratch));
}

// Each run of inner spaces reads as one '_', and a keyword is put in small letters. What follows a dot may be a map's
// key, so it stays as it is.
static tn_node make_heading(sheet_reader *reader, tn_node at, tn_piece text, bool is_path) {
    tn_buffer *name = &reader->scratch;
    tn_buffer_clear(name);
    text = tn_trim(text);
    bool keyword = text.start < text.end && *text.start == '$';
    while (text.start < text.end) {
        const char *word = tn_trim(text).start;
        char character = (char)(keyword ? tn_fold_case(*word) : *word);
        if (word > text.start) tn_put(name, "_");
        tn_put_bytes(name, &character, 1);
        text.start = word + 1;
        if (character == '.' && is_path) break;
    }
    tn_put_bytes(name, text.start, tn_piece_length(text));
    return tn_make_piece(reader->builder, at, scratch_text(reader));
}

// The first column that gave this hash, which is the one at `index` if no other did.
static const column *first_with(sheet_reader *reader, uint64_t hash, uint32_t index) {
    uint32_t first = tn_map_get(&reader->by_name, hash);
    if (!first && !tn_map_put(reader->builder->document->allocator, &reader->by_name, hash, index + 1)) {
        tn_builder_exhausted(reader->builder);
    }
    return &reader->columns.items[first ? first - 1 : index];
}

static void read_heading(sheet_reader *reader, uint32_t index) {
    column *own = &reader->columns.items[index];
    tn_piece text = own->heading;
    tn_node at = span(reader, text);
    const char *dot = tn_piece_find(text, '.');
    if (*text.start == '$') {
        own->key = make_heading(reader, at, text, false);
    } else {
        own->dotless = dot == text.end;
        tn_piece aspect = own->dotless ? tn_stem_of(reader->source->path) : (tn_piece){text.start, dot};
        own->key = make_heading(reader, at, aspect, false);
        own->field = make_heading(reader, at, own->dotless ? text : (tn_piece){dot + 1, text.end}, true);
    }
    if (reader->builder->failed) return;

    uint64_t aspect = tn_hash_any_case(tn_piece_of(tn_node_text(&own->key)));
    own->key.spelling = first_with(reader, aspect, index)->key.spelling;
    uint64_t field = tn_hash_any_case(tn_piece_of(tn_node_text(&own->field)));
    const column *first = first_with(reader, tn_hash_mix(aspect, field), index);
    if (first != own || tn_piece_is(text, tn_node_text(&reader->columns.items[reader->name_column].key))) {
        own->ignored = true;
        uint32_t other = first != own ? (uint32_t)(first - reader->columns.items) : reader->name_column;
        tn_complain(reader->builder, at, TN_DUPLICATE_KEY, "the heading '%.*s' is repeated; column %u has it too",
                    at.width, text.start, other + 1);
    }
}

static void read_header(sheet_reader *reader) {
    const tn_rows *rows = &reader->rows;
    uint32_t count = rows->cells.items[rows->cells.count - 1].column + 1;
    if (!tn_array_extend(reader->builder->document->allocator, &reader->columns, count)) {
        tn_builder_exhausted(reader->builder);
        return;
    }
    const tn_cell *name = name_heading(rows);
    reader->name_column = name->column;
    reader->heading_count = rows->cells.count;
    reader->columns.items[name->column].key = make_heading(reader, span(reader, name->text), name->text, false);
    for (const tn_cell *cell = rows->cells.items; cell < rows->cells.items + rows->cells.count; cell++) {
        column *own = &reader->columns.items[cell->column];
        own->heading = tn_trim(cell->text);
        own->is_remark = *own->heading.start == '#' && !is_formula_error(own->heading);
        reader->remark_count += own->is_remark;
        if (cell != name && !own->is_remark && !reader->builder->failed) read_heading(reader, cell->column);
    }
}

static void drop_remarks(sheet_reader *reader) {
    tn_rows *rows = &reader->rows;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < rows->cells.count; i++) {
        tn_cell cell = rows->cells.items[i];
        if (cell.column >= reader->columns.count || !reader->columns.items[cell.column].is_remark)
            rows->cells.items[kept++] = cell;
    }
    rows->cells.count = kept;
}

// 1,500 and 1.500 are read by what the other numbers of their column show, or else those of the sheet, or else by the
// separator: spreadsheets use semicolons where the comma is taken.
static void find_decimal_marks(sheet_reader *reader) {
    tn_rows *rows = &reader->rows;
    const char *first_row = rows->at;
    uint8_t in_sheet = 0;
    while (tn_next_row(rows)) {
        drop_remarks(reader);
        for (const tn_cell *cell = rows->cells.items; cell < rows->cells.items + rows->cells.count; cell++) {
            if (cell->column >= reader->columns.count || cell->column == reader->name_column) continue;
            uint8_t mark = tn_decimal_mark_of(cell->text);
            reader->columns.items[cell->column].decimal_marks |= mark;
            in_sheet |= mark;
        }
    }
    if (!in_sheet) in_sheet = rows->separator == ';' ? TN_NODE_DECIMAL_COMMA : TN_NODE_DECIMAL_POINT;
    bool is_mixed = in_sheet & TN_NODE_DECIMAL_COMMA && in_sheet & TN_NODE_DECIMAL_POINT;
    for (uint32_t i = 0; i < reader->columns.count; i++) {
        uint8_t *marks = &reader->columns.items[i].decimal_marks;
        if (!*marks || !is_mixed) *marks = in_sheet;
        if (is_mixed) *marks &= (uint8_t)~TN_NODE_GROUPED;
    }
    if (!rows->status) rows->at = first_row;
}

// ---- Reading the rows ----

// Good until the scratch buffer is next used.
static tn_piece text_of(sheet_reader *reader, const tn_cell *cell) {
    tn_piece rest = cell->text;
    if (!cell->quoted || tn_piece_find(rest, '"') == rest.end) return rest;
    tn_buffer_clear(&reader->scratch);
    for (const char *quote; (quote = tn_piece_find(rest, '"')) < rest.end; rest.start = quote + 2) {
        tn_put_bytes(&reader->scratch, rest.start, (size_t)(quote + 1 - rest.start));
    }
    tn_put_bytes(&reader->scratch, rest.start, tn_piece_length(rest));
    return scratch_text(reader);
}

// Whether each cell lies under a heading, and could be a value.
static bool check_row(sheet_reader *reader) {
    const tn_rows *rows = &reader->rows;
    for (const tn_cell *cell = rows->cells.items; cell < rows->cells.items + rows->cells.count; cell++) {
        tn_node at = span(reader, cell->text);
        if (is_formula_error(cell->text)) {
            return tn_complain(reader->builder, at, TN_WRONG_TYPE, "'%.*s' is a formula's error, not a value", at.width,
                               cell->text.start);
        }
        if (cell->column >= reader->columns.count || !reader->columns.items[cell->column].heading.start) {
            return tn_complain(reader->builder, at, TN_SYNTAX,
                               "column %u has no heading; give it one, or put quotes around a cell that holds the "
                               "separator%s",
                               cell->column + 1, rows->separator == ',' ? ", as a decimal comma does" : "");
        }
    }
    return true;
}

static bool repeats_header(const sheet_reader *reader) {
    const tn_rows *rows = &reader->rows;
    if (rows->cells.count != reader->heading_count || rows->cells.count == 1) return false;
    for (const tn_cell *cell = rows->cells.items; cell < rows->cells.items + rows->cells.count; cell++) {
        tn_piece text = tn_trim(cell->text);
        if (cell->column >= reader->columns.count) return false;
        tn_piece heading = reader->columns.items[cell->column].heading;
        if (!heading.start || tn_piece_length(heading) != tn_piece_length(text) ||
            memcmp(heading.start, text.start, tn_piece_length(text)) != 0) {
            return false;
        }
    }
    return true;
}

static bool is_totals_row(const sheet_reader *reader, tn_piece name) {
    static const char names[][12] = {"total", "totals", "sum", "grand total"};
    for (size_t i = 0; reader->being_count >= 2 && i < TN_COUNT_OF(names); i++) {
        if (tn_piece_is(name, names[i])) return reader->rows.at[strspn(reader->rows.at, ",;|\" \t\n")] == '\0';
    }
    return false;
}

static void note_cell(sheet_reader *reader, const tn_cell *cell) {
    tn_builder *builder = reader->builder;
    const column *under = &reader->columns.items[cell->column];
    if (under->ignored) return;
    tn_node at = span(reader, cell->text);
    at.flags = under->decimal_marks;
    tn_node value = tn_make_cell(builder, at, text_of(reader, cell));
    // Neither of these is a field's value, so the heading must name an aspect.
    bool whole_aspect = under->dotless && (tn_piece_is(cell->text, "$remove") || tn_piece_is(cell->text, "{}"));
    tn_note_setting(builder, &reader->settings, whole_aspect ? under->field : under->key,
                    whole_aspect ? (tn_node){0} : under->field, value);
}

static void read_row(sheet_reader *reader) {
    tn_builder *builder = reader->builder;
    if (repeats_header(reader)) return;
    drop_remarks(reader);
    const tn_cell *cells = reader->rows.cells.items;
    uint32_t count = reader->rows.cells.count;
    bool alone = count == 1 && reader->heading_count - reader->remark_count > 1;
    bool is_comment = count == 1 && reader->heading_count > 1 && cells->column == 0 && *cells->text.start == '#' &&
                      !is_formula_error(cells->text);
    if (count == 0 || is_comment || !check_row(reader)) return;

    const tn_cell *name = cells;
    while (name < cells + count && name->column != reader->name_column) name++;
    if (name == cells + count) {
        tn_complain(builder, span(reader, cells->text), TN_MISSING_KEY,
                    "this row has values but no name in column %u; name it, or move it above the header",
                    reader->name_column + 1);
        return;
    }
    tn_node key = tn_make_piece(builder, span(reader, tn_trim(name->text)), tn_trim(text_of(reader, name)));
    if (is_totals_row(reader, tn_trim(name->text))) {
        tn_warn_at(builder->document, &key, TN_AMBIGUOUS_VALUE,
                   "the last row, '%s', is taken for totals and left out; if it is a being, move it up",
                   tn_node_text(&key));
        return;
    }
    if (alone) {
        tn_warn_at(builder->document, &key, TN_AMBIGUOUS_VALUE,
                   "this row has only a name, so '%s' is an empty being; if it is a title, start it with #",
                   tn_node_text(&key));
    }
    for (const tn_cell *cell = cells; cell < cells + count; cell++) {
        if (cell != name) note_cell(reader, cell);
    }
    tn_add_node(builder, key);
    tn_add_settings(builder, &reader->settings, key);
    reader->being_count++;
}

static void read_table(sheet_reader *reader) {
    tn_builder *builder = reader->builder;
    tn_rows *rows = &reader->rows;
    tn_node start = span(reader, rows->cells.items->text);
    read_header(reader);
    find_decimal_marks(reader);
    tn_open_map(builder, start);
    tn_add_word(builder, start, "beings");
    tn_open_map(builder, start);
    while (!builder->failed && tn_next_row(rows)) {
        if (rows->open_quote) {
            tn_abandon(builder, span(reader, (tn_piece){rows->open_quote, rows->open_quote + 1}), TN_SYNTAX,
                       "this quote is not closed at the end of a cell; inside quotes, write \"\" for a quote");
        } else {
            read_row(reader);
        }
    }
    tn_close(builder);
    tn_close(builder);
}

void tn_read_sheet(tn_builder *builder, const tn_source *source) {
    const tn_allocator *allocator = builder->document->allocator;
    sheet_reader reader = {builder, source, .rows = {.allocator = allocator}, .scratch = {.allocator = allocator}};
    builder->flags = TN_NODE_FROM_SHEET;
    if (find_header(&reader)) {
        read_table(&reader);
    } else if (!reader.rows.status && source->text[strspn(source->text, ",; \t\n")]) {
        tn_abandon(builder, tn_span(source, 0, 0), TN_MISSING_KEY,
                   "this sheet has no header: no row has a cell that says 'name', 'being' or 'id'");
    }
    if (reader.rows.status == TN_OUT_OF_MEMORY) tn_builder_exhausted(builder);
    if (reader.rows.status == TN_PAST_LIMIT) {
        tn_abandon(builder, span(&reader, (tn_piece){reader.rows.at, reader.rows.at}), TN_PAST_LIMIT,
                   "this row has more columns than the limit of %d", TN_MOST_COLUMNS);
    }
    tn_array_free(allocator, &reader.rows.cells);
    tn_array_free(allocator, &reader.columns);
    tn_map_free(allocator, &reader.by_name);
    tn_settings_free(allocator, &reader.settings);
    (void)tn_buffer_finish(&reader.scratch);
}
