// What a name from an earlier version of a game stands for now. A present name always wins over an earlier one.
#ifndef TN_KNOWLEDGE_EARLIER_NAMES_H
#define TN_KNOWLEDGE_EARLIER_NAMES_H

#include "knowledge.h"

#define TN_NO_PACKAGE UINT32_MAX

// One of the names in `was`.
static inline const char *tn_earlier_name(const tn_catalog *catalog, tn_range was, uint32_t index) {
    return tn_catalog_text(catalog, (tn_text){catalog->indexes.items[was.first + index]});
}

// Whether the first `length` bytes of `name` are among these earlier names.
bool tn_was_called(const tn_catalog *catalog, tn_range was, const char *name, size_t length);

// These give none when nothing has or had the name. An earlier name costs a search through all of its kind.
tn_being tn_being_once_called(const tn_knowledge *knowledge, const char *name);
tn_shape tn_shape_once_called(const tn_knowledge *knowledge, const char *name);
const tn_field_record *tn_field_once_called(const tn_knowledge *knowledge, tn_shape shape, const char *name);
uint32_t tn_package_once_called(const tn_catalog *catalog, const char *name, size_t length);

#endif
