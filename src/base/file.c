// Files and folders, in any file system.
#include "file.h"

#include "disk.h"
#include "system.h"

#include <errno.h>
#include <string.h>

static tn_status refuse(const tn_log *log, tn_status status, const char *path, const char *action, int error) {
    char reason[128];
    if (!tn_describe_error(error, reason, sizeof reason)) (void)snprintf(reason, sizeof reason, "error %d", error);
    tn_diagnostic failure = {.status = error == ENOMEM ? TN_OUT_OF_MEMORY : status, .file = path};
    return tn_report(log, failure, "cannot %s: %s", action, reason);
}

// One that lacks a function fails there, and never falls back on the disk.
tn_file_system tn_fs_or_disk(const tn_file_system *fs) {
    bool is_set = fs && (fs->describe || fs->read || fs->list || fs->write || fs->make_folder);
    return is_set ? *fs : tn_disk();
}

tn_path_info tn_fs_describe(const tn_file_system *fs, const char *path) {
    tn_file_system used = tn_fs_or_disk(fs);
    return used.describe ? used.describe(used.user, path) : (tn_path_info){0};
}

static int read_to(const tn_file_system *fs, const char *path, tn_output output) {
    tn_file_system used = tn_fs_or_disk(fs);
    return used.read ? used.read(used.user, path, output) : ENOSYS;
}

// ---- Links ----

typedef struct real_path {
    char text[4096];
    size_t length;
} real_path;

static bool add_to_path(void *user, const void *bytes, size_t size) {
    real_path *path = user;
    size_t room = sizeof path->text - 1 - path->length;
    memcpy(path->text + path->length, bytes, size < room ? size : room);
    path->length += size < room ? size : room;
    return size <= room;
}

bool tn_fs_leads_out(const tn_file_system *fs, const char *folder, const char *path) {
    tn_file_system used = tn_fs_or_disk(fs);
    real_path outer = {0};
    real_path inner = {0};
    if (!used.resolve || used.resolve(used.user, *folder ? folder : ".", (tn_output){add_to_path, &outer}) != 0 ||
        used.resolve(used.user, path, (tn_output){add_to_path, &inner}) != 0) {
        return false;
    }
    if (outer.length && outer.text[outer.length - 1] == '/') outer.length--;
    return memcmp(inner.text, outer.text, outer.length) != 0 || inner.text[outer.length] != '/';
}

// ---- Comparing ----

typedef struct comparison {
    const char *expected;
    size_t left;
    bool differs, is_longer;
} comparison;

static bool compare_piece(void *user, const void *bytes, size_t size) {
    comparison *comparing = user;
    size_t shared = size < comparing->left ? size : comparing->left;
    if (shared) {
        comparing->differs |= memcmp(bytes, comparing->expected, shared) != 0;
        comparing->expected += shared;
        comparing->left -= shared;
    }
    comparing->is_longer |= size > shared;
    return !comparing->differs && !comparing->is_longer;
}

static bool matches(const tn_file_system *fs, const char *path, const void *bytes, size_t size, bool may_be_longer) {
    comparison comparing = {.expected = bytes, .left = size};
    if (read_to(fs, path, (tn_output){compare_piece, &comparing}) != 0) return false;
    return !comparing.differs && comparing.left == 0 && (may_be_longer || !comparing.is_longer);
}

bool tn_fs_starts_with(const tn_file_system *fs, const char *path, const void *bytes, size_t size) {
    return matches(fs, path, bytes, size, true);
}

// ---- Reading ----

typedef struct room {
    char *at;
    size_t left;
} room;

static bool fill_room(void *user, const void *bytes, size_t size) {
    room *rest = user;
    size_t taken = size < rest->left ? size : rest->left;
    if (taken) memcpy(rest->at, bytes, taken);
    rest->at += taken;
    rest->left -= taken;
    return rest->left > 0;
}

size_t tn_fs_read_start(const tn_file_system *fs, const char *path, void *bytes, size_t size) {
    room rest = {bytes, size};
    return read_to(fs, path, (tn_output){fill_room, &rest}) == 0 ? size - rest.left : 0;
}

typedef struct reading {
    const tn_allocator *allocator;
    tn_bytes *contents;
    size_t most_bytes;
    bool is_too_large, ran_out;
} reading;

static bool keep_piece(void *user, const void *bytes, size_t size) {
    reading *file = user;
    file->is_too_large |= size > file->most_bytes - file->contents->count;
    if (file->is_too_large) return false;
    file->ran_out |= !tn_array_append(file->allocator, file->contents, bytes, size);
    return !file->ran_out;
}

