// The pages that hold stamps.
#ifndef TN_DRAW_ATLAS_H
#define TN_DRAW_ATLAS_H

#include "painter.h"

enum { TN_MOST_STAMP_SIDE = 1020 };

// NULL when no stamp has this key. A stamp's address is good until the next is added.
const tn_stamp *tn_find_stamp(const tn_painter *painter, uint64_t key);
// Adds a white stamp with this coverage, row by row. Of `stamp`, set all but the place. NULL when memory runs out.
const tn_stamp *tn_add_stamp(tn_painter *painter, uint64_t key, tn_stamp stamp, const uint8_t *coverage);

// Between frames: starts over when sizes that come and go have filled too many pages.
void tn_trim_atlas(tn_atlas *atlas);
void tn_free_atlas(const tn_allocator *allocator, tn_atlas *atlas);

#endif
