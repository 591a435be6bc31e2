// Packs: Knowledge and script sources in one file, which a shipped game loads with no parser linked.
// Any thread may call these.
#ifndef TENET_PACK_H
#define TENET_PACK_H

#include "knowledge.h"

// Copies the assets to the folder `PATH.assets`, then writes the pack. The same content gives the same bytes. After a
// failure, an earlier pack at `path` is still whole.
TN_API tn_status tn_write_pack(const tn_knowledge *knowledge, const char *path, tn_log log);

// Whether `path` is meant as a pack: a file that starts as packs do, or whose name ends in ".pack". It may be damaged.
TN_API bool tn_is_pack(const char *path);

typedef struct tn_pack_desc {
    const char *path;  // its assets are in PATH.assets
    const void *bytes; // if set, the pack itself, which is copied; `path` then only names it, and may be NULL
    size_t size;
    tn_allocator allocator;
    tn_log log;
    tn_file_system file_system; // holds the pack; the Knowledge keeps it, for its assets
} tn_pack_desc;

// Checks the whole pack, which need not be trusted. Returns NULL when it reported an error. The caller frees the result
// with tn_knowledge_free, and `desc` need not outlive the call.
TN_API tn_knowledge *tn_load_pack(const tn_pack_desc *desc);

#endif
