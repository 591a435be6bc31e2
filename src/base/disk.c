// The disk as a file system.
#include "disk.h"

#include "hash.h"
#include "suggest.h"
#include "system.h"

#include <errno.h>
#include <limits.h>
#include <string.h>

enum { PIECE = 4096, MOST_LINKS = 40, STANDARD_OUTPUT = 1 };

static tn_path_info describe(void *user, const char *path) {
    (void)user;
    tn_file_facts facts = tn_facts_of(path);
    if (facts.kind == TN_PATH_MISSING) return (tn_path_info){0};
    const uint64_t place[] = {facts.device, facts.number};
    const uint64_t state[] = {facts.number, facts.size, facts.stamp};
    tn_path_info info = {.kind = facts.kind,
                         .time = facts.time,
                         .version = tn_hash_bytes(state, sizeof state),
                         .identity = facts.number ? tn_hash_bytes(place, sizeof place) : 0};
    if (info.kind == TN_PATH_FILE && tn_output_named(path) >= 0) info.kind = TN_PATH_OTHER;
    if (info.kind == TN_PATH_FILE) info.size = facts.size;
    return info;
}

// Closes a file that was read. Returns 0, or the error that ended the reading.
static int finish_reading(FILE *file) {
    int error = ferror(file) ? errno : 0;
    (void)fclose(file);
    return error;
}

static int read_file(void *user, const char *path, tn_output output) {
    (void)user;
    FILE *file = tn_open_stream(path, false);
    if (!file) return errno;
    char piece[PIECE];
    for (bool is_wanted = true; is_wanted && !feof(file) && !ferror(file);) {
        size_t size = fread(piece, 1, sizeof piece, file);
        if (size && !ferror(file)) is_wanted = output.write(output.user, piece, size);
    }
    return finish_reading(file);
}

int tn_read_from_disk(const tn_allocator *allocator, const char *path, size_t most_bytes, tn_bytes *contents) {
    FILE *file = tn_open_stream(path, false);
    if (!file) return errno;
    while (contents->count <= most_bytes && !feof(file) && !ferror(file)) {
        size_t wanted = (size_t)contents->count + (contents->count ? PIECE : 2);
        if (!tn_array_reserve(allocator, contents, wanted)) {
            (void)fclose(file);
            return ENOMEM;
        }
        contents->count +=
            (uint32_t)fread(contents->items + contents->count, 1, contents->capacity - contents->count - 1, file);
    }
    return finish_reading(file);
}

static bool visit_unless_dots(void *user, const char *name) {
    const tn_name_visitor *visitor = user;
    return strcmp(name, ".") == 0 || strcmp(name, "..") == 0 || visitor->visit(visitor->user, name);
}

static int list_folder(void *user, const char *path, tn_name_visitor visitor) {
    (void)user;
    return tn_visit_folder(path, (tn_name_visitor){.visit = visit_unless_dots, .user = &visitor}) == 0 ? 0 : errno;
}

// Closes the file. Returns 0, or the first error.
static int write_and_close(int file, const char *bytes, size_t size, bool sync) {
    int error = 0;
    while (size > 0 && !error) {
        int written = tn_write_some(file, bytes, size < INT_MAX ? (int)size : INT_MAX);
        if (written >= 0) {
            bytes += written;
            size -= (size_t)written;
        } else if (errno != EINTR) {
            error = errno;
        }
    }
    if (!error && sync && tn_sync_file(file) != 0) error = errno;
    if (tn_close_file(file) != 0 && !error) error = errno;
    return error;
}

// The length of the path's folder, with its slash.
static int folder_length(const char *path) {
    int length = (int)strlen(path);
    while (length > 0 && !tn_is_separator(path[length - 1])) length--;
    return length;
}

// A new name lasts through a loss of power only once its folder has been synced.
static int sync_folder_of(const char *path) {
    char folder[TN_PATH_ROOM];
    (void)snprintf(folder, sizeof folder, "%.*s.", folder_length(path), path);
    return tn_sync_folder(folder) == 0 ? 0 : errno;
}

