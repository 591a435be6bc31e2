// Carrying the bytes that no field describes, such as an engine's handles, from one runtime to the next.
#ifndef TN_HISTORY_RELOAD_KEPT_BYTES_H
#define TN_HISTORY_RELOAD_KEPT_BYTES_H

#include "history/history.h"

// Set `from` and `to`. The values are copied, since the old runtime's own store is emptied before the new one is
// filled.
typedef struct tn_kept_bytes {
    const tn_runtime *from, *to;
    struct tn_kept_shape *shapes; // by old shape
    const uint8_t **masks;        // by new shape: the bytes that are described, or NULL when there is nothing to keep
    tn_arena arena;
    tn_bytes values;
    tn_map places; // from a hash of where a value lies to 1 + its offset in `values`
    bool has_failed;
} tn_kept_bytes;

// Before the state is moved. Returns false when memory runs out.
bool tn_keep_undescribed(tn_kept_bytes *kept);
// After it.
void tn_return_undescribed(tn_kept_bytes *kept);
void tn_kept_bytes_free(tn_kept_bytes *kept);

#endif
