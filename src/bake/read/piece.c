// Small questions about stretches of text.
#include "base/hash.h"
#include "base/suggest.h"
#include "base/utf8.h"
#include "knowledge/value_parse.h"
#include "source.h"

static bool is_space(uint32_t character) {
    if (character < 0x80) return character == ' ' || character == '\t' || character == '\n';
    return character == 0xA0 || (character >= 0x2000 && character <= 0x200B) || character == 0x202F ||
           character == 0x3000 || character == 0xFEFF;
}

tn_piece tn_trim(tn_piece piece) {
    if (piece.start < piece.end && (signed char)*piece.start > ' ' && (signed char)piece.end[-1] > ' ') return piece;
    for (const char *next = piece.start; next < piece.end && is_space(tn_utf8_next(&next, piece.end));) {
        piece.start = next;
    }
    while (piece.start < piece.end) {
        const char *last = piece.end - 1;
        while (last > piece.start && (*last & 0xC0) == 0x80) last--;
        const char *cursor = last;
        if (!is_space(tn_utf8_next(&cursor, piece.end))) break;
        piece.end = last;
    }
    return piece;
}

tn_piece tn_trimmed(const tn_node *node) {
    return node->kind == TN_NODE_SCALAR ? tn_trim(tn_piece_in(node->spelling)) : tn_piece_of("");
}

bool tn_piece_is(tn_piece piece, const char *word) {
    return tn_same_but_case(piece.start, tn_piece_length(piece), word);
}

uint64_t tn_hash_any_case(tn_piece piece) {
    uint64_t hash = 0;
    for (; piece.start < piece.end; piece.start++) hash = tn_hash_mix(hash, (uint8_t)tn_fold_case(*piece.start));
    return hash;
}

bool tn_piece_as_flag(tn_piece piece, bool *flag) {
    piece = tn_trim(piece);
    return tn_parse_flag(piece.start, tn_piece_length(piece), flag);
}

size_t tn_seek_character(tn_piece text, tn_text_cursor *cursor, size_t character) {
    size_t size = tn_piece_length(text);
    for (; cursor->character < character && cursor->offset < size; cursor->character++) {
        do cursor->offset++;
        while (cursor->offset < size && (text.start[cursor->offset] & 0xC0) == 0x80);
    }
    for (; cursor->character > character; cursor->character--) {
        do cursor->offset--;
        while ((text.start[cursor->offset] & 0xC0) == 0x80);
    }
    return cursor->offset;
}

tn_piece tn_stem_of(const char *path) {
    const char *slash = strrchr(path, '/');
    tn_piece name = tn_piece_of(slash ? slash + 1 : path);
    const char *dot = strrchr(name.start, '.');
    return (tn_piece){name.start, dot ? dot : name.end};
}

// Beyond ASCII, all is taken for a letter but the blocks of spaces, punctuation, symbols and pictures.
static bool is_name_character(uint32_t character) {
    static const uint32_t refused[][2] = {
        {0x7B, 0xA9},     {0xAB, 0xB4},     {0xB6, 0xB9},       {0xBB, 0xBF},
        {0xD7, 0xD7},     {0xF7, 0xF7},     {0x2000, 0x2BFF},   {0x2E00, 0x2E7F},
        {0x3000, 0x3004}, {0x3008, 0x3020}, {0xE000, 0xF8FF},   {0xFE00, 0xFE6F},
        {0xFEFF, 0xFF0F}, {0xFFE0, 0xFFFF}, {0x1F000, 0x1FAFF}, {0xE0000, TN_NOT_UTF8}};
    if (character < 'a') return character == '_' || character - '0' < 10 || character - 'A' < 26;
    for (size_t i = 0; i < TN_COUNT_OF(refused) && character >= refused[i][0]; i++) {
        if (character <= refused[i][1]) return false;
    }
    return true;
}

bool tn_is_identifier(tn_piece text) {
    for (const char *at = text.start; at < text.end;) {
        if (!is_name_character(tn_utf8_next(&at, text.end))) return false;
    }
    return text.start < text.end;
}
