// Finding packages: the folders and files that the caller gave, and the built-in packages that those require.
#include "bake/common/names.h"
#include "base/suggest.h"
#include "formats.h"
#include "manifest.h"
#include "stages.h"

#include "base/file.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_FOLDER_DEPTH = 32 };

static const char manifest_name[] = "tenet.yaml";
static const tn_keyword folders[] = {"content", "scripts", "behaviours", "tests"};

// ---- Listing files ----

typedef struct listing {
    tn_baking *bake;
    const char *folder;
    size_t prefix; // how much of a path is the package's folder
    int depth;
} listing;

static tn_path_kind kind_of(const tn_baking *bake, const char *path) {
    return tn_fs_kind(bake->document.file_system, path);
}

static bool is_dropping(const char *name) {
    return strncmp(name, ".#", 2) == 0 || strncmp(name, "._", 2) == 0 || strncmp(name, "~$", 2) == 0 ||
           name[strlen(name) - 1] == '~';
}

static void list_folder(listing parent, const char *path);

static bool visit_name(void *user, const char *name) {
    const listing *list = user;
    if (is_dropping(name)) return true;
    const char *path = tn_scratch_text(list->bake, "%s/%s", list->folder, name);
    if (!path) return false;
    tn_path_kind kind = kind_of(list->bake, path);
    if (kind == TN_PATH_FOLDER) {
        if (name[0] != '.') list_folder(*list, path);
    } else if (kind != TN_PATH_OTHER) { // a broken link is listed, and reported when it is read
        (void)tn_keep(list->bake, &list->bake->files, (tn_package_file){path, path + list->prefix, NULL});
    }
    return !tn_stopped(list->bake);
}

static void list_folder(listing parent, const char *path) {
    listing list = {parent.bake, path, parent.prefix, parent.depth + 1};
    const tn_log *log = &list.bake->document.log;
    if (list.depth > MOST_FOLDER_DEPTH) {
        tn_report(log, (tn_diagnostic){.status = TN_PAST_LIMIT, .file = path},
                  "folders nest deeper than the limit of %d; does a link lead back to a folder above it?",
                  MOST_FOLDER_DEPTH);
    } else {
        (void)tn_fs_list(list.bake->document.file_system, log, path, visit_name, &list);
    }
}

static int by_inner_path(const void *first, const void *second) {
    return strcmp(((const tn_package_file *)first)->inner, ((const tn_package_file *)second)->inner);
}

// Takes the files listed since `package->files.first`.
static void take_files(tn_baking *bake, tn_package *package) {
    package->files.count = bake->files.count - package->files.first;
    if (package->files.count == 0) return;
    tn_package_file *files = &bake->files.items[package->files.first];
    bool is_loose = package->kind == TN_LOOSE_PACKAGE;
    if (!is_loose) qsort(files, package->files.count, sizeof *files, by_inner_path);
    for (uint32_t i = 0; i < package->files.count && !package->map; i++) {
        bool is_content = is_loose || strncmp(files[i].inner, "content/", strlen("content/")) == 0;
        if (is_content && tn_is_map_file(bake->document.file_system, files[i].path, files[i].memory))
            package->map = files[i].path;
    }
}

// ---- Adding packages ----

static tn_package blank_package(const tn_baking *bake, tn_package_kind kind) {
    return (tn_package){
        .kind = kind, .name = "", .version = "", .format = TN_FIRST_FORMAT, .files.first = bake->files.count};
}

static void add_package(tn_baking *bake, tn_package package) {
    if (bake->packages.count > TN_MOST_PACKAGES && package.kind != TN_SET_PACKAGE) {
        tn_refuse(bake, package.manifest, TN_PAST_LIMIT, "there are more packages than the limit of %d",
                  TN_MOST_PACKAGES);
        return;
    }
    const tn_spelling *name = tn_spell(&bake->document, package.name, strlen(package.name));
    if (!name || !tn_keep(bake, &bake->packages, package) || name->length == 0) return;
    uint32_t twin = tn_look_up(bake, TN_PACKAGE_SPACE, name);
    if (twin) {
        tn_refuse(bake, tn_node_find(package.manifest, "name"), TN_DUPLICATE_NAME,
                  "the package '%s' is given twice: here, and as %s", package.name,
                  bake->packages.items[twin - 1].folder);
        bake->halted = true;
    }
    tn_add_name(bake, TN_PACKAGE_SPACE, name, bake->packages.count);
}

