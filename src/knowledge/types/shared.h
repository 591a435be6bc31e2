// What several rows of the table of field types have in common.
#ifndef TN_KNOWLEDGE_TYPES_SHARED_H
#define TN_KNOWLEDGE_TYPES_SHARED_H

#include "knowledge/value_parse.h"
#include "knowledge/value_save.h"

#include <string.h>

// `read` and `write` for a value of 32 bits.

static inline tn_value tn_read_32_bits(const tn_field_record *field, const void *at) {
    (void)field;
    tn_value value = {.axes = {0}};
    memcpy(&value, at, sizeof(uint32_t));
    return value;
}

static inline void tn_write_32_bits(const tn_field_record *field, void *at, tn_value value) {
    (void)field;
    memcpy(at, &value, sizeof(uint32_t));
}

// `same` for a type in which no two values share a hash.
static inline bool tn_same_hashes(const tn_dictionary *one, const tn_dictionary *other, const tn_field_record *field,
                                  const void *at, const void *other_at) {
    return tn_hash_field(one, field, at) == tn_hash_field(other, field, other_at);
}

#endif