// The size that is described is only a hint: a pipe has none, and a file may grow while it is read.
static int read_all(const tn_file_system *fs, const char *path, reading *file) {
    uint64_t expected = tn_fs_describe(fs, path).size;
    file->is_too_large = expected > file->most_bytes;
    if (file->is_too_large) return 0;
    if (!tn_array_reserve(file->allocator, file->contents, (size_t)expected + 2)) return ENOMEM;

    int error = tn_fs_or_disk(fs).read == tn_disk().read
                    ? tn_read_from_disk(file->allocator, path, file->most_bytes, file->contents)
                    : read_to(fs, path, (tn_output){keep_piece, file});
    file->is_too_large |= file->contents->count > file->most_bytes;
    if (file->ran_out || !tn_array_reserve(file->allocator, file->contents, (size_t)file->contents->count + 1)) {
        return ENOMEM;
    }
    file->contents->items[file->contents->count] = 0;
    return error;
}

tn_status tn_fs_read(const tn_file_system *fs, const tn_allocator *allocator, const tn_log *log, const char *path,
                     size_t most_bytes, tn_bytes *contents) {
    reading file = {.allocator = allocator, .contents = contents, .most_bytes = most_bytes};
    int error = read_all(fs, path, &file);
    if (file.is_too_large) {
        return tn_report(log, (tn_diagnostic){.status = TN_PAST_LIMIT, .file = path},
                         "this file is larger than the limit of %zu MiB (%zu bytes)", most_bytes >> 20, most_bytes);
    }
    return error ? refuse(log, TN_CANNOT_READ, path, "read this file", error) : TN_OK;
}

tn_status tn_fs_list(const tn_file_system *fs, const tn_log *log, const char *path,
                     bool (*visit)(void *user, const char *name), void *user) {
    tn_file_system used = tn_fs_or_disk(fs);
    int error = used.list ? used.list(used.user, path, (tn_name_visitor){visit, user}) : ENOSYS;
    return error ? refuse(log, TN_CANNOT_READ, path, "list this folder", error) : TN_OK;
}

// ---- Writing ----

tn_status tn_fs_write(const tn_file_system *fs, const tn_log *log, const char *path, const void *bytes, size_t size) {
    tn_file_system used = tn_fs_or_disk(fs);
    int error = used.write ? used.write(used.user, path, bytes, size) : EROFS;
    return error ? refuse(log, TN_CANNOT_WRITE, path, "write this file", error) : TN_OK;
}

tn_status tn_fs_remove(const tn_file_system *fs, const tn_log *log, const char *path) {
    tn_file_system used = tn_fs_or_disk(fs);
    if (tn_fs_kind(fs, path) == TN_PATH_MISSING) return TN_OK;
    int error = used.remove ? used.remove(used.user, path) : EROFS;
    return error ? refuse(log, TN_CANNOT_WRITE, path, "delete this file", error) : TN_OK;
}

// Makes the folders in the first `count` characters of the path.
static tn_status make_folders(const tn_file_system *fs, const tn_allocator *allocator, const tn_log *log,
                              const char *path, size_t count) {
    tn_file_system used = tn_fs_or_disk(fs);
    if (!used.make_folder) return TN_OK;
    size_t size = count + 1;
    char *partial = tn_allocate(allocator, size);
    if (!partial) return refuse(log, TN_OUT_OF_MEMORY, path, "make this folder", ENOMEM);
    int error = size == 1 ? ENOENT : 0;
    for (size_t length = 1; length < size && !error; length++) {
        if (path[length] != '/' && path[length] != '\0') continue;
        memcpy(partial, path, length);
        error = used.make_folder(used.user, partial);
        // Asked afterwards, since another process may be making the same folder.
        if (error && tn_fs_kind(fs, partial) == TN_PATH_FOLDER) error = 0;
    }
    tn_status status = error ? refuse(log, TN_CANNOT_WRITE, partial, "make this folder", error) : TN_OK;
    tn_release(allocator, partial, size);
    return status;
}

tn_status tn_fs_make_folders(const tn_file_system *fs, const tn_allocator *allocator, const tn_log *log,
                             const char *path) {
    return make_folders(fs, allocator, log, path, strlen(path));
}

tn_status tn_fs_update(const tn_file_system *fs, const tn_allocator *allocator, const tn_log *log, const char *path,
                       const void *bytes, size_t size) {
    if (tn_fs_kind(fs, path) == TN_PATH_FILE && matches(fs, path, bytes, size, false)) return TN_OK;
    const char *slash = strrchr(path, '/');
    tn_status status = slash && slash > path ? make_folders(fs, allocator, log, path, (size_t)(slash - path)) : TN_OK;
    return status ? status : tn_fs_write(fs, log, path, bytes, size);
}
