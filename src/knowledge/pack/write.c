// Writing a pack, and the copies of its assets.
#include "audit.h"
#include "format.h"

#include "base/file.h"
#include "knowledge/knowledge.h"

#include <tenet/pack.h>

tn_status tn_make_pack(const tn_catalog *catalog, tn_bytes *pack) {
#define DESCRIBE(type, name) {catalog->name.count, sizeof(type)},
#define LOCATE(type, name) catalog->name.items,
    const tn_pack_contents contents = {catalog->game, {TN_PACK_TABLES(DESCRIBE)}, {TN_PACK_TABLES(LOCATE)}};
#undef DESCRIBE
#undef LOCATE
    tn_status status = tn_lay_out_pack(&catalog->allocator, &contents, TN_MOST_PACK_SIZE, pack);
    if (!status) tn_seal_pack(pack->items, pack->count);
    return status;
}

static tn_status copy_asset(const tn_file_system *fs, const tn_catalog *catalog, const tn_log *log, const char *from,
                            const char *to) {
    const tn_allocator *allocator = &catalog->allocator;
    // A map's missing image is only a warning, which the bake has given.
    if (!from || tn_fs_kind(&catalog->file_system, from) != TN_PATH_FILE) return TN_OK;
    tn_bytes bytes = {0};
    tn_status status = tn_fs_read(&catalog->file_system, allocator, log, from, TN_MOST_PACK_SIZE, &bytes);
    if (!status) status = tn_fs_update(fs, allocator, log, to, bytes.items, bytes.count);
    tn_array_free(allocator, &bytes);
    return status;
}

static tn_status out_of_memory(const tn_log *log, const char *path) {
    return tn_report(log, (tn_diagnostic){.status = TN_OUT_OF_MEMORY, .file = path},
                     "memory ran out while writing this pack");
}

static tn_status copy_assets(const tn_file_system *fs, const tn_knowledge *knowledge, const char *pack_path,
                             const tn_log *log) {
    const tn_catalog *catalog = &knowledge->catalog;
    const tn_allocator *allocator = &catalog->allocator;
    tn_interner paths = {0};
    tn_indexes files = {0};
    tn_status status = tn_place_assets(catalog, pack_path, &paths, &files) ? TN_OK : out_of_memory(log, pack_path);
    uint32_t strays = 0;
    for (tn_asset asset = {1}; !status && asset.id < catalog->assets.count; asset.id++) {
        if (strays < catalog->stray_assets.count && catalog->stray_assets.items[strays] == asset.id) {
            strays++;
            continue;
        }
        status =
            copy_asset(fs, catalog, log, tn_asset_file(knowledge, asset), tn_interned(&paths, files.items[asset.id]));
    }
    tn_interner_free(allocator, &paths);
    tn_array_free(allocator, &files);
    return status;
}

// Better that its maker hears of a pack that would be refused, than a player.
static tn_status make_loadable_pack(const tn_catalog *catalog, const char *path, const tn_log *log, tn_bytes *pack) {
    const char *fault = NULL;
    tn_status status = tn_make_pack(catalog, pack);
    if (!status) status = tn_audit_catalog(catalog, pack->count, &fault);
    if (status == TN_OUT_OF_MEMORY) return out_of_memory(log, path);
    tn_diagnostic failure = {.status = status, .file = path};
    if (fault) return tn_report(log, failure, "this pack would not load: %s", fault);
    return status ? tn_report(log, failure, "this pack would pass the limit of %d bytes", TN_MOST_PACK_SIZE) : TN_OK;
}

tn_status tn_write_pack(const tn_knowledge *knowledge, const char *path, tn_log log) {
    return tn_write_pack_to(NULL, knowledge, path, log);
}

tn_status tn_write_pack_to(const tn_file_system *fs, const tn_knowledge *knowledge, const char *path, tn_log log) {
    if (!knowledge || !path || !*path) return tn_fail(&log, TN_BAD_ARGUMENT, "a pack needs Knowledge and a path");
    if (tn_fs_kind(fs, path) == TN_PATH_FOLDER) {
        return tn_report(&log, (tn_diagnostic){.status = TN_CANNOT_WRITE, .file = path},
                         "this is a folder, and a pack is a file");
    }
    const tn_allocator *allocator = &knowledge->catalog.allocator;
    tn_bytes pack = {0};
    tn_status status = make_loadable_pack(&knowledge->catalog, path, &log, &pack);
    if (!status && tn_fs_kind(fs, path) != TN_PATH_OTHER) status = copy_assets(fs, knowledge, path, &log);
    if (!status) status = tn_fs_update(fs, allocator, &log, path, pack.items, pack.count);
    tn_array_free(allocator, &pack);
    return status;
}
