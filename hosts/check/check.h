// The mistakes in baked content that would otherwise show only in play, or never.
#ifndef TN_CHECK_CHECK_H
#define TN_CHECK_CHECK_H

#include <tenet/knowledge.h>

typedef struct tn_check_desc {
    // Baked with `keep_sources`, so that each mistake has its file and line. Without, as from a pack, it has none.
    const tn_knowledge *knowledge;
    bool opens_assets; // decodes every picture, sound and font, which takes as long as loading them all
    tn_allocator allocator;
    tn_log log;
} tn_check_desc;

// Reports each mistake once, as a warning or an error by the format of the package that made it, and returns the first
// error. Any thread may call this.
tn_status tn_check_game(const tn_check_desc *desc);

#endif
