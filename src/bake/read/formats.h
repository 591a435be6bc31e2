// The built-in readers. Each adds a file's documents to a builder, which holds whether it failed.
#ifndef TN_BAKE_READ_FORMATS_H
#define TN_BAKE_READ_FORMATS_H

#include "builder.h"
#include "source.h"

void tn_read_yaml(tn_builder *builder, const tn_source *source);
void tn_read_json(tn_builder *builder, const tn_source *source);
void tn_read_prefab(tn_builder *builder, const tn_source *source);
void tn_read_sheet(tn_builder *builder, const tn_source *source);

// Adds the one YAML value that `text` holds. All its nodes, and any mistake, lie at `at`.
void tn_read_yaml_value(tn_builder *builder, tn_node at, tn_piece text);
// As tn_read_json, but an array of digits under the key "data" becomes one scalar: what lies between its brackets.
void tn_read_tiled_json(tn_builder *builder, const tn_source *source);

static inline tn_node tn_span_of(const tn_source *source, tn_piece piece) {
    return tn_span(source, (size_t)(piece.start - source->text), tn_piece_length(piece));
}

static inline tn_node tn_make_piece(tn_builder *builder, tn_node at, tn_piece piece) {
    return tn_make_scalar(builder, at, piece.start, tn_piece_length(piece));
}

static inline bool tn_add_word(tn_builder *builder, tn_node at, const char *word) {
    return tn_add_scalar(builder, at, word, strlen(word));
}

// -1 for anything else.
static inline int tn_hex_digit(char character) {
    if (tn_is_digit(character)) return character - '0';
    int letter = character | 0x20;
    return letter >= 'a' && letter <= 'f' ? letter - 'a' + 10 : -1;
}

#endif
