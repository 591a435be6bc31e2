// Files in memory: what a zip held, or what an export is about to write.
#ifndef TN_ARCHIVE_BUNDLE_H
#define TN_ARCHIVE_BUNDLE_H

#include "base/array.h"

#include <tenet/files.h>

typedef struct tn_bundled_file {
    char *path; // with "/" between its names, and no "." or ".."
    uint8_t *bytes;
    size_t size;
    bool is_program;
} tn_bundled_file;

// Set `allocator` and leave the rest zero. A folder is there when a file is in it.
typedef struct tn_bundle {
    const tn_allocator *allocator;
    TN_ARRAY(tn_bundled_file) files; // in order of path
} tn_bundle;

// Adds or replaces a file, with a copy of `bytes`, or with zeros for NULL. The result is good until the next is added,
// and is NULL when memory runs out.
tn_bundled_file *tn_add_to_bundle(tn_bundle *bundle, const char *path, const void *bytes, size_t size);
// NULL when there is no such file.
tn_bundled_file *tn_find_in_bundle(const tn_bundle *bundle, const char *path);
void tn_remove_from_bundle(tn_bundle *bundle, const char *path);
void tn_free_bundle(tn_bundle *bundle);

// It points at the bundle. The top folder is "".
tn_file_system tn_bundle_file_system(tn_bundle *bundle);

// Whether the path leads only downward from where it starts, on every platform.
bool tn_leads_down(const char *path);

#endif
