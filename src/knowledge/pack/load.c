// Loading a pack. The catalog's tables stay where they were read, inside the file's bytes.
#include "audit.h"
#include "format.h"

#include "base/file.h"
#include "base/hash.h"
#include "knowledge/knowledge.h"

#include <tenet/pack.h>

#include <string.h>

bool tn_is_pack(const char *path) {
    if (!path || tn_path_kind_of(path) != TN_PATH_FILE) return false;
    const char *ending = strrchr(path, '.');
    if (ending && tn_slips_between(ending, ".pack", 0) == 0) return true;
    return tn_file_starts_with(path, TN_PACK_SIGNATURE, sizeof TN_PACK_SIGNATURE - 1);
}

static tn_status check_seal(const tn_bytes *pack, const char *path, const tn_log *log) {
    tn_diagnostic damage = {.status = TN_DAMAGED_FILE, .file = path};
    tn_pack_seal seal;
    size_t compared = pack->count < sizeof seal.signature ? pack->count : sizeof seal.signature;
    if (compared == 0) return tn_report(log, damage, "this pack is empty");
    if (memcmp(pack->items, TN_PACK_SIGNATURE, compared) != 0) {
        return tn_report(log, damage, "this is not a pack, or its first bytes are damaged");
    }
    if (pack->count < sizeof seal) return tn_report(log, damage, "this pack is cut short");

    memcpy(&seal, pack->items, sizeof seal);
    if (seal.version != TN_PACK_VERSION) {
        if (seal.version > TN_PACK_VERSION) damage.status = TN_LATER_FORMAT;
        return tn_report(log, damage, "this pack has format %u, and this Tenet reads format %d; bake it again",
                         seal.version, TN_PACK_VERSION);
    }
    if (seal.size != pack->count) {
        return tn_report(log, damage, "this pack is %s: it has %u bytes, and should have %u",
                         pack->count < seal.size ? "cut short" : "damaged", pack->count, seal.size);
    }
    if (seal.checksum == tn_hash_bytes(pack->items + sizeof seal, pack->count - sizeof seal)) return TN_OK;
    return tn_report(log, damage, "this pack is damaged: its checksum does not match");
}

// False when the tables do not fill the file exactly.
static bool find_tables(tn_catalog *catalog) {
    tn_pack_heading heading;
    size_t end = sizeof(tn_pack_seal) + sizeof heading;
    if (catalog->pack.count < end) return false;
    memcpy(&heading, catalog->pack.items + sizeof(tn_pack_seal), sizeof heading);
    catalog->game = heading.game;

#define SIZE(type, name) sizeof(type),
    const size_t record_sizes[] = {TN_PACK_TABLES(SIZE)};
#undef SIZE
    void *records[TN_PACK_TABLE_COUNT];
    for (size_t i = 0; i < TN_PACK_TABLE_COUNT; i++) {
        size_t start = tn_align_up(end, TN_MOST_ALIGNMENT);
        uint64_t size = (uint64_t)heading.tables[i].count * record_sizes[i];
        if (heading.tables[i].record_size != record_sizes[i] || start + size > catalog->pack.count) return false;
        records[i] = catalog->pack.items + start;
        end = start + (size_t)size;
    }

    size_t table = 0;
#define POINT(type, name)                 \
    catalog->name.items = records[table]; \
    catalog->name.count = heading.tables[table++].count;
    TN_PACK_TABLES(POINT)
#undef POINT
    return end == catalog->pack.count;
}

static tn_status open_catalog(tn_catalog *catalog, const char *path, const tn_log *log) {
    const char *fault = "its tables do not fit the file";
    tn_status status = find_tables(catalog) ? tn_audit_catalog(catalog, catalog->pack.count, &fault) : TN_DAMAGED_FILE;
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
    if (!desc->bytes) return tn_read_file(&catalog->allocator, log, desc->path, TN_MOST_PACK_SIZE, &catalog->pack);
    if (desc->size > TN_MOST_PACK_SIZE) {
        return tn_fail(log, TN_PAST_LIMIT, "the pack is larger than the limit of %d bytes", TN_MOST_PACK_SIZE);
    }
    if (tn_array_append(&catalog->allocator, &catalog->pack, desc->bytes, desc->size)) return TN_OK;
    return tn_fail(log, TN_OUT_OF_MEMORY, "memory ran out while loading a pack");
}

tn_knowledge *tn_load_pack(const tn_pack_desc *desc) {
    if (!desc) return NULL;
    tn_catalog catalog = {.allocator = desc->allocator};
    tn_status status = take_bytes(&catalog, desc);
    if (!status) status = check_seal(&catalog.pack, desc->path, &desc->log);
    if (!status) status = open_catalog(&catalog, desc->path, &desc->log);
    if (!status) return tn_knowledge_freeze(&catalog, &desc->log);
    tn_catalog_free(&catalog);
    return NULL;
}
