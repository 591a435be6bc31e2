// A file system whose work is done by page/files.js.
#include "files.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

// These are in imports.js.
typedef enum outcome { DONE, REFUSED, FULL } outcome;
tn_path_kind page_kind(const char *path);
// A file's bytes, or a folder's names with a NUL after each, for the caller to free. NULL when memory runs out.
char *page_read(const char *path, size_t *size);
outcome page_write(const char *path, const void *bytes, size_t size);
outcome page_remove(const char *path);

static int error_of(outcome result) {
    return result == DONE ? 0 : result == FULL ? ENOSPC : EACCES;
}

static tn_path_info describe(void *user, const char *path) {
    (void)user;
    return (tn_path_info){.kind = page_kind(path)};
}

static int read_file(void *user, const char *path, tn_output output) {
    (void)user;
    if (page_kind(path) != TN_PATH_FILE) return ENOENT;
    size_t size;
    char *bytes = page_read(path, &size);
    if (!bytes) return ENOMEM;
    (void)output.write(output.user, bytes, size);
    free(bytes);
    return 0;
}

static int list_folder(void *user, const char *path, tn_name_visitor visitor) {
    (void)user;
    if (page_kind(path) != TN_PATH_FOLDER) return ENOENT;
    size_t size;
    char *names = page_read(path, &size);
    if (!names) return ENOMEM;
    for (const char *name = names; name < names + size && visitor.visit(visitor.user, name);) name += strlen(name) + 1;
    free(names);
    return 0;
}

static int write_file(void *user, const char *path, const void *bytes, size_t size) {
    (void)user;
    return error_of(page_write(path, bytes, size));
}

static int remove_file(void *user, const char *path) {
    (void)user;
    return page_kind(path) == TN_PATH_FILE ? error_of(page_remove(path)) : ENOENT;
}

tn_file_system page_file_system(void) {
    return (tn_file_system){
        .describe = describe, .read = read_file, .list = list_folder, .write = write_file, .remove = remove_file};
}
