// Files and folders, in any file system. For each function here, one that is NULL or zeroed is the disk.
#ifndef TN_BASE_FILE_H
#define TN_BASE_FILE_H

#include "array.h"
#include "report.h"

#include <tenet/files.h>

// The same file system, with the disk's functions in place of the zero value.
tn_file_system tn_fs_or_disk(const tn_file_system *fs);

tn_path_info tn_fs_describe(const tn_file_system *fs, const char *path);

static inline tn_path_kind tn_fs_kind(const tn_file_system *fs, const char *path) {
    return tn_fs_describe(fs, path).kind;
}

// False too when it cannot be read.
bool tn_fs_starts_with(const tn_file_system *fs, const char *path, const void *bytes, size_t size);

// Reads as much of a file's start as fits. Returns how much that was, which is 0 when it cannot be read.
size_t tn_fs_read_start(const tn_file_system *fs, const char *path, void *bytes, size_t size);

// Whether links lead from `path`, which is written as if it lay in `folder`, to somewhere outside that.
bool tn_fs_leads_out(const tn_file_system *fs, const char *folder, const char *path);

// The functions below report their own failures, naming the path and the file system's reason.

// Fills the empty array `contents`, which the caller frees whatever happens. A zero byte follows the last one.
tn_status tn_fs_read(const tn_file_system *fs, const tn_allocator *allocator, const tn_log *log, const char *path,
                     size_t most_bytes, tn_bytes *contents);

// Afterwards `path` holds either all the old bytes or all the new.
tn_status tn_fs_write(const tn_file_system *fs, const tn_log *log, const char *path, const void *bytes, size_t size);

// As tn_fs_write, but makes missing folders, and leaves a file that already holds these bytes untouched, so that its
// date does not set a build going.
tn_status tn_fs_update(const tn_file_system *fs, const tn_allocator *allocator, const tn_log *log, const char *path,
                       const void *bytes, size_t size);

// A file that is not there is no failure.
tn_status tn_fs_remove(const tn_file_system *fs, const tn_log *log, const char *path);

// Makes the folder, and any above it that are missing.
tn_status tn_fs_make_folders(const tn_file_system *fs, const tn_allocator *allocator, const tn_log *log,
                             const char *path);

// Calls `visit` with each name in the folder, in no particular order, until it returns false.
tn_status tn_fs_list(const tn_file_system *fs, const tn_log *log, const char *path,
                     bool (*visit)(void *user, const char *name), void *user);

#endif
