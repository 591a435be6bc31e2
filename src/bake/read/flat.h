// What sheets, .prefab files and Tiled properties share: `Aspect.field` names, and values written as bare text.
#ifndef TN_BAKE_READ_FLAT_H
#define TN_BAKE_READ_FLAT_H

#include "formats.h"

// One value of a being. `field` is a null where the value belongs to the key itself, as with `$prototype`.
typedef struct tn_setting {
    tn_node key, field, value;
    uint32_t next, last; // among the settings of the same aspect
    bool follows;        // an earlier setting has the same aspect
} tn_setting;

// The settings of one being, in any order. Its zero value is empty.
typedef struct tn_settings {
    TN_ARRAY(tn_setting) all;
    tn_map firsts; // by aspect: 1 + the index of its first setting
} tn_settings;

void tn_note_setting(tn_builder *builder, tn_settings *settings, tn_node key, tn_node field, tn_node value);
// Adds a map of the settings, gathered by aspect, and empties them.
void tn_add_settings(tn_builder *builder, tn_settings *settings, tn_node at);
void tn_settings_free(const tn_allocator *allocator, tn_settings *settings);

// The node for a value as it is typed in a cell: a scalar, or else an operator or `{}`.
tn_node tn_make_cell(tn_builder *builder, tn_node at, tn_piece text);
// As tn_make_cell, and a value in quotes loses them.
tn_node tn_make_typed_value(tn_builder *builder, tn_node at, tn_piece text);

// TN_NODE_DECIMAL_COMMA or TN_NODE_DECIMAL_POINT if the text is a number that can only have that decimal mark; else 0.
uint8_t tn_decimal_mark_of(tn_piece text);

#endif
