// Loading a pack. The catalog's tables stay where they were read, inside the file's bytes. A pack of an
// earlier version is first upgraded, and is then audited as any other.
#include "audit.h"
#include "format.h"

#include "base/file.h"
#include "base/hash.h"
#include "knowledge/knowledge.h"

#include <tenet/pack.h>

#include <string.h>

enum { MOST_GROWTH = 16 }; // how many times larger an upgrade may make a pack

bool tn_is_pack(const char *path) {
    return tn_is_pack_in(NULL, path);
}

bool tn_is_pack_in(const tn_file_system *fs, const char *path) {
    if (!path || tn_fs_kind(fs, path) != TN_PATH_FILE) return false;
    const char *ending = strrchr(path, '.');
    if (ending && tn_slips_between(ending, ".pack", 0) == 0) return true;
    return tn_fs_starts_with(fs, path, TN_PACK_SIGNATURE, sizeof TN_PACK_SIGNATURE - 1);
}

static tn_status check_seal(const tn_bytes *pack, const char *path, const tn_log *log, uint32_t *version) {
    tn_diagnostic damage = {.status = TN_DAMAGED_FILE, .file = path};
    tn_pack_seal seal;
    size_t compared = pack->count < sizeof seal.signature ? pack->count : sizeof seal.signature;
    if (compared == 0) return tn_report(log, damage, "this pack is empty");
    if (memcmp(pack->items, TN_PACK_SIGNATURE, compared) != 0) {
        return tn_report(log, damage, "this is not a pack, or its first bytes are damaged");
    }
    if (pack->count < sizeof seal) return tn_report(log, damage, "this pack is cut short");

    memcpy(&seal, pack->items, sizeof seal);
    *version = seal.version;
    if (seal.version == 0 || seal.version > TN_PACK_VERSION) {
        if (seal.version) damage.status = TN_LATER_FORMAT;
        return tn_report(log, damage, "this pack has format %u, and this Tenet reads formats 1 to %d; bake it again",
                         seal.version, TN_PACK_VERSION);
    }
    if (seal.size != pack->count) {
        return tn_report(log, damage, "this pack is %s: it has %u bytes, and should have %u",
                         pack->count < seal.size ? "cut short" : "damaged", pack->count, seal.size);
    }
    if (seal.checksum == tn_hash_bytes(pack->items + sizeof seal, pack->count - sizeof seal)) return TN_OK;
    return tn_report(log, damage, "this pack is damaged: its checksum does not match");
}

// Replaces the file's bytes with a copy whose records have their full size.
static tn_status lengthen_records(tn_catalog *catalog, tn_pack_contents *contents) {
    // A forged heading could otherwise claim any number of records of no size.
    uint64_t most_size = (uint64_t)catalog->pack.count * MOST_GROWTH;
    if (most_size > TN_MOST_PACK_SIZE) most_size = TN_MOST_PACK_SIZE;
    tn_bytes longer = {0};
    tn_status status = tn_lay_out_pack(&catalog->allocator, contents, (size_t)most_size, &longer);
    if (status) return status == TN_PAST_LIMIT ? TN_DAMAGED_FILE : status;
    tn_array_free(&catalog->allocator, &catalog->pack);
    catalog->pack = longer;
    return tn_find_pack_contents(&catalog->pack, contents) ? TN_OK : TN_DAMAGED_FILE;
}

// A member that a pack's version lacks is zero. This sets those that must be something else. It runs before the audit,
// so it may follow no index.
static void fill_later_members(tn_catalog *catalog, uint32_t version) {
    if (version < 2) {
        catalog->game.format = TN_FIRST_FORMAT;
        for (uint32_t i = 0; i < catalog->packages.count; i++) catalog->packages.items[i].format = TN_FIRST_FORMAT;
    }
}

static tn_status find_tables(tn_catalog *catalog, uint32_t version) {
    tn_pack_contents contents;
    if (!tn_find_pack_contents(&catalog->pack, &contents)) return TN_DAMAGED_FILE;
    tn_status status = tn_has_whole_records(&contents) ? TN_OK : lengthen_records(catalog, &contents);
    if (status) return status;

    catalog->game = contents.game;
    size_t table = 0;
#define POINT(type, name)                          \
    catalog->name.items = contents.records[table]; \
    catalog->name.count = contents.tables[table++].count;
    TN_PACK_TABLES(POINT)
#undef POINT
    fill_later_members(catalog, version);
    return TN_OK;
}

static uint32_t latest_content_format(const tn_catalog *catalog) {
    uint32_t latest = catalog->game.format;
    for (uint32_t i = 0; i < catalog->packages.count; i++) {
        if (catalog->packages.items[i].format > latest) latest = catalog->packages.items[i].format;
    }
    return latest;
}

static tn_status open_catalog(tn_catalog *catalog, uint32_t version, const char *path, const tn_log *log) {
    const char *fault = "its tables do not fit the file";
    tn_status status = find_tables(catalog, version);
    if (!status && tn_is_later_format(latest_content_format(catalog))) {
        return tn_report(log, (tn_diagnostic){.status = TN_LATER_FORMAT, .file = path},
                         "this pack's content is in format %u, and this Tenet reads up to format %d",
                         latest_content_format(catalog), TN_NEWEST_FORMAT);
    }
    if (!status) status = tn_audit_catalog(catalog, catalog->pack.count, &fault);
    if (status == TN_DAMAGED_FILE) {
        return tn_report(log, (tn_diagnostic){.status = status, .file = path}, "this pack is damaged: %s", fault);
    }
    if (!status && tn_place_assets(catalog, path, &catalog->paths, &catalog->asset_files)) return TN_OK;
    return tn_report(log, (tn_diagnostic){.status = TN_OUT_OF_MEMORY, .file = path},
                     "memory ran out while loading this pack");
}

static tn_status take_bytes(tn_catalog *catalog, const tn_pack_desc *desc) {
    const tn_log *log = &desc->log;
    if (!desc->bytes && !desc->path) return tn_fail(log, TN_BAD_ARGUMENT, "tn_load_pack needs a path or bytes");
    if (!desc->bytes)
        return tn_fs_read(&desc->file_system, &catalog->allocator, log, desc->path, TN_MOST_PACK_SIZE, &catalog->pack);
    if (desc->size > TN_MOST_PACK_SIZE) {
        return tn_fail(log, TN_PAST_LIMIT, "the pack is larger than the limit of %d bytes", TN_MOST_PACK_SIZE);
    }
    if (tn_array_append(&catalog->allocator, &catalog->pack, desc->bytes, desc->size)) return TN_OK;
    return tn_fail(log, TN_OUT_OF_MEMORY, "memory ran out while loading a pack");
}

tn_knowledge *tn_load_pack(const tn_pack_desc *desc) {
    if (!desc) return NULL;
    tn_catalog catalog = {.allocator = desc->allocator, .file_system = desc->file_system};
    uint32_t version = 0;
    tn_status status = take_bytes(&catalog, desc);
    if (!status) status = check_seal(&catalog.pack, desc->path, &desc->log, &version);
    if (!status) status = open_catalog(&catalog, version, desc->path, &desc->log);
    if (!status) return tn_knowledge_freeze(&catalog, &desc->log);
    tn_catalog_free(&catalog);
    return NULL;
}
