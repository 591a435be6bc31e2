// What the readers share about a source file: its text, its lines and its name.
#ifndef TN_BAKE_READ_SOURCE_H
#define TN_BAKE_READ_SOURCE_H

#include "document.h"

#include <string.h>

// Where a byte lies. Nodes keep only an offset, and a source keeps one of these for every so many bytes.
typedef struct tn_line_mark {
    uint32_t line, column; // from 1
    uint32_t line_start;   // an offset
} tn_line_mark;

tn_line_mark tn_line_mark_at(const tn_source *source, size_t offset);

// Zeroed memory that lasts as long as the document. NULL, reported, when there is none.
void *tn_document_allocate(tn_document *document, size_t size);

// The first byte that is not ASCII, or not UTF-8, or else the end.
const char *tn_skip_ascii(const char *at, const char *end);
const char *tn_skip_utf8(const char *at, const char *end);

// A stretch of text, which is not terminated.
typedef struct tn_piece {
    const char *start, *end;
} tn_piece;

static inline size_t tn_piece_length(tn_piece piece) {
    return (size_t)(piece.end - piece.start);
}

static inline tn_piece tn_piece_of(const char *text) {
    return (tn_piece){text, text + strlen(text)};
}

static inline tn_piece tn_piece_in(const tn_spelling *spelling) {
    return (tn_piece){spelling->text, spelling->text + spelling->length};
}

static inline bool tn_is_digit(char character) {
    return character >= '0' && character <= '9';
}

// The first `character` in the piece, or else its end.
static inline const char *tn_piece_find(tn_piece piece, char character) {
    const char *found = memchr(piece.start, character, tn_piece_length(piece));
    return found ? found : piece.end;
}

// Drops spaces of every kind from both ends, no-break and zero-width ones included.
tn_piece tn_trim(tn_piece piece);
// The same, of tn_node_text.
tn_piece tn_trimmed(const tn_node *node);
// Whether the two differ at most in how their accents are stored. False, reported, when memory runs out.
bool tn_same_normal_form(tn_document *document, tn_piece one, tn_piece other);
// Whether the piece is `word`, in any case of the ASCII letters.
bool tn_piece_is(tn_piece piece, const char *word);
// Whether it is letters of any script, digits and _.
bool tn_is_identifier(tn_piece text);
// A hash that is the same in any case of the ASCII letters.
uint64_t tn_hash_any_case(tn_piece piece);
// Reads true, yes, on or 1, or an opposite. Returns false for anything else.
bool tn_piece_as_flag(tn_piece piece, bool *flag);

// One place in a text, in both measures. It starts at character 0, which need not be at offset 0.
typedef struct tn_text_cursor {
    size_t character, offset;
} tn_text_cursor;

// Moves to a character, or else to the end, and gives its offset. It costs as much as the cursor moves.
size_t tn_seek_character(tn_piece text, tn_text_cursor *cursor, size_t character);

// A file's name without its folders and its ending.
tn_piece tn_stem_of(const char *path);

#endif
