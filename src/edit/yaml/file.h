// A YAML file as its author left it, byte for byte, and the smallest changes that give it another meaning.
#ifndef TN_EDIT_YAML_FILE_H
#define TN_EDIT_YAML_FILE_H

#include "bake/read/source.h"
#include "base/buffer.h"

typedef enum tn_yaml_node_kind { TN_YAML_SCALAR, TN_YAML_LIST, TN_YAML_MAP, TN_YAML_ALIAS } tn_yaml_node_kind;

// One node, and the bytes that it takes.
typedef struct tn_yaml_node {
    tn_yaml_node_kind kind;
    char style;     // how it opens: a bracket, a quote, | or >; otherwise 0
    bool is_shared; // it is an alias or has an anchor, so a change to it would show elsewhere
    bool holds_anchor;
    size_t start, end;
    int column;
    const char *text;                         // of a scalar, and otherwise ""
    struct tn_yaml_node *first, *last, *next; // a map's children are key, value, key, value
} tn_yaml_node;

// Set the allocators of `text` and `arena`, and fill `text`. Running out of memory sets its status.
typedef struct tn_yaml_file {
    tn_buffer text;
    tn_arena arena;
    const tn_yaml_node *documents; // NULL until the text is next parsed
} tn_yaml_file;

void tn_free_yaml_file(tn_yaml_file *file);

// The keys that lead from the top of a document. They match in any case, as names do in the bake.
typedef struct tn_key_path {
    const char *keys[11];
    int count;
    int exact; // 1 + the index of one whose case counts, or 0
} tn_key_path;

// How far a path leads, in the document where it leads furthest.
typedef struct tn_key_match {
    int depth;                     // how many of its keys were found
    const tn_yaml_node *map, *key; // that hold `value`; NULL at the top
    const tn_yaml_node *value;     // NULL in a file with no document
    bool is_shared, is_unreadable; // an anchor, an alias or a merge key lies on the way; or this is not UTF-8 YAML
} tn_key_match;

// What it points at is good until the text changes.
tn_key_match tn_follow_keys(tn_yaml_file *file, tn_key_path path);

// Each of these returns false, and changes nothing, when it cannot be done without changing something else too.

// Sets the value at the path, and adds whichever maps are missing. `value` is YAML that fits on a line in brackets.
bool tn_put_under(tn_yaml_file *file, tn_key_path path, const char *value);
bool tn_remove_under(tn_yaml_file *file, tn_key_path path);
// Sets one character in the rows at the path: a block of text, or a list of texts.
bool tn_paint_under(tn_yaml_file *file, tn_key_path path, int column, int row, const char *character);

// ---- For those ----

// Replaces the bytes from `start` to `end` with the buffer's, and finishes the buffer. Returns true.
bool tn_splice(tn_yaml_file *file, size_t start, size_t end, tn_buffer *replacement);
size_t tn_line_start(const tn_yaml_file *file, size_t offset);
// Before the line's ending.
size_t tn_line_end(const tn_yaml_file *file, size_t offset);
size_t tn_next_line(const tn_yaml_file *file, size_t offset);

#endif
