// The program's folder, with its zips laid over it.
#include "own_folder.h"

#include "archive/zip.h"
#include "base/file.h"
#include "base/system.h"

// Where a path is to be found, and as what.
typedef struct source {
    tn_file_system files;
    char path[TN_PATH_ROOM];
} source;

// A zip is a file on the disk, so no path that goes on through one can lead to anything there.
static source source_of(own_folder *folder, const char *path) {
    source found = {.files = tn_bundle_file_system(&folder->unzipped)};
    bool is_unzipped = tn_fs_kind(&found.files, path) != TN_PATH_MISSING;
    if (!is_unzipped) found.files = tn_disk();
    (void)snprintf(found.path, sizeof found.path, "%s%s", is_unzipped ? "" : folder->path, path);
    return found;
}

static tn_path_info describe(void *folder, const char *path) {
    const source found = source_of(folder, path);
    return found.files.describe(found.files.user, found.path);
}

static int read_file(void *folder, const char *path, tn_output output) {
    const source found = source_of(folder, path);
    return found.files.read(found.files.user, found.path, output);
}

static int list_folder(void *folder, const char *path, tn_name_visitor visitor) {
    const source found = source_of(folder, path);
    return found.files.list(found.files.user, found.path, visitor);
}

tn_file_system files_of(own_folder *folder) {
    return (tn_file_system){.describe = describe, .read = read_file, .list = list_folder, .user = folder};
}

bool open_zip(own_folder *folder, const char *path, const tn_log *log) {
    const tn_allocator *allocator = folder->unzipped.allocator;
    const tn_file_system files = files_of(folder);
    tn_bytes zip = {0};
    bool opened = tn_fs_read(&files, allocator, log, path, TN_MOST_ZIP_SIZE, &zip) == TN_OK &&
                  tn_unzip(&zip, path, &folder->unzipped, log) == TN_OK;
    tn_array_free(allocator, &zip);
    return opened;
}
