// A file system that lives in memory.
#include "memory_files.h"

#include "test.h"

#include "base/file.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

// Small and odd, so that whoever reads must put pieces together.
enum { PIECE = 1021 };

typedef struct entry {
    char *path;
    char *bytes; // NULL for a folder
    size_t size;
    uint64_t version;
    int reads;
} entry;

// The first entry is the top folder, whose path is "". Every other path starts with a slash.
struct test_files {
    TN_ARRAY(entry) entries;
};

static const tn_allocator heap;

// Leaves out each ".", each empty name, and each folder that ".." leaves.
static void simplify(const char *path, char plain[PATH_MAX]) {
    assert_true(strlen(path) < PATH_MAX - 1);
    *plain = '\0';
    while (*path) {
        size_t length = strcspn(path, "/");
        char *last = strrchr(plain, '/');
        if (length > 2 || strspn(path, ".") < length) {
            (void)snprintf(plain + strlen(plain), length + 2, "/%.*s", (int)length, path);
        } else if (length == 2 && last) {
            *last = '\0';
        }
        path += length + (path[length] == '/');
    }
}

static entry *find(const test_files *files, const char *path) {
    char plain[PATH_MAX];
    simplify(path, plain);
    for (uint32_t i = 0; i < files->entries.count; i++) {
        if (strcmp(files->entries.items[i].path, plain) == 0) return &files->entries.items[i];
    }
    return NULL;
}

static tn_path_info describe(void *user, const char *path) {
    const entry *found = find(user, path);
    if (!found) return (tn_path_info){0};
    return (tn_path_info){.kind = found->bytes ? TN_PATH_FILE : TN_PATH_FOLDER, .version = found->version};
}

static int read_file(void *user, const char *path, tn_output output) {
    entry *file = find(user, path);
    if (!file || !file->bytes) return file ? EISDIR : ENOENT;
    file->reads++;
    for (size_t at = 0; at < file->size; at += PIECE) {
        if (!output.write(output.user, file->bytes + at, file->size - at < PIECE ? file->size - at : PIECE)) break;
    }
    return 0;
}

static int list_folder(void *user, const char *path, tn_name_visitor visitor) {
    const test_files *files = user;
    const entry *folder = find(files, path);
    if (!folder || folder->bytes) return folder ? ENOTDIR : ENOENT;
    const char *prefix = folder->path;
    for (uint32_t i = files->entries.count - 1; i > 0; i--) {
        const char *other = files->entries.items[i].path;
        const char *slash = strrchr(other, '/');
        bool is_inside = (size_t)(slash - other) == strlen(prefix) && strncmp(other, prefix, strlen(prefix)) == 0;
        if (is_inside && !visitor.visit(visitor.user, slash + 1)) break;
    }
    return 0;
}

// Adds an entry, which is a folder until it is given bytes.
static int make_folder(void *user, const char *path) {
    test_files *files = user;
    if (find(files, path)) return EEXIST;
    char plain[PATH_MAX];
    simplify(path, plain);
    char *slash = strrchr(plain, '/');
    *slash = '\0';
    const entry *above = find(files, plain);
    if (!above || above->bytes) return above ? ENOTDIR : ENOENT;
    *slash = '/';
    entry added = {.path = strdup(plain)};
    assert_true(added.path && tn_array_push(&heap, &files->entries, added));
    return 0;
}

static int write_file(void *user, const char *path, const void *bytes, size_t size) {
    const entry *old = find(user, path);
    if (old && !old->bytes) return EISDIR;
    int error = old ? 0 : make_folder(user, path);
    if (error) return error;
    char *copy = calloc(size + 1, 1);
    if (!copy) return ENOMEM;
    if (size) memcpy(copy, bytes, size);
    entry *file = find(user, path);
    free(file->bytes);
    *file = (entry){file->path, copy, size, file->version + 1, file->reads};
    return 0;
}

static int remove_file(void *user, const char *path) {
    test_files *files = user;
    entry *file = find(files, path);
    if (!file || !file->bytes) return file ? EISDIR : ENOENT;
    free(file->path);
    free(file->bytes);
    *file = files->entries.items[--files->entries.count];
    return 0;
}

test_files *test_files_new(void) {
    test_files *files = calloc(1, sizeof *files);
    entry top = {.path = strdup("")};
    assert_true(files && top.path && tn_array_push(&heap, &files->entries, top));
    return files;
}

void test_files_free(test_files *files) {
    for (uint32_t i = 0; i < files->entries.count; i++) {
        free(files->entries.items[i].path);
        free(files->entries.items[i].bytes);
    }
    tn_array_free(&heap, &files->entries);
    free(files);
}

tn_file_system test_file_system(test_files *files) {
    return (tn_file_system){describe, read_file, list_folder, write_file, make_folder, files, NULL, remove_file};
}

static void put(test_files *files, const char *path, const void *bytes, size_t size) {
    tn_file_system fs = test_file_system(files);
    assert_int_equal(tn_fs_update(&fs, &heap, &(tn_log){0}, path, bytes, size), TN_OK);
}

void test_files_put(test_files *files, const char *path, const char *text) {
    put(files, path, text, strlen(text));
}

typedef struct copying {
    test_files *files;
    const char *from, *to;
} copying;

static bool copy_entry(void *user, const char *name) {
    const copying *folder = user;
    char from[PATH_MAX];
    char to[PATH_MAX];
    (void)snprintf(from, sizeof from, "%s/%s", folder->from, name);
    (void)snprintf(to, sizeof to, "%s/%s", folder->to, name);
    test_files_copy(folder->files, from, to);
    return true;
}

void test_files_copy(test_files *files, const char *from_disk, const char *as) {
    const tn_log log = {0};
    if (tn_fs_kind(NULL, from_disk) == TN_PATH_FOLDER) {
        assert_int_equal(tn_fs_list(NULL, &log, from_disk, copy_entry, &(copying){files, from_disk, as}), TN_OK);
        return;
    }
    tn_bytes bytes = {0};
    assert_int_equal(tn_fs_read(NULL, &heap, &log, from_disk, INT32_MAX, &bytes), TN_OK);
    put(files, as, bytes.items, bytes.count);
    tn_array_free(&heap, &bytes);
}

const char *test_files_text(test_files *files, const char *path) {
    const entry *file = find(files, path);
    return file ? file->bytes : NULL;
}

int test_files_reads(const test_files *files, const char *ending) {
    int reads = 0;
    for (uint32_t i = 0; i < files->entries.count; i++) {
        const entry *file = &files->entries.items[i];
        size_t length = strlen(file->path);
        if (length >= strlen(ending) && strcmp(file->path + length - strlen(ending), ending) == 0) reads += file->reads;
    }
    return reads;
}