// Without its manifest nobody can tell what a package may use, so the bake goes no further than the packages.
static bool load_manifest(tn_baking *bake, tn_package *package, tn_file_desc file) {
    const tn_node *documents = tn_read_document(&bake->document, &file);
    if (!documents) return false;
    if (tn_node_count(documents) != 1) {
        tn_report(&bake->document.log, (tn_diagnostic){.status = TN_MISSING_KEY, .file = file.path, .line = 1},
                  "a manifest is one document, which gives at least a name, as in `name: my_game`");
        return false;
    }
    if (!tn_expect_map(bake, tn_node_item(documents, 0), "a manifest")) return false;
    package->manifest = tn_node_item(documents, 0);
    tn_read_manifest(bake, package);
    return true;
}

// Nothing would read a folder called behaviors or Content, and nothing would say so.
static bool check_folder_name(void *user, const char *name) {
    const listing *list = user;
    for (size_t i = 0; i < TN_COUNT_OF(folders); i++) {
        if (tn_slips_between(name, folders[i], 1) > 1) continue;
        const char *path = tn_scratch_text(list->bake, "%s/%s", list->folder, name);
        const char *meant = tn_scratch_text(list->bake, "%s/%s", list->folder, folders[i]);
        if (!path || !meant) return false;
        if (kind_of(list->bake, path) != TN_PATH_FOLDER || kind_of(list->bake, meant) == TN_PATH_FOLDER) continue;
        tn_report(&list->bake->document.log,
                  (tn_diagnostic){.severity = TN_WARNING, .status = TN_SIMILAR_NAMES, .file = path},
                  "this folder is not read; did you mean '%s'?", folders[i]);
    }
    return true;
}

static bool add_folder(tn_baking *bake, const char *given) {
    size_t length = strlen(given);
    while (length > 0 && given[length - 1] == '/') length--;
    tn_package package = blank_package(bake, TN_FOLDER_PACKAGE);
    package.folder = tn_scratch_text(bake, "%.*s", (int)length, given);
    const char *manifest = package.folder ? tn_scratch_text(bake, "%s/%s", package.folder, manifest_name) : NULL;
    if (!manifest) return false;
    if (kind_of(bake, manifest) != TN_PATH_FILE) {
        tn_report(&bake->document.log, (tn_diagnostic){.status = TN_MISSING_PACKAGE, .file = given},
                  "this folder is no package, because it has no %s; add one that says `name: my_game`", manifest_name);
        return false;
    }
    if (!load_manifest(bake, &package, (tn_file_desc){.path = manifest})) return false;
    (void)tn_fs_list(bake->document.file_system, &bake->document.log, given, check_folder_name,
                     &(listing){.bake = bake, .folder = package.folder});
    for (size_t i = 0; i < TN_COUNT_OF(folders); i++) {
        const char *path = tn_scratch_text(bake, "%s/%s", package.folder, folders[i]);
        if (path && kind_of(bake, path) == TN_PATH_FOLDER)
            list_folder((listing){.bake = bake, .prefix = length + 1}, path);
    }
    take_files(bake, &package);
    add_package(bake, package);
    return true;
}

static bool add_builtin(tn_baking *bake, const tn_builtin_package *builtin, const char *shown_as) {
    tn_package package = blank_package(bake, TN_BUILTIN_PACKAGE);
    package.builtin = builtin;
    package.folder = tn_scratch_text(bake, "<%s>", shown_as);
    for (int i = 0; package.folder && i < builtin->file_count; i++) {
        const tn_memory_file *file = &builtin->files[i];
        const char *path = tn_scratch_text(bake, "%s/%s", package.folder, file->path);
        if (!path) return false;
        if (strcmp(file->path, manifest_name) != 0) {
            (void)tn_keep(bake, &bake->files, (tn_package_file){path, file->path, file});
        } else if (!load_manifest(
                       bake, &package,
                       (tn_file_desc){.path = path, .bytes = file->size ? file->bytes : "", .size = file->size})) {
            return false;
        }
    }
    package.name = builtin->name;
    take_files(bake, &package);
    add_package(bake, package);
    return true;
}

