// Files in memory, in order of path.
#include "bundle.h"

#include "base/system.h"

#include <errno.h>
#include <string.h>

// The index of the first file whose path does not come before this one.
static uint32_t place_of(const tn_bundle *bundle, const char *path) {
    uint32_t low = 0;
    for (uint32_t high = bundle->files.count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (strcmp(bundle->files.items[middle].path, path) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

tn_bundled_file *tn_find_in_bundle(const tn_bundle *bundle, const char *path) {
    uint32_t at = place_of(bundle, path);
    bool found = at < bundle->files.count && strcmp(bundle->files.items[at].path, path) == 0;
    return found ? &bundle->files.items[at] : NULL;
}

// A file is one block: its bytes, a zero, and its path.
static void free_file(const tn_bundle *bundle, const tn_bundled_file *file) {
    tn_release(bundle->allocator, file->bytes, file->size + strlen(file->path) + 2);
}

tn_bundled_file *tn_add_to_bundle(tn_bundle *bundle, const char *path, const void *bytes, size_t size) {
    if (!tn_array_reserve(bundle->allocator, &bundle->files, (size_t)bundle->files.count + 1)) return NULL;
    size_t path_size = strlen(path) + 1;
    uint8_t *block = tn_allocate(bundle->allocator, size + 1 + path_size);
    if (!block) return NULL;
    if (bytes) memcpy(block, bytes, size);
    const tn_bundled_file added = {.path = memcpy(block + size + 1, path, path_size), .bytes = block, .size = size};

    tn_bundled_file *file = tn_find_in_bundle(bundle, path);
    if (file) {
        free_file(bundle, file);
    } else {
        uint32_t at = place_of(bundle, path);
        file = &bundle->files.items[at];
        memmove(file + 1, file, (bundle->files.count++ - at) * sizeof *file);
    }
    *file = added;
    return file;
}

void tn_remove_from_bundle(tn_bundle *bundle, const char *path) {
    tn_bundled_file *file = tn_find_in_bundle(bundle, path);
    if (!file) return;
    free_file(bundle, file);
    memmove(file, file + 1, (size_t)(bundle->files.items + --bundle->files.count - file) * sizeof *file);
}

void tn_free_bundle(tn_bundle *bundle) {
    for (uint32_t i = 0; i < bundle->files.count; i++) free_file(bundle, &bundle->files.items[i]);
    tn_array_free(bundle->allocator, &bundle->files);
}

bool tn_leads_down(const char *path) {
    if (strpbrk(path, "\\:")) return false;
    for (const char *name = path;; name++) {
        size_t length = strcspn(name, "/");
        if (strspn(name, ". ") >= length) return false; // Windows drops a name's last dots and spaces
        name += length;
        if (!*name) return true;
    }
}

// ---- As a file system ----

// What the paths in a folder start with.
typedef struct prefix {
    char text[TN_PATH_ROOM];
    size_t length;
} prefix;

static prefix prefix_of(const char *folder) {
    prefix made;
    bool needs_slash = *folder && folder[strlen(folder) - 1] != '/';
    (void)snprintf(made.text, sizeof made.text, "%s%s", folder, needs_slash ? "/" : "");
    made.length = strlen(made.text);
    return made;
}

// The rest of a file's path, or NULL if it is not in the folder.
static const char *inside(const tn_bundle *bundle, uint32_t at, const prefix *folder) {
    const char *path = at < bundle->files.count ? bundle->files.items[at].path : NULL;
    return path && strncmp(path, folder->text, folder->length) == 0 ? path + folder->length : NULL;
}

static tn_path_info describe(void *bundle, const char *path) {
    const tn_bundled_file *file = tn_find_in_bundle(bundle, path);
    if (file) return (tn_path_info){.kind = TN_PATH_FILE, .size = file->size};
    const prefix folder = prefix_of(path);
    bool is_folder = !*path || inside(bundle, place_of(bundle, folder.text), &folder);
    return (tn_path_info){.kind = is_folder ? TN_PATH_FOLDER : TN_PATH_MISSING};
}

static int read_file(void *bundle, const char *path, tn_output output) {
    const tn_bundled_file *file = tn_find_in_bundle(bundle, path);
    if (file && file->size) (void)output.write(output.user, file->bytes, file->size);
    return file ? 0 : ENOENT;
}

static int list_folder(void *bundle, const char *path, tn_name_visitor visitor) {
    if (describe(bundle, path).kind != TN_PATH_FOLDER) return ENOENT;
    const prefix folder = prefix_of(path);
    char name[TN_PATH_ROOM] = "";
    const char *rest;
    for (uint32_t at = place_of(bundle, folder.text); (rest = inside(bundle, at, &folder)); at++) {
        size_t length = strcspn(rest, "/");
        if (length == strlen(name) && memcmp(name, rest, length) == 0) continue;
        (void)snprintf(name, sizeof name, "%.*s", (int)length, rest);
        if (!visitor.visit(visitor.user, name)) break;
    }
    return 0;
}

static int write_file(void *bundle, const char *path, const void *bytes, size_t size) {
    return tn_add_to_bundle(bundle, path, bytes, size) ? 0 : ENOMEM;
}

tn_file_system tn_bundle_file_system(tn_bundle *bundle) {
    return (tn_file_system){
        .describe = describe, .read = read_file, .list = list_folder, .write = write_file, .user = bundle};
}
