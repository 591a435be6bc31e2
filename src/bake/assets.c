// The files that asset fields and maps name.
#include "base/file.h"
#include "base/suggest.h"
#include "drafts.h"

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
    if (folder) (void)tn_list_folder(&nowhere, folder, consider_file, &searching);
    tn_refuse(bake, path, TN_MISSING_ASSET, "there is no file %s%s", file, tn_suggestion_text(&searching.suggestion));
}

// Files given alone keep their assets beside them, and --set uses the game's.
static const char *file_of(tn_baking *bake, const tn_node *path, const tn_package *package) {
    if (package->folder) return tn_scratch_text(bake, "%s/assets/%s", package->folder, tn_node_text(path));
    const tn_source *source = tn_source_of(&bake->document, path->place);
    const char *slash = source ? strrchr(source->path, '/') : NULL;
    return tn_scratch_text(bake, "%.*sassets/%s", slash ? (int)(slash - source->path) + 1 : 0,
                           slash ? source->path : "", tn_node_text(path));
}

static const char *find_file(tn_baking *bake, const tn_node *path, uint32_t package) {
    if (!is_plain_path(tn_node_text(path))) {
        tn_refuse(bake, path, TN_OUTSIDE_PACKAGE, "%s is not a path under assets/; write it as in 'monsters/bat.png'",
                  tn_node_phrase(path).text);
        return NULL;
    }
    const char *file = file_of(bake, path, &bake->packages.items[package]);
    if (!file || tn_path_kind_of(file) == TN_PATH_FILE) return file;
    refuse_missing(bake, path, file);
    return NULL;
}

tn_asset tn_use_asset(tn_baking *bake, const tn_node *path, uint32_t package, const char *file) {
    tn_catalog *catalog = &bake->catalog;
    if (bake->packages.items[package].kind == TN_SET_PACKAGE) package = bake->game;
    uint64_t key = tn_pair_key(package, tn_spelling_id(&bake->document, path->spelling));
    uint32_t id = tn_map_get(&bake->assets_by_path, key);
    if (id) return (tn_asset){id};
    if (!file) file = find_file(bake, path, package);
    if (!file) return (tn_asset){0};
    id = catalog->assets.count;
    uint32_t place = tn_intern(bake->allocator, &catalog->paths, file, strlen(file));
    bool kept =
        (place != TN_NOT_INTERNED || tn_exhausted(bake)) && tn_lengthen(bake, &catalog->asset_files, id) &&
        tn_keep(bake, &catalog->asset_files, place) &&
        tn_keep(bake, &catalog->assets, (tn_asset_record){tn_publish_text(bake, tn_node_text(path)), package}) &&
        tn_remember(bake, &bake->assets_by_path, key, id);
    return (tn_asset){kept ? id : 0};
}