static void add_loose_file(tn_baking *bake, const char *path, const tn_memory_file *memory) {
    const char *slash = strrchr(path, '/');
    (void)tn_keep(bake, &bake->files, (tn_package_file){path, slash ? slash + 1 : path, memory});
}

// A shell's patterns may give one file twice, and it is read once.
static bool is_given_earlier(const tn_bake_desc *desc, int index) {
    for (int i = 0; i < index; i++) {
        if (strcmp(desc->paths[i], desc->paths[index]) == 0) return true;
    }
    return false;
}

// Returns false when the path may have been meant as a package.
static bool check_loose_path(tn_baking *bake, const char *path) {
    const char *slash = strrchr(path, '/');
    tn_diagnostic mistake = {.status = TN_MISSING_PACKAGE, .file = path};
    if (kind_of(bake, path) == TN_PATH_MISSING && !tn_is_content_file(&(tn_file_desc){.path = path})) {
        mistake.status = TN_CANNOT_READ;
        tn_report(&bake->document.log, mistake, "there is no such file or folder");
        return false;
    }
    if (strcmp(slash ? slash + 1 : path, manifest_name) != 0) return true;
    tn_report(&bake->document.log, mistake, "this is a package's manifest; give its folder instead");
    return false;
}

static void add_loose_files(tn_baking *bake) {
    const tn_bake_desc *desc = bake->desc;
    tn_package package = blank_package(bake, TN_LOOSE_PACKAGE);
    package.infers = true;
    for (int i = 0; i < desc->path_count; i++) {
        if (kind_of(bake, desc->paths[i]) == TN_PATH_FOLDER || is_given_earlier(desc, i)) continue;
        add_loose_file(bake, desc->paths[i], NULL);
    }
    for (int i = 0; i < desc->file_count; i++) add_loose_file(bake, desc->files[i].path, &desc->files[i]);
    take_files(bake, &package);
    // A map by itself has no game whose behaviour must be kept.
    if (package.map && package.files.count == 1 && bake->packages.count == 1) package.format = TN_NEWEST_FORMAT;
    if (package.files.count || bake->packages.count == 1) add_package(bake, package);
}

// A package that was given takes the place of the built-in one of its name.
static bool bring_in(tn_baking *bake, const char *name) {
    if (tn_look_up_text(bake, TN_PACKAGE_SPACE, tn_piece_of(name))) return true;
    for (int i = 0; i < bake->desc->builtin_count; i++) {
        const tn_builtin_package *builtin = &bake->desc->builtins[i];
        if (tn_piece_is(tn_piece_of(name), builtin->name)) return add_builtin(bake, builtin, builtin->name);
    }
    return true;
}

static bool bring_in_required(tn_baking *bake, uint32_t index) {
    bool whole = !bake->packages.items[index].map || bring_in(bake, "stage");
    tn_nodes required =
        tn_read_scalars(bake, tn_node_find(bake->packages.items[index].manifest, "requires"), "requires");
    for (uint32_t i = 0; i < required.count && !tn_stopped(bake); i++) {
        tn_dependency dependency = tn_read_dependency(bake, &required.items[i]);
        if (dependency.name && !bring_in(bake, tn_node_text(dependency.name))) whole = false;
    }
    return whole;
}

void tn_find_packages(tn_baking *bake) {
    bool whole = true;
    add_builtin(bake, tn_core_package(), "built-in");
    bake->game = 1;
    for (int i = 0; i < bake->desc->path_count && !tn_stopped(bake); i++) {
        const char *path = bake->desc->paths[i];
        if (!(kind_of(bake, path) == TN_PATH_FOLDER ? add_folder : check_loose_path)(bake, path)) whole = false;
    }
    add_loose_files(bake);
    if (bake->desc->program && !bring_in(bake, "program")) whole = false;
    for (uint32_t i = 0; i < bake->packages.count && !tn_stopped(bake); i++) {
        if (!bring_in_required(bake, i)) whole = false;
    }
    add_package(bake, blank_package(bake, TN_SET_PACKAGE));
    if (bake->game < bake->packages.count) bake->catalog.game.format = bake->packages.items[bake->game].format;
    if (!whole) bake->halted = true;
}
