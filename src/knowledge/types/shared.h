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

// A whole number of the field's size, which every machine that Tenet runs on stores with its low byte first.

static inline uint64_t tn_bits_at(const tn_field_record *field, const void *at) {
    uint64_t bits = 0;
    if (field->size == sizeof(uint32_t)) {
        memcpy(&bits, at, sizeof(uint32_t));
    } else {
        memcpy(&bits, at, field->size);
    }
    return bits;
}

static inline int64_t tn_extend_sign(uint64_t bits, uint32_t size) {
    uint64_t sign = UINT64_C(1) << (8 * size - 1);
    return (int64_t)((bits ^ sign) - sign);
}

static inline tn_value tn_read_bits(const tn_field_record *field, const void *at) {
    tn_value value = {.axes = {0}};
    value.integer = (int64_t)tn_bits_at(field, at);
    return value;
}

static inline void tn_write_bits(const tn_field_record *field, void *at, tn_value value) {
    memcpy(at, &value.integer, field->size);
}

static inline int tn_order_bits(const tn_dictionary *dictionary, const tn_field_record *field, const void *at,
                                const void *other_at) {
    (void)dictionary;
    uint64_t one = tn_bits_at(field, at);
    uint64_t other = tn_bits_at(field, other_at);
    return (one > other) - (one < other);
}

// Reads this many items, as the saved field's one part describes them, into a list, an array or a vector.
void tn_load_items(tn_value_loader *loader, const tn_saved_field *saved, uint32_t count, uint8_t *to);
// `load` for a type that is saved as one name.
void tn_load_by_name(tn_value_loader *loader, const tn_saved_field *saved, uint8_t *to);
// Gives a name that has been read to the field as it is now.
void tn_give_saved_name(tn_value_loader *loader, const tn_saved_field *saved, tn_saved_string *name, uint8_t *to);

// `same` for a type in which no two values share a hash.
static inline bool tn_same_hashes(const tn_dictionary *one, const tn_dictionary *other, const tn_field_record *field,
                                  const void *at, const void *other_at) {
    return tn_hash_field(one, field, at) == tn_hash_field(other, field, other_at);
}

#endif
