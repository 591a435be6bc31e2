// Adding, changing and removing the pairs of a map, in the style of the lines around them.
#include "file.h"

#include "word.h"

enum {
    INDENT = 2,
    BLOCK_DEPTH = 2, // a new section and a new scene get lines of their own, and a placement fits on one
};

// ---- Lines ----

static const char *text_of(const tn_yaml_file *file) {
    return tn_buffer_text(&file->text);
}

size_t tn_line_start(const tn_yaml_file *file, size_t offset) {
    while (offset > 0 && !strchr("\r\n", text_of(file)[offset - 1])) offset--;
    return offset;
}

size_t tn_line_end(const tn_yaml_file *file, size_t offset) {
    return offset + strcspn(text_of(file) + offset, "\r\n");
}

static size_t ending_length(const char *at) {
    return at[0] == '\r' && at[1] == '\n' ? 2 : at[0] != '\0';
}

size_t tn_next_line(const tn_yaml_file *file, size_t offset) {
    offset = tn_line_end(file, offset);
    return offset + ending_length(text_of(file) + offset);
}

// Ends a line as the one at `offset` does, or else as the file's first, and indents the next.
static void put_line_break(tn_buffer *out, const tn_yaml_file *file, size_t offset, int indent) {
    const char *ending = text_of(file) + tn_line_end(file, offset);
    if (!*ending) ending = text_of(file) + tn_line_end(file, 0);
    if (!*ending) ending = "\n";
    tn_put_bytes(out, ending, ending_length(ending));
    tn_put_format(out, "%*s", indent, "");
}

bool tn_splice(tn_yaml_file *file, size_t start, size_t end, tn_buffer *replacement) {
    tn_buffer text = {.allocator = file->text.allocator, .status = file->text.status};
    tn_put_bytes(&text, text_of(file), start);
    tn_put_bytes(&text, tn_buffer_text(replacement), replacement->text.count);
    tn_put_bytes(&text, text_of(file) + end, file->text.text.count - end);
    if (tn_buffer_finish(replacement) || text.status) {
        file->text.status = TN_OUT_OF_MEMORY;
        (void)tn_buffer_finish(&text);
        return true;
    }
    (void)tn_buffer_finish(&file->text);
    file->text = text;
    file->documents = NULL;
    return true;
}

static bool cut(tn_yaml_file *file, size_t start, size_t end) {
    return tn_splice(file, start, end, &(tn_buffer){.allocator = file->text.allocator});
}

// ---- Putting ----

typedef struct addition {
    tn_yaml_file *file;
    tn_key_path path;
    const char *value;
    size_t at;
    tn_buffer out;
} addition;

// The path's keys from `depth` on, and the value. A negative `indent` means that it lies in brackets.
static void put_pair(addition *add, int depth, int indent) {
    tn_put_word(&add->out, add->path.keys[depth]);
    if (depth + 1 == add->path.count) {
        tn_put_format(&add->out, ": %s", add->value);
    } else if (indent >= 0 && depth < BLOCK_DEPTH) {
        tn_put(&add->out, ":");
        put_line_break(&add->out, add->file, add->at, indent + INDENT);
        put_pair(add, depth + 1, indent + INDENT);
    } else {
        tn_put(&add->out, ": {");
        put_pair(add, depth + 1, -1);
        tn_put(&add->out, "}");
    }
}

static bool add_line_after(addition *add, size_t offset, int depth, int indent) {
    add->at = tn_line_end(add->file, offset);
    put_line_break(&add->out, add->file, add->at, indent);
    put_pair(add, depth, indent);
    return tn_splice(add->file, add->at, add->at, &add->out);
}

static bool add_to_map(addition *add, const tn_yaml_node *map, int depth) {
    if (!map->style) return add_line_after(add, map->end, depth, map->first->column);
    add->at = map->last ? map->last->end : map->start + 1;
    if (map->last) tn_put(&add->out, ", ");
    put_pair(add, depth, -1);
    return tn_splice(add->file, add->at, add->at, &add->out);
}

static bool add_document(addition *add) {
    add->at = add->file->text.text.count;
    if (tn_line_start(add->file, add->at) != add->at) put_line_break(&add->out, add->file, add->at, 0);
    put_pair(add, 0, 0);
    put_line_break(&add->out, add->file, add->at, 0);
    return tn_splice(add->file, add->at, add->at, &add->out);
}

// A value that began on a line of its own, or was left out, now follows its key.
static bool replace_value(addition *add, tn_key_match match) {
    const tn_yaml_node *old = match.value;
    bool follows_key = old->start < old->end && old->start < tn_line_end(add->file, match.key->end);
    if (!follows_key) tn_put(&add->out, ": ");
    if (match.depth == add->path.count) {
        tn_put(&add->out, add->value);
    } else {
        tn_put(&add->out, "{");
        put_pair(add, match.depth, -1);
        tn_put(&add->out, "}");
    }
    return tn_splice(add->file, follows_key ? old->start : match.key->end, old->end, &add->out);
}

bool tn_put_under(tn_yaml_file *file, tn_key_path path, const char *value) {
    tn_key_match match = tn_follow_keys(file, path);
    if (match.is_unreadable || match.is_shared) return false;
    addition add = {file, path, value, 0, {.allocator = file->text.allocator}};
    const tn_yaml_node *found = match.value;
    if (!found) return add_document(&add);
    if (found->kind == TN_YAML_MAP && match.depth < path.count) return add_to_map(&add, found, match.depth);
    if (!match.key) return found->start == found->end && add_document(&add);
    if (found->start == found->end && !match.map->style && match.depth <= BLOCK_DEPTH && match.depth < path.count) {
        return add_line_after(&add, match.key->end, match.depth, match.key->column + INDENT);
    }
    return !found->holds_anchor && replace_value(&add, match);
}

// ---- Removing ----

static bool cut_lines(tn_yaml_file *file, size_t start, size_t end) {
    start = tn_line_start(file, start);
    // A last line with no ending takes the one before it along.
    if (!text_of(file)[tn_line_end(file, end)] && start > 0) {
        start -= start > 1 ? ending_length(text_of(file) + start - 2) : 1;
    }
    return cut(file, start, tn_next_line(file, end));
}

bool tn_remove_under(tn_yaml_file *file, tn_key_path path) {
    tn_key_match match = tn_follow_keys(file, path);
    if (!match.key || match.depth < path.count || match.value->holds_anchor) return false;
    // An alias can go, since what it stands for stays.
    path.count--;
    if (tn_follow_keys(file, path).is_shared) return false;
    const char *text = text_of(file);
    size_t start = match.key->start;
    size_t end = match.value->end;
    size_t after = end + strspn(text + end, " ");
    bool has_comma = text[after] == ',';
    if (has_comma) after += 1 + strspn(text + after + 1, " ");
    bool starts_line = tn_line_start(file, start) + strspn(text + tn_line_start(file, start), " ") == start;
    if (!match.map->style || (starts_line && strchr("#\r\n", text[after]))) return cut_lines(file, start, end);
    if (has_comma) return cut(file, start, after);
    size_t before = start;
    while (before > 0 && text[before - 1] == ' ') before--;
    return cut(file, before > 0 && text[before - 1] == ',' ? before - 1 : start, end);
}
