// Reading what a program says of its structs, in the catalog's terms.
#ifndef TN_KNOWLEDGE_DESCRIBED_H
#define TN_KNOWLEDGE_DESCRIBED_H

#include "field_types.h"

// The first field from this one on that is state, or NULL. `field` may be NULL.
static inline const tn_field *tn_state_field_from(const tn_field *field) {
    while (field && field->name && field->is_not_state) field++;
    return field && field->name ? field : NULL;
}

// NOLINTBEGIN(bugprone-macro-parentheses): `field` is a name that this declares
#define TN_EACH_STATE_FIELD(field, type) \
    for (const tn_field *field = tn_state_field_from((type)->fields); field; field = tn_state_field_from(field + 1))
// NOLINTEND(bugprone-macro-parentheses)

// NULL when the struct has no such field that is state.
const tn_field *tn_described_field(const tn_type *type, const char *name);

// Its type, given what the compiler saw of the member. It may be a number that is no type.
tn_field_type tn_described_type(const tn_field *field);
// Whether it can stand for a field of this type. An unsigned member may, for an integer of content's.
static inline bool tn_is_described_as(const tn_field *field, uint32_t type) {
    return (uint32_t)tn_described_type(field) == type ||
           (type == TN_INTEGER && field->type == TN_INTEGER && !field->rows);
}

// For a field that has items, and has `rows` or an `item`: a field that describes one.
tn_field tn_described_item(const tn_field *field);
// The size that such a field has in C, with room for as many items as the record has.
uint32_t tn_size_in_c(const tn_field_record *record, const tn_field *field);

// An enum's words, or NULL.
const tn_word *tn_described_words(const tn_field *field);

// The field that describes a list's item, or NULL when the item is a struct of fields.
static inline const tn_field *tn_plain_item(const tn_type *item) {
    return item->fields && item->fields[0].name && !item->fields[0].name[0] ? item->fields : NULL;
}

// The key of a struct that is described as a map's entry. NULL for any other.
const tn_field *tn_described_key(const tn_type *entry);

#endif