// Writes a temporary file, syncs it and renames it, so `path` holds either all the old bytes or all the new.
static int replace_file(const char *path, const void *bytes, size_t size) {
    // A rename asks only the folder for leave, and would undo the file's own protection.
    tn_file_facts old = tn_facts_of(path);
    bool exists = old.kind != TN_PATH_MISSING;
    if (exists && !(old.permissions & 0222)) return EACCES;
    if (exists && tn_check_writable(path) != 0) return errno;

    // Its name is not made of the file's, which may be as long as a name can be.
    char temporary[TN_PATH_ROOM];
    int file = -1;
    for (unsigned attempt = 0; file < 0; attempt++) {
        int length = snprintf(temporary, sizeof temporary, "%.*s.%u.tmp~", folder_length(path), path, attempt);
        if (length >= TN_PATH_ROOM) return ENAMETOOLONG;
        file = tn_open_for_writing(temporary, true);
        if (file < 0 && errno != EEXIST) return errno;
    }
    if (exists) tn_set_permissions(temporary, old.permissions);
    int error = write_and_close(file, bytes, size, true);
    if (!error && tn_move_over(temporary, path) != 0) error = errno;
    if (error) (void)tn_remove_file(temporary);
    // The new bytes are in place by now, and a failure would tell the caller that the old ones are.
    if (!error) (void)sync_folder_of(path);
    return error;
}

// Gives, in `target`, the name that a chain of links ends at, whether or not a file has it. Returns 0 or an error.
static int follow_links(const char *path, char target[TN_PATH_ROOM]) {
    if (snprintf(target, TN_PATH_ROOM, "%s", path) >= TN_PATH_ROOM) return ENAMETOOLONG;
    for (int links = 0; links < MOST_LINKS; links++) {
        char next[TN_PATH_ROOM];
        if (tn_output_named(target) >= 0 || !tn_read_link(target, next)) return 0;
        int kept = next[0] == '/' ? 0 : folder_length(target);
        if (snprintf(target + kept, (size_t)(TN_PATH_ROOM - kept), "%s", next) >= TN_PATH_ROOM - kept)
            return ENAMETOOLONG;
    }
    return ELOOP;
}

// Writing through a copy of the descriptor goes on from where it stands. Opening its name again would start over.
static int join_output(int descriptor) {
    if (descriptor == STANDARD_OUTPUT) (void)fflush(stdout);
    return tn_copy_descriptor(descriptor);
}

static int write_file(void *user, const char *path, const void *bytes, size_t size) {
    // A rename would put a plain file in the place of a link, a device or a pipe.
    char target[TN_PATH_ROOM];
    int error = follow_links(path, target);
    if (error) return error;
    int output = tn_output_named(target);
    if (output < 0 && describe(user, path).kind != TN_PATH_OTHER) return replace_file(target, bytes, size);
    int file = output < 0 ? tn_open_for_writing(path, false) : join_output(output);
    return file < 0 ? errno : write_and_close(file, bytes, size, false);
}

FILE *tn_stream_to_disk(const char *path) {
    char target[TN_PATH_ROOM];
    int output = follow_links(path, target) == 0 ? tn_output_named(target) : -1;
    if (output < 0) return tn_open_stream(path, true);
    int file = join_output(output);
    FILE *stream = file < 0 ? NULL : tn_stream_of(file);
    if (file >= 0 && !stream) (void)tn_close_file(file);
    return stream;
}

static int make_folder(void *user, const char *path) {
    (void)user;
    return tn_make_folder(path) == 0 ? sync_folder_of(path) : errno;
}

static int resolve(void *user, const char *path, tn_output output) {
    (void)user;
    char real[TN_PATH_ROOM];
    if (!tn_real_path(path, real)) return errno;
    (void)output.write(output.user, real, strlen(real));
    return 0;
}

static int remove_file(void *user, const char *path) {
    (void)user;
    return tn_remove_file(path) == 0 ? sync_folder_of(path) : errno;
}

tn_file_system tn_disk(void) {
    return (tn_file_system){describe, read_file, list_folder, write_file, make_folder, NULL, resolve, remove_file};
}

bool tn_is_device_name(const char *name) {
    static const char *const devices[] = {"con", "prn", "aux", "nul", "com", "lpt"};
    size_t length = strcspn(name, "./");
    if (length < 3) return false;
    const char start[] = {name[0], name[1], name[2], '\0'};
    for (size_t i = 0; i < TN_COUNT_OF(devices); i++) {
        bool is_numbered = i >= 4;
        if (length != 3U + is_numbered || (is_numbered && (name[3] < '1' || name[3] > '9'))) continue;
        if (tn_slips_between(start, devices[i], 0) == 0) return true;
    }
    return false;
}
