// The document: the one tree that every format is read into, the files that it came from, and how to report a mistake
// at a node. A reader adds to it through builder.h.
//
// Nothing in a document moves once it is made: nodes, texts and paths all last until tn_document_free.
#ifndef TN_BAKE_READ_DOCUMENT_H
#define TN_BAKE_READ_DOCUMENT_H

#include "base/arena.h"
#include "base/interner.h"
#include "base/map.h"
#include "base/report.h"

#include <string.h>
#include <tenet/bake.h>

enum {
    TN_MOST_FILE_BYTES = 256 * 1024 * 1024,
    TN_MOST_TEXT_BYTES = 4 * TN_MOST_FILE_BYTES, // in the scalars of one file, whose reader may repeat them
    TN_MOST_NESTING = 64,
    TN_MOST_ALIAS_NODES = 1000000,
    TN_MOST_LAYER_CELLS = 16777216,
};

// ---- Nodes ----

// A byte in one of the document's files. A file read later has higher places, and 0 is nowhere.
typedef uint32_t tn_place;

typedef enum tn_node_kind {
    TN_NODE_NULL,     // nothing was written (`key:` in YAML), or JSON's null. YAML's `~` and `null` are scalars.
    TN_NODE_SCALAR,   // text as typed: the field's declared type decides what it means
    TN_NODE_LIST,     //
    TN_NODE_MAP,      // in the order written. Its keys are scalars, and no two are the same.
    TN_NODE_FUNCTION, // a function in Lua content
    TN_NODE_TILES,    // the `$tiles` of a Tiled map, which only tn_freeze_tiles looks into
} tn_node_kind;

enum {
    TN_NODE_QUOTED = 1,        // written as a string: in quotes, as a YAML block, or as a Lua string
    TN_NODE_FROM_SHEET = 2,    // a name matches in any case, with no warning
    TN_NODE_DECIMAL_COMMA = 4, // from a sheet whose numbers may be written 1,5; see tn_spell_number
    TN_NODE_CELL = 8,          // a value in a sheet, a .prefab or a Tiled property; see tn_cell_as_list
    // On a Tiled object's placement and its `$being`. The placement may have no `$being`, and is then a bare marker.
    // An unknown one is TN_UNKNOWN_CLASS: an error, or under `infer` a warning and a marker.
    // On the value of a property, it says that the document's `properties` know more of it.
    TN_NODE_FROM_MAP = 16,
    TN_NODE_DECIMAL_POINT = 32, // from a sheet whose numbers may be written 1.5; it may have both kinds
    TN_NODE_GROUPED =
        64, // from a sheet that has one decimal mark, and somewhere the other for certain between thousands
    // On an aspect in a Tiled object's placement, it counts only if that has the aspect anyway. On the value of its
    // `$being`, it counts only if there is such a being, and without TN_NODE_FROM_MAP only in a platformer.
    TN_NODE_IMPLIED = 128,
};

// A text. Most are values, which are read once and never compared, so one is interned only when its id is asked for.
typedef struct tn_spelling {
    uint32_t known_id; // 0 until tn_spelling_id is asked
    uint32_t length;
    char text[]; // UTF-8, terminated, with no other zero byte; then as it was written, or "" if that is the same
} tn_spelling;

static inline bool tn_same_spelling(const tn_spelling *one, const tn_spelling *other) {
    return one == other || (one->length == other->length && memcmp(one->text, other->text, one->length) == 0);
}

typedef struct tn_node {
    union {
        const tn_spelling *spelling;        // of a scalar
        const struct tn_children *children; // of a list or map. A YAML alias shares its anchor's.
        const struct tn_tiling *tiling;     // of TN_NODE_TILES
    };
    tn_place place;
    uint16_t width; // how many bytes it takes in its file, as far as this can count
    uint8_t kind;   // a tn_node_kind
    uint8_t flags;
} tn_node;

typedef struct tn_children {
    uint32_t count;  // of items, or of pairs
    tn_node nodes[]; // a map's are key, value, key, value
} tn_children;

// "" for anything but a scalar.
static inline const char *tn_node_text(const tn_node *node) {
    return node->kind == TN_NODE_SCALAR ? node->spelling->text : "";
}

// A scalar's text has its accents joined to their letters, as a name has. This gives the bytes that the user wrote, for
// a text or a path.
static inline const char *tn_node_as_written(const tn_node *node) {
    if (node->kind != TN_NODE_SCALAR) return "";
    const char *written = node->spelling->text + node->spelling->length + 1;
    return *written ? written : node->spelling->text;
}

// Whether tn_node_text is exactly this. Keys differ early, so a loop is quicker than a call of strcmp.
static inline bool tn_node_is(const tn_node *node, const char *text) {
    const char *written = tn_node_text(node);
    for (; *text && *text == *written; text++) written++;
    return *text == *written;
}

// 0 for anything but a list or a map.
static inline uint32_t tn_node_count(const tn_node *node) {
    return node->kind == TN_NODE_LIST || node->kind == TN_NODE_MAP ? node->children->count : 0;
}

static inline const tn_node *tn_node_item(const tn_node *list, uint32_t index) {
    return &list->children->nodes[index];
}

static inline const tn_node *tn_node_key(const tn_node *map, uint32_t index) {
    return &map->children->nodes[(size_t)index * 2];
}

static inline const tn_node *tn_node_value(const tn_node *map, uint32_t index) {
    return tn_node_key(map, index) + 1;
}

