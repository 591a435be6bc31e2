// Where files come from and go to. All that Tenet reads, lists or writes passes through a tn_file_system, so a game can
// live in an archive, in a browser's storage or in memory. Each descriptor that names a path has a `file_system`.
#ifndef TENET_FILES_H
#define TENET_FILES_H

#include "base.h"

typedef enum tn_path_kind {
    TN_PATH_MISSING,
    TN_PATH_FILE,
    TN_PATH_FOLDER,
    TN_PATH_OTHER, // a device or a pipe
} tn_path_kind;

// Only `kind` is needed. Leave zero what is not known.
typedef struct tn_path_info {
    tn_path_kind kind;
    uint64_t size;     // of a file, in bytes; only a hint
    uint64_t version;  // any number that differs once the file has been written, so that edits can be watched for
    uint64_t identity; // equal for two paths that lead to one folder, so that a circle of links can be told
    int64_t time;      // when a file was last written, in seconds since 1970
} tn_path_info;

// Hears the names in a folder. `visit` returns false when it wants no more.
typedef struct tn_name_visitor {
    bool (*visit)(void *user, const char *name);
    void *user;
} tn_name_visitor;

// The zero value is the disk. Any other needs `describe`, `read` and `list`. Whatever keeps a copy of this needs `user`
// to outlive it. The functions are called on the thread that called the library, and keep no pointer that they are
// given.
//
// A path is one that the program gave, or is made from one by adding "/" and names. It may hold "." and "..", and a
// folder's may end in "/". A function that returns an int gives 0, or the reason for its failure as a value from
// <errno.h>, such as ENOENT. Tenet reports that, with the path.
typedef struct tn_file_system {
    // What is at `path`, after following links.
    tn_path_info (*describe)(void *user, const char *path);
    // Gives the file's bytes to `output`, in pieces of any size. It stops when that returns false, which is no failure.
    int (*read)(void *user, const char *path, tn_output output);
    // Gives each name in a folder, in any order, without "." and "..". The visitor may call these functions itself.
    int (*list)(void *user, const char *path, tn_name_visitor visitor);
    // Makes or replaces a file. After a failure it must hold all that it held before. NULL if nothing can be written.
    int (*write)(void *user, const char *path, const void *bytes, size_t size);
    // Makes one folder, inside one that exists. NULL if folders need no making.
    int (*make_folder)(void *user, const char *path);
    void *user;
    // Gives `output` the one path of what is at `path`, with no link, "." or ".." in it. NULL if there are no links.
    int (*resolve)(void *user, const char *path, tn_output output);
    // Deletes a file. NULL if nothing can be deleted.
    int (*remove)(void *user, const char *path);
} tn_file_system;

// The disk, with every function set, for a file system that passes some paths on to it. Any thread may call this, and
// those functions.
TN_API tn_file_system tn_disk(void);

#endif
