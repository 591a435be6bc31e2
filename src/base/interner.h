// The string interner: equal strings get one id. Ids count up in order of arrival, and 0 is the empty string.
// Its zero value is empty.
#ifndef TN_BASE_INTERNER_H
#define TN_BASE_INTERNER_H

#include "id_table.h"

#define TN_NOT_INTERNED UINT32_MAX

typedef struct tn_interner {
    TN_ARRAY(char) characters; // each string, then its terminator
    tn_indexes ends;           // for id n, ends[n - 1] is the offset just past its terminator
    tn_id_table by_hash;
} tn_interner;

// TN_NOT_INTERNED when memory runs out. `text` may not point into the interner.
uint32_t tn_intern(const tn_allocator *allocator, tn_interner *interner, const char *text, size_t length);
// TN_NOT_INTERNED when it is absent.
uint32_t tn_interner_find(const tn_interner *interner, const char *text, size_t length);
// Every string keeps its id. False when memory runs out, and the copy is then fit only to be freed.
bool tn_interner_copy(const tn_allocator *allocator, tn_interner *empty, const tn_interner *from);
void tn_interner_free(const tn_allocator *allocator, tn_interner *interner);

// One more than the highest id.
static inline uint32_t tn_interner_count(const tn_interner *interner) {
    return interner->ends.count + 1;
}

// Terminated, and good until the next string is interned.
static inline const char *tn_interned(const tn_interner *interner, uint32_t id) {
    return id == 0 ? "" : interner->characters.items + (id == 1 ? 0 : interner->ends.items[id - 2]);
}

static inline size_t tn_interned_length(const tn_interner *interner, uint32_t id) {
    return id == 0 ? 0 : interner->ends.items[id - 1] - (id == 1 ? 0 : interner->ends.items[id - 2]) - 1;
}

#endif
