// The bytes of a program's struct that no field describes, apart from its padding.
#ifndef TN_KNOWLEDGE_UNDESCRIBED_H
#define TN_KNOWLEDGE_UNDESCRIBED_H

#include "catalog.h"

// A member that is marked as not state, or a gap that the members' own alignment does not explain.
typedef struct tn_undescribed {
    uint32_t offset, size;
    uint32_t name; // a hash of the member's, and of those that hold it; 0 for a gap
} tn_undescribed;

enum { TN_UNDESCRIBED_WORDS = sizeof(tn_undescribed) / sizeof(uint32_t) };

// One of the shape's own, whose `undescribed` range has them.
tn_undescribed tn_undescribed_at(const tn_catalog *catalog, const tn_shape_record *shape, uint32_t index);

// TN_SHAPE_HAS_HANDLES and TN_SHAPE_HAS_GAPS, for the kinds of bytes in which a value differs from the defaults.
uint32_t tn_undescribed_in_use(const tn_catalog *catalog, tn_shape shape, const uint8_t *value);
void tn_copy_undescribed(const tn_catalog *catalog, tn_shape shape, uint8_t *to, const uint8_t *from);
// A hash of the names and places of the members that are not state, in any order. 0 when there are none.
uint64_t tn_hash_handle_places(const tn_catalog *catalog, tn_shape shape);

#endif
