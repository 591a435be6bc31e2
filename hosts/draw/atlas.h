// The atlas: pages that hold letters and curves.
#ifndef TN_DRAW_ATLAS_H
#define TN_DRAW_ATLAS_H

#include "canvas.h"

enum { TN_MOST_ATLAS_ENTRY_SIDE = 1020 };

// NULL when no entry has this key. An entry's address is good until the next is added.
const tn_atlas_entry *tn_find_in_atlas(const tn_canvas *canvas, uint64_t key);
// Adds a white entry with this coverage, row by row. Of `entry`, set all but the place. NULL when memory runs out.
const tn_atlas_entry *tn_add_to_atlas(tn_canvas *canvas, uint64_t key, tn_atlas_entry entry, const uint8_t *coverage);

// Between frames: starts over when sizes that come and go have filled too many pages.
void tn_trim_atlas(tn_atlas *atlas);
void tn_free_atlas(const tn_allocator *allocator, tn_atlas *atlas);

#endif
