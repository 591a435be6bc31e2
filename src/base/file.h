// Files and folders. Nothing else in the library touches the file system.
#ifndef TN_BASE_FILE_H
#define TN_BASE_FILE_H

#include "array.h"
#include "report.h"

typedef enum tn_path_kind { TN_PATH_MISSING, TN_PATH_FILE, TN_PATH_FOLDER, TN_PATH_OTHER } tn_path_kind;

// Follows links.
tn_path_kind tn_path_kind_of(const char *path);

// False too when it cannot be read.
bool tn_file_starts_with(const char *path, const void *bytes, size_t size);

// The functions below report their own failures, naming the path and the system's reason.

// Fills the empty array `contents`, which the caller frees whatever happens. A zero byte follows the last one.
tn_status tn_read_file(const tn_allocator *allocator, const tn_log *log, const char *path, size_t most_bytes,
                       tn_bytes *contents);

// Writes a temporary file, syncs it and renames it, so `path` holds either all the old bytes or all the new.
// It keeps its permissions.
tn_status tn_write_file(const tn_allocator *allocator, const tn_log *log, const char *path, const void *bytes,
                        size_t size);

// As tn_write_file, but makes missing folders, and leaves a file that already holds these bytes untouched, so that its
// date does not set a build going.
tn_status tn_update_file(const tn_allocator *allocator, const tn_log *log, const char *path, const void *bytes,
                         size_t size);

// Makes the folder, and any above it that are missing.
tn_status tn_make_folders(const tn_allocator *allocator, const tn_log *log, const char *path);

// Calls `visit` with each name in the folder, in no particular order, until it returns false.
tn_status tn_list_folder(const tn_log *log, const char *path, bool (*visit)(void *user, const char *name), void *user);

#endif
