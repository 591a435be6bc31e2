// Changing one character in a tile layer's rows.
#include "file.h"

#include "base/utf8.h"

// A short row grows with spaces, which stand for no tile.
static void put_painted(tn_buffer *out, tn_piece row, int column, const char *character) {
    const char *at = row.start;
    int passed = 0;
    for (; passed < column && at < row.end; passed++) (void)tn_utf8_next(&at, row.end);
    tn_put_bytes(out, row.start, (size_t)(at - row.start));
    tn_put_format(out, "%*s%s", column - passed, "", character);
    if (at < row.end) (void)tn_utf8_next(&at, row.end);
    tn_put_bytes(out, at, (size_t)(row.end - at));
}

// A row keeps its kind of quotes, and gets some if it has come to need them.
static void put_quoted(tn_buffer *out, const char *row, char style) {
    size_t length = strlen(row);
    bool can_be_plain = !strchr("-? ", *row) && row[length - 1] != ' ' && !strpbrk(row, "#:,[]{}&*!|>'\"%@`");
    if (!style && can_be_plain) {
        tn_put(out, row);
    } else if (style == '\'' && !strchr(row, '\'')) {
        tn_put_format(out, "'%s'", row);
    } else {
        tn_put_json_string(out, row);
    }
}

static bool paint_item(tn_yaml_file *file, const tn_yaml_node *item, int column, const char *character) {
    if (!item || item->kind != TN_YAML_SCALAR || item->is_shared || strchr(item->text, '\n')) return false;
    tn_buffer row = {.allocator = file->text.allocator};
    tn_buffer out = row;
    put_painted(&row, tn_piece_of(item->text), column, character);
    if (!row.status) put_quoted(&out, tn_buffer_text(&row), item->style);
    if (tn_buffer_finish(&row)) out.status = TN_OUT_OF_MEMORY;
    return tn_splice(file, item->start, item->end, &out);
}

// What a line of the block has in the file, and lacks in the value. 0 for a block with no text.
static size_t indent_of(const tn_yaml_file *file, const tn_yaml_node *block) {
    size_t line = tn_next_line(file, block->start);
    const char *row = block->text;
    for (; *row == '\n'; row++) line = tn_next_line(file, line);
    return *row ? tn_line_end(file, line) - line - strcspn(row, "\n") : 0;
}

static bool paint_block(tn_yaml_file *file, tn_key_match match, int column, int row, const char *character) {
    const char *text = tn_buffer_text(&file->text);
    size_t header = match.value->start;
    size_t indent = indent_of(file, match.value);
    size_t line = tn_next_line(file, header);
    for (int passed = 0; passed < row; passed++) line = tn_next_line(file, line);
    size_t end = tn_line_end(file, line);
    if (!indent || text[header] != '|' || line > match.value->end) return false;

    tn_buffer out = {.allocator = file->text.allocator};
    tn_put_format(&out, "%*s", (int)indent, "");
    put_painted(&out, (tn_piece){text + (line + indent < end ? line + indent : end), text + end}, column, character);
    // YAML takes the spaces that open a block for its indentation, unless its header says how deep that is.
    bool opens_with_space =
        (size_t)row <= strspn(match.value->text, "\n") && !out.status && out.text.items[indent] == ' ';
    bool needs_depth = opens_with_space && strcspn(text + header, "123456789") >= strcspn(text + header, " \r\n");
    size_t depth = indent - (size_t)match.key->column;
    tn_splice(file, line, end, &out);
    if (!needs_depth) return true;
    out = (tn_buffer){.allocator = file->text.allocator};
    tn_put_format(&out, "%zu", depth);
    return tn_splice(file, header + 1, header + 1, &out);
}

bool tn_paint_under(tn_yaml_file *file, tn_key_path path, int column, int row, const char *character) {
    tn_key_match match = tn_follow_keys(file, path);
    if (!match.key || match.depth < path.count || match.is_shared) return false;
    const tn_yaml_node *rows = match.value;
    if (rows->style == '|') return paint_block(file, match, column, row, character);
    const tn_yaml_node *item = rows->kind == TN_YAML_LIST ? rows->first : rows;
    for (int passed = 0; item && passed < row; passed++) item = item == rows ? NULL : item->next;
    return paint_item(file, item, column, character);
}
