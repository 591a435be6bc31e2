// Files and folders.
#include "file.h"

#include "buffer.h"
#include "system.h"

#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static tn_status refuse(const tn_log *log, tn_status status, const char *path, const char *action, int error) {
    char reason[128];
    if (!tn_describe_error(error, reason, sizeof reason)) (void)snprintf(reason, sizeof reason, "error %d", error);
    return tn_report(log, (tn_diagnostic){.status = status, .file = path}, "cannot %s: %s", action, reason);
}

tn_path_kind tn_path_kind_of(const char *path) {
    struct stat facts;
    if (stat(path, &facts) != 0) return TN_PATH_MISSING;
    if (S_ISREG(facts.st_mode)) return TN_PATH_FILE;
    return S_ISDIR(facts.st_mode) ? TN_PATH_FOLDER : TN_PATH_OTHER;
}

bool tn_file_starts_with(const char *path, const void *bytes, size_t size) {
    FILE *file = fopen(path, "rb");
    if (!file) return false;
    bool same = true;
    char piece[4096];
    for (size_t at = 0; same && at < size; at += sizeof piece) {
        size_t wanted = size - at < sizeof piece ? size - at : sizeof piece;
        same = fread(piece, 1, wanted, file) == wanted && memcmp(piece, (const char *)bytes + at, wanted) == 0;
    }
    (void)fclose(file);
    return same;
}

// The size on disk is only a hint: a pipe has none, and a file may grow while it is read.
static tn_status read_all(const tn_allocator *allocator, FILE *file, size_t most_bytes, tn_bytes *contents) {
    struct stat facts;
    uint64_t expected = fstat(fileno(file), &facts) == 0 && S_ISREG(facts.st_mode) ? (uint64_t)facts.st_size : 0;
    if (expected > most_bytes) return TN_PAST_LIMIT;
    for (size_t wanted = (size_t)expected + 2;; wanted = (size_t)contents->count + 4096) {
        if (!tn_array_reserve(allocator, contents, wanted)) return TN_OUT_OF_MEMORY;
        contents->count +=
            (uint32_t)fread(contents->items + contents->count, 1, contents->capacity - contents->count - 1, file);
        contents->items[contents->count] = 0;
        if (ferror(file)) return TN_CANNOT_READ;
        if (contents->count > most_bytes) return TN_PAST_LIMIT;
        if (feof(file)) return TN_OK;
    }
}

tn_status tn_read_file(const tn_allocator *allocator, const tn_log *log, const char *path, size_t most_bytes,
                       tn_bytes *contents) {
    FILE *file = fopen(path, "rb");
    if (!file) return refuse(log, TN_CANNOT_READ, path, "read this file", errno);
    tn_status status = read_all(allocator, file, most_bytes, contents);
    int error = status == TN_OUT_OF_MEMORY ? ENOMEM : errno;
    (void)fclose(file);
    if (status == TN_PAST_LIMIT) {
        return tn_report(log, (tn_diagnostic){.status = status, .file = path},
                         "this file is larger than the limit of %zu MiB (%zu bytes)", most_bytes >> 20, most_bytes);
    }
    return status ? refuse(log, status, path, "read this file", error) : TN_OK;
}

// Closes the file. Returns 0, or the first error.
static int write_and_close(int file, const char *bytes, size_t size, bool sync) {
    int error = 0;
    while (size > 0 && !error) {
        ssize_t written = write(file, bytes, size < INT_MAX ? (unsigned)size : INT_MAX);
        if (written >= 0) {
            bytes += written;
            size -= (size_t)written;
        } else if (errno != EINTR) {
            error = errno;
        }
    }
    if (!error && sync && tn_sync_file(file) != 0) error = errno;
    if (close(file) != 0 && !error) error = errno;
    return error;
}

