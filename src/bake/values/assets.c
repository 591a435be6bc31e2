// The files that asset fields and maps name.
#include "bake/read/paths.h"
#include "base/file.h"
#include "base/suggest.h"
#include "pending.h"

#include <string.h>

// Whether it leads only downward from assets/, and means the same on every platform.
static bool is_plain_path(const char *path) {
    if (strpbrk(path, "\\:")) return false;
    for (const char *part = path;; part++) {
        size_t length = strcspn(part, "/");
        if (length <= 2 && strspn(part, ".") >= length) return false;
        part += length;
        if (!*part) return true;
    }
}

typedef struct search {
    tn_baking *bake;
    tn_suggestion suggestion;
} search;

static bool consider_file(void *user, const char *name) {
    search *searching = user;
    const char *kept = tn_scratch_text(searching->bake, "%s", name);
    if (kept) tn_consider(&searching->suggestion, kept);
    return kept;
}

static void refuse_missing(tn_baking *bake, const tn_node *path, const char *file) {
    const char *name = strrchr(file, '/') + 1;
    const char *folder = tn_scratch_text(bake, "%.*s", (int)(name - file), file);
    search searching = {bake, {.typed = name}};
    const tn_log nowhere = tn_log_nowhere();
    if (folder) (void)tn_fs_list(bake->document.file_system, &nowhere, folder, consider_file, &searching);
    tn_refuse(bake, path, TN_MISSING_ASSET, "there is no file %s%s", file, tn_suggestion_text(&searching.suggestion));
}

// Files given alone keep their assets beside them, and --set uses the game's.
static const char *file_of(tn_baking *bake, const tn_node *path, const tn_package *package) {
    if (package->folder) return tn_scratch_text(bake, "%s/assets/%s", package->folder, tn_node_as_written(path));
    const tn_source *source = tn_source_of(&bake->document, path->place);
    const char *slash = source ? strrchr(source->path, '/') : NULL;
    return tn_scratch_text(bake, "%.*sassets/%s", slash ? (int)(slash - source->path) + 1 : 0,
                           slash ? source->path : "", tn_node_as_written(path));
}

// Also gives the file's name under assets/, with its accents as they are stored.
static const char *find_file(tn_baking *bake, const tn_node *path, uint32_t package, const char **name) {
    if (!is_plain_path(tn_node_as_written(path))) {
        tn_refuse(bake, path, TN_OUTSIDE_PACKAGE, "%s is not a path under assets/; write it as in 'monsters/bat.png'",
                  tn_node_phrase(path).text);
        return NULL;
    }
    const char *file = file_of(bake, path, &bake->packages.items[package]);
    size_t start = file ? strlen(file) - strlen(tn_node_as_written(path)) : 0;
    if (file) file = tn_stored_path(&bake->document, file, start);
    if (!file) return NULL;
    *name = file + start;
    if (tn_fs_kind(bake->document.file_system, file) == TN_PATH_FILE) return file;
    refuse_missing(bake, path, file);
    return NULL;
}

static uint64_t key_of(tn_baking *bake, uint32_t package, const char *name) {
    uint32_t id = tn_intern(bake->allocator, &bake->document.interner, name, strlen(name));
    if (id == TN_NOT_INTERNED) tn_exhausted(bake);
    return tn_pair_key(package, id);
}

// 0 when memory runs out.
static uint32_t add_asset(tn_baking *bake, const char *name, uint32_t package, const char *file) {
    tn_catalog *catalog = &bake->catalog;
    uint32_t id = catalog->assets.count;
    uint32_t place = tn_intern(bake->allocator, &catalog->paths, file, strlen(file));
    bool kept =
        (place != TN_NOT_INTERNED || tn_exhausted(bake)) && tn_lengthen(bake, &catalog->asset_files, id) &&
        tn_keep(bake, &catalog->asset_files, place) &&
        tn_keep(bake, &catalog->assets, (tn_asset_record){.path = tn_publish_text(bake, name), .package = package}) &&
        tn_remember(bake, &bake->assets_by_path, key_of(bake, package, name), id);
    return kept ? id : 0;
}

// A mod could otherwise have any file of its user's put into a pack. `folder` is where the file must lie, or NULL.
static void check_links(tn_baking *bake, const tn_node *path, const char *folder, const char *file, uint32_t id) {
    if (!folder || !tn_fs_leads_out(bake->document.file_system, folder, file)) return;
    (void)tn_keep(bake, &bake->catalog.stray_assets, id);
    const char *message = tn_scratch_text(
        bake, "%s is a link out of its package, so no pack will hold it; put the file itself there", file);
    if (!message) return;
    if (tn_format_has(tn_format_of(bake, path), TN_FORMAT_REFUSES_MISTAKES)) {
        tn_refuse(bake, path, TN_OUTSIDE_PACKAGE, "%s", message);
    } else {
        tn_warn(bake, path, TN_OUTSIDE_PACKAGE, "%s", message);
    }
}

tn_asset tn_use_asset(tn_baking *bake, const tn_node *path, uint32_t package, const char *file) {
    if (bake->packages.items[package].kind == TN_SET_PACKAGE) package = bake->game;
    const char *name = tn_node_as_written(path);
    uint64_t key = key_of(bake, package, name);
    uint32_t id = tn_map_get(&bake->assets_by_path, key);
    if (id) return (tn_asset){id};
    const char *folder = bake->packages.items[package].folder;
    if (!file) {
        file = find_file(bake, path, package, &name);
        if (file && !folder)
            folder = tn_scratch_text(bake, "%.*s", (int)((size_t)(name - file) - strlen("assets/")), file);
    }
    if (!file) return (tn_asset){0};
    id = tn_map_get(&bake->assets_by_path, key_of(bake, package, name));
    if (!id) {
        id = add_asset(bake, name, package, file);
        if (!id || !tn_lengthen(bake, &bake->asset_places, (size_t)id + 1)) return (tn_asset){0};
        bake->asset_places.items[id] = path->place;
        check_links(bake, path, folder, file, id);
    }
    return (tn_asset){tn_remember(bake, &bake->assets_by_path, key, id) ? id : 0};
}
