// Polling a game's files. It needs no help from the system, so it works on shared folders and in containers too.
#include "watch.h"

#include "terminal/terminal.h"

#include "base/clock.h"
#include "base/file.h"
#include "base/hash.h"

#include <stdlib.h>
#include <time.h>

enum { BETWEEN_LOOKS = 150 * 1000 * 1000, MOST_DEPTH = 32 };

// A file, or a folder while it is looked through.
typedef struct visit {
    const char *path;
    const struct visit *above;
    bool counts; // or else only what serves a map does, of all that is in it
    tn_path_info info;
    int depth;
    uint64_t stamp;
} visit;

static bool ends_with(const char *name, const char *ending) {
    size_t length = strlen(name);
    return length >= strlen(ending) && strcmp(name + length - strlen(ending), ending) == 0;
}

// Elsewhere in a package only Tiled's own files count, so saves and logs there set nothing going.
static bool is_part_of_package(const char *name) {
    const char *const parts[] = {"tenet.yaml", "content", "scripts", "behaviours", "assets"};
    for (size_t i = 0; i < TN_COUNT_OF(parts); i++) {
        if (strcmp(name, parts[i]) == 0) return true;
    }
    return false;
}

static bool serves_a_map(const char *name) {
    return ends_with(name, ".tsx") || ends_with(name, ".tsj") || ends_with(name, ".tx") || ends_with(name, ".tj") ||
           ends_with(name, ".tiled-project");
}

// What editors and spreadsheets keep beside a file while it is open.
static bool is_scratch(const char *name) {
    return strchr(".#~", *name) || ends_with(name, "~") || ends_with(name, ".tmp") || ends_with(name, ".bak");
}

static uint64_t stamp_of_path(const char *path, const visit *above, bool counts);

static bool add_entry(void *user, const char *name) {
    visit *folder = user;
    if (is_scratch(name)) return true;
    bool counts = serves_a_map(name) || (folder->above ? folder->counts : is_part_of_package(name));
    tn_buffer path = {.allocator = &heap};
    tn_put_format(&path, "%s/%s", folder->path, name);
    // A sum, since a folder is listed in no fixed order.
    folder->stamp += stamp_of_path(tn_buffer_text(&path), folder, counts);
    return tn_buffer_finish(&path) == TN_OK;
}

static bool leads_in_a_circle(const visit *folder) {
    for (const visit *above = folder->above; above; above = above->above) {
        if (above->info.identity && above->info.identity == folder->info.identity) return true;
    }
    return false;
}

static uint64_t stamp_of_path(const char *path, const visit *above, bool counts) {
    visit entry = {.path = path, .above = above, .counts = counts, .depth = above ? above->depth + 1 : 0};
    entry.info = tn_fs_describe(NULL, path);
    if (entry.info.kind == TN_PATH_MISSING) return 0;
    if (entry.info.kind == TN_PATH_FOLDER) {
        const tn_log nowhere = tn_log_nowhere();
        if (entry.depth < MOST_DEPTH && !leads_in_a_circle(&entry)) tn_fs_list(NULL, &nowhere, path, add_entry, &entry);
        return entry.stamp;
    }
    return counts ? tn_hash_mix(tn_hash_string(path), entry.info.version) : 0;
}

// With something above it, a folder is not taken for a package, so all that it holds counts.
static uint64_t stamp_of_all(const char *path) {
    return stamp_of_path(path, &(visit){0}, true);
}

static uint64_t stamp_of(const watch *files) {
    const options *given = files->given;
    uint64_t stamp = 0;
    for (uint32_t i = 0; i < files->beside.count; i++) stamp += stamp_of_all(files->beside.items[i]);
    for (uint32_t i = 0; i < given->paths.count; i++) stamp += stamp_of_path(given->paths.items[i], NULL, true);
    return stamp;
}

// It takes over `path`. With no memory left, that path is not watched.
static void watch_too(watch *files, char *path) {
    bool is_new = path != NULL;
    for (uint32_t i = 0; is_new && i < files->beside.count; i++) is_new = strcmp(files->beside.items[i], path) != 0;
    if (!is_new || !tn_array_push(&heap, &files->beside, path)) {
        free(path);
        return;
    }
    uint64_t stamp = stamp_of_all(path);
    files->taken += stamp;
    files->seen += stamp;
}

// A file that is in no package has its assets in the folder beside it.
static void watch_assets_of(watch *files, const char *file) {
    const char *slash = strrchr(file, '/');
    tn_buffer path = {.allocator = &heap};
    tn_put_format(&path, "%.*sassets", slash ? (int)(slash + 1 - file) : 0, file);
    if (!path.status) watch_too(files, strdup(tn_buffer_text(&path)));
    (void)tn_buffer_finish(&path);
}

void start_watching(watch *files, const options *given) {
    files->given = given;
    files->taken = files->seen = stamp_of(files);
    for (uint32_t i = 0; i < given->paths.count; i++) {
        if (tn_fs_kind(NULL, given->paths.items[i]) == TN_PATH_FILE) watch_assets_of(files, given->paths.items[i]);
    }
}

static int note_and_read(void *user, const char *path, tn_output output) {
    watch *files = user;
    if (files->given && serves_a_map(path)) watch_too(files, strdup(path));
    return tn_disk().read(NULL, path, output);
}

// The disk's own functions make no use of `user`.
tn_file_system watched_disk(watch *files) {
    tn_file_system disk = tn_disk();
    disk.read = note_and_read;
    disk.user = files;
    return disk;
}

void stop_watching(watch *files) {
    for (uint32_t i = 0; i < files->beside.count; i++) free(files->beside.items[i]);
    tn_array_free(&heap, &files->beside);
    *files = (watch){0};
}

// However many files there are, looking takes at most a twentieth of the time.
static bool look(watch *files) {
    uint64_t start = tn_nanoseconds();
    uint64_t before = files->seen;
    files->seen = stamp_of(files);
    files->next_look = start + BETWEEN_LOOKS + 20 * (tn_nanoseconds() - start);
    if (files->seen != before || files->seen == files->taken) return false;
    files->taken = files->seen;
    return true;
}

bool was_edited(watch *files) {
    return files->given && tn_nanoseconds() >= files->next_look && look(files);
}

bool await_edit(watch *files) {
    while (files->given && !interrupted()) {
        if (look(files)) return true;
        if (files->seen == files->taken) break;
        (void)nanosleep(&(struct timespec){.tv_nsec = BETWEEN_LOOKS}, NULL);
    }
    return false;
}

bool is_unchanged(const watch *files) {
    return stamp_of(files) == files->taken;
}
