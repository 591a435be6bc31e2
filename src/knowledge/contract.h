// Checking a program's described structs against the shapes that content declares.
#ifndef TN_KNOWLEDGE_CONTRACT_H
#define TN_KNOWLEDGE_CONTRACT_H

#include "field_types.h"
#include "knowledge.h"

#include <tenet/contract.h>

// Finds the shape that `type` stands for, and refuses a struct that differs from it. A TN_NAMED type is only looked
// up. `*shape` is none after a failure.
tn_status tn_check_type(const tn_knowledge *knowledge, const tn_type *type, const tn_log *log, tn_shape *shape);

// Reports every struct that differs and every being that is gone, and returns the first failure. NULL is allowed.
tn_status tn_check_contract(const tn_knowledge *knowledge, const tn_contract *contract, const tn_log *log);

// NULL when the struct has no such field.
const tn_field *tn_described_field(const tn_type *type, const char *name);

// The field that describes a list's item, or NULL when the item is a struct of fields.
static inline const tn_field *tn_plain_item(const tn_type *item) {
    return item->fields && item->fields[0].name && !item->fields[0].name[0] ? item->fields : NULL;
}

// The key of a struct that is described as a map's entry. NULL for any other.
const tn_field *tn_described_key(const tn_type *entry);

// The size of a field that has items, where C describes them so.
static inline uint32_t tn_size_in_c(const tn_field_record *field, const tn_type *item) {
    return tn_measure_field(field, (tn_extent){item->size, item->alignment}).size;
}

#endif