// The value under exactly this key. NULL when there is none, or when `map` is NULL or not a map.
const tn_node *tn_node_find(const tn_node *map, const char *key);

// ---- The document and its files ----

typedef struct tn_source {
    const char *path; // as diagnostics name it
    const char *text; // UTF-8 with \n line ends and no byte-order mark, terminated
    uint32_t size;
    tn_place start;   // the place of text[0]
    uint32_t package; // as given in tn_file_desc
    const struct tn_line_mark *line_marks;
    void *block; // holds `text`
    size_t block_size;
} tn_source;

// Set `allocator`, `log` and `file_system`, and leave the rest zero.
typedef struct tn_document {
    const tn_allocator *allocator;
    tn_log log;
    const tn_file_system *file_system; // NULL for the disk
    uint32_t error_count;              // of those reported through the document
    bool out_of_memory;                // it has been reported, once

    TN_ARRAY(const tn_source *) sources; // in the order read
    const tn_spelling *recent_spellings[512];
    tn_interner interner;
    tn_arena arena;
    tn_indexes key_notes;                                 // the builder's, by the id of a spelling
    size_t cell_count;                                    // of all tile layers
    TN_ARRAY(const struct tn_property_plan *) properties; // the Tiled properties that values were made from
    tn_map properties_by_place;                           // 1 + an index
} tn_document;

void tn_document_free(tn_document *document);

typedef struct tn_file_desc {
    const char *path;  // its ending picks the format; diagnostics name it so
    const void *bytes; // NULL reads the file at `path`
    size_t size;
    uint32_t package;   // any number that the caller wants back from tn_source_of
    const char *folder; // its package's folder, a prefix of `path`, which a map's paths may not leave; NULL for none
    const tn_memory_file *neighbours; // with `bytes`: where a map's tilesets, templates and images are sought
    int neighbour_count;
    const tn_format_reader *const *readers; // formats beyond the built-in ones
    int reader_count;
    uint32_t format; // its package's, for those readers
    uint32_t game_format;
} tn_file_desc;

struct tn_format_reader {
    char ending[8]; // ".lua"
    // Builds the tree of `source` with builder.h. Returns NULL after reporting why it could not.
    const tn_node *(*read)(tn_document *document, const tn_source *source, const tn_file_desc *file);
};

// Reads and decodes a file without parsing it, as for a script. NULL after reporting why not.
const tn_source *tn_read_source(tn_document *document, const tn_file_desc *file);

// Reads `text` as a value is read in a .prefab, as for `--set`. Diagnostics call it `name`. NULL after reporting.
const tn_node *tn_read_cell_text(tn_document *document, const char *name, uint32_t package, const char *text);

// A copy of this text. NULL, reported, when memory runs out.
const tn_spelling *tn_spell(tn_document *document, const char *text, size_t length);

// The same, with accents joined to their letters. It keeps the text as it was too, for tn_node_as_written.
const tn_spelling *tn_spell_joined(tn_document *document, const char *text, size_t length);

uint32_t tn_intern_spelling(tn_document *document, const tn_spelling *spelling);

// The same for equal texts. Ids count up from 0, which is the empty text's, and is also given once memory has run out.
static inline uint32_t tn_spelling_id(tn_document *document, const tn_spelling *spelling) {
    return spelling->known_id ? spelling->known_id : tn_intern_spelling(document, spelling);
}

// ---- Places and diagnostics ----

typedef struct tn_location {
    const char *path; // NULL for nowhere
    int line, column; // from 1, with columns in characters
} tn_location;

// NULL for nowhere.
const tn_source *tn_source_of(const tn_document *document, tn_place place);
tn_location tn_locate(const tn_document *document, tn_place place);
// The place where a line's text starts, after its indentation. Lines count from 1.
tn_place tn_place_of_line(const tn_source *source, int line);

// These report with the node's file, source line and caret, and return `status`. `node` may be NULL.
tn_status tn_error_at(tn_document *document, const tn_node *node, tn_status status, const char *format, ...)
    TN_PRINTF(4, 5);
tn_status tn_warn_at(tn_document *document, const tn_node *node, tn_status status, const char *format, ...)
    TN_PRINTF(4, 5);
tn_status tn_report_at(tn_document *document, const tn_node *node, tn_severity severity, tn_status status,
                       const char *format, va_list arguments) TN_PRINTF(5, 0);
// Reports that memory ran out, the first time. Returns false.
bool tn_document_exhausted(tn_document *document);

// ---- Scalars as people write them ----

typedef struct tn_spelled_number {
    const char *text; // for tn_parse_float and its kin, which may still find that it is no number
    size_t length;
    const char *doubt; // not NULL when it could mean two numbers: why, and what to write. That is TN_AMBIGUOUS_VALUE.
    char storage[96];
} tn_spelled_number;

// Respells a scalar that should be a number: it drops spaces around it and marks between thousands, and turns a decimal
// comma and a typographic minus into the plain ones. 0x1F and 0o17 become decimal.
void tn_spell_number(const tn_node *scalar, tn_spelled_number *number);

// A cell is always a scalar, unless it is an operator such as {$add: 5}, since only its field's type tells whether
// "[a, b]" or "a, b" is text. Where a list or a vector is wanted, this gives the cell's items as a list. Any other node
// comes back as it is. NULL after reporting a mistake.
const tn_node *tn_cell_as_list(tn_document *document, const tn_node *node);
// The same where a map or a record is wanted, for "{a: 1, b: 2}" with its braces or without.
const tn_node *tn_cell_as_map(tn_document *document, const tn_node *node);

#endif