static int replace_file(tn_buffer *temporary, const char *path, const void *bytes, size_t size) {
    int file = -1;
    for (unsigned attempt = 0; file < 0; attempt++) {
        tn_buffer_clear(temporary);
        tn_put_format(temporary, "%s.%u.tmp~", path, attempt);
        if (temporary->status) return ENOMEM;
        file = tn_open_for_writing(tn_buffer_text(temporary), true);
        if (file < 0 && errno != EEXIST) return errno;
    }
    // Some file systems have no permissions to keep.
    struct stat old;
    if (stat(path, &old) == 0) (void)chmod(tn_buffer_text(temporary), old.st_mode & 0777);
    int error = write_and_close(file, bytes, size, true);
    if (!error && tn_move_over(tn_buffer_text(temporary), path) != 0) error = errno;
    if (error) (void)unlink(tn_buffer_text(temporary));
    return error;
}

tn_status tn_write_file(const tn_allocator *allocator, const tn_log *log, const char *path, const void *bytes,
                        size_t size) {
    int error;
    if (tn_path_kind_of(path) == TN_PATH_OTHER) {
        // A device or a pipe is written through: a rename would put a plain file in its place.
        int file = tn_open_for_writing(path, false);
        error = file < 0 ? errno : write_and_close(file, bytes, size, false);
    } else {
        // For the same reason, a link is followed first.
        char target[PATH_MAX];
        tn_buffer temporary = {.allocator = allocator};
        error = replace_file(&temporary, tn_follow_links(path, target), bytes, size);
        (void)tn_buffer_finish(&temporary);
    }
    if (!error) return TN_OK;
    return refuse(log, error == ENOMEM ? TN_OUT_OF_MEMORY : TN_CANNOT_WRITE, path, "write this file", error);
}

// Makes the folders in the first `count` characters of the path.
static tn_status make_folders(const tn_allocator *allocator, const tn_log *log, const char *path, size_t count) {
    size_t size = count + 1;
    char *partial = tn_allocate(allocator, size);
    if (!partial) return refuse(log, TN_OUT_OF_MEMORY, path, "make this folder", ENOMEM);
    int error = size == 1 ? ENOENT : 0;
    for (size_t length = 1; length < size && !error; length++) {
        if (path[length] != '/' && path[length] != '\0') continue;
        memcpy(partial, path, length);
        if (tn_make_folder(partial) != 0) error = errno;
        // Asked afterwards, since another process may be making the same folder.
        if (error && tn_path_kind_of(partial) == TN_PATH_FOLDER) error = 0;
    }
    tn_status status = error ? refuse(log, TN_CANNOT_WRITE, partial, "make this folder", error) : TN_OK;
    tn_release(allocator, partial, size);
    return status;
}

tn_status tn_make_folders(const tn_allocator *allocator, const tn_log *log, const char *path) {
    return make_folders(allocator, log, path, strlen(path));
}

tn_status tn_update_file(const tn_allocator *allocator, const tn_log *log, const char *path, const void *bytes,
                         size_t size) {
    struct stat facts;
    bool has_that_size = stat(path, &facts) == 0 && S_ISREG(facts.st_mode) && (uint64_t)facts.st_size == size;
    if (has_that_size && tn_file_starts_with(path, bytes, size)) return TN_OK;
    const char *slash = strrchr(path, '/');
    tn_status status = slash && slash > path ? make_folders(allocator, log, path, (size_t)(slash - path)) : TN_OK;
    return status ? status : tn_write_file(allocator, log, path, bytes, size);
}

tn_status tn_list_folder(const tn_log *log, const char *path, bool (*visit)(void *user, const char *name), void *user) {
    DIR *folder = opendir(path);
    if (!folder) return refuse(log, TN_CANNOT_READ, path, "list this folder", errno);
    for (const struct dirent *entry = readdir(folder); entry; entry = readdir(folder)) {
        bool is_self_or_parent = strcmp(entry->d_name, ".") == 0 || strcmp(entry->d_name, "..") == 0;
        if (!is_self_or_parent && !visit(user, entry->d_name)) break;
    }
    (void)closedir(folder);
    return TN_OK;
}
