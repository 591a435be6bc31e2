// The pack file: a heading, then each of the catalog's tables exactly as it lies in memory. Loading copies nothing,
// unless the pack is of an earlier version.
#ifndef TN_KNOWLEDGE_PACK_FORMAT_H
#define TN_KNOWLEDGE_PACK_FORMAT_H

#include "knowledge/catalog.h"

#include "base/buffer.h"

#include <tenet/knowledge.h>

// The high first byte and the line ends show up a transfer that took the pack for text.
#define TN_PACK_SIGNATURE "\x89TNP\r\n\x1A\n"

enum {
    TN_PACK_VERSION = 2, // raise it when catalog.h first changes after a release
    TN_MOST_PACK_SIZE = INT32_MAX - TN_BLOCK_ALIGNMENT,
};

// In the order of the file. Each starts at the next multiple of TN_BLOCK_ALIGNMENT, so the file holds no offsets.
#define TN_PACK_TABLES(X)       \
    X(char, texts.characters)   \
    X(uint32_t, texts.ends)     \
    X(uint32_t, texts.by_hash)  \
    X(uint32_t, beings_by_name) \
    TN_CATALOG_TABLES(X)

#define TN_ONE_FOR_TABLE(type, name) 1,
enum { TN_PACK_TABLE_COUNT = sizeof((char[]){TN_PACK_TABLES(TN_ONE_FOR_TABLE)}) };

// Every version starts with this. Numbers are little-endian.
typedef struct tn_pack_seal {
    char signature[8];
    uint32_t version;
    uint32_t size;     // of the whole file
    uint64_t checksum; // of all that follows the seal
} tn_pack_seal;

// How much of the heading a pack has, since later versions add to the game's record and to the list of tables.
typedef struct tn_pack_extent {
    uint32_t game_size, table_count;
} tn_pack_extent;

typedef struct tn_pack_table {
    uint32_t count, record_size;
} tn_pack_table;

// As this version writes it.
typedef struct tn_pack_heading {
    tn_pack_seal seal;
    tn_pack_extent extent;
    tn_game_record game;
    tn_pack_table tables[TN_PACK_TABLE_COUNT];
} tn_pack_heading;

// What a pack holds, wherever that lies. An earlier version's records may be shorter than catalog.h has them.
typedef struct tn_pack_contents {
    tn_game_record game;
    tn_pack_table tables[TN_PACK_TABLE_COUNT];
    void *records[TN_PACK_TABLE_COUNT];
} tn_pack_contents;

// False when the tables do not fill the file exactly. What the file's version lacks is left zero.
bool tn_find_pack_contents(const tn_bytes *pack, tn_pack_contents *contents);
// Whether every table is there with records of their full size, so that they can be used where they lie.
bool tn_has_whole_records(const tn_pack_contents *contents);
// As tn_is_pack, in any file system.
bool tn_is_pack_in(const tn_file_system *fs, const char *path);

// As tn_write_pack, to any file system.
tn_status tn_write_pack_to(const tn_file_system *fs, const tn_knowledge *knowledge, const char *path, tn_log log);

// Fills the empty array `pack` with an unsealed pack of this version, lengthening short records with zeros.
tn_status tn_lay_out_pack(const tn_allocator *allocator, const tn_pack_contents *contents, size_t most_size,
                          tn_bytes *pack);

// Fills the empty array `pack`, which the caller frees whatever happens. It reports nothing.
tn_status tn_make_pack(const tn_catalog *catalog, tn_bytes *pack);

// Sets the size and the checksum in a pack's seal, to match the rest.
void tn_seal_pack(void *pack, size_t size);

// Where each asset's copy lies, as the catalog's `paths` and `asset_files` hold it. Both start empty. Every path is
// inside the folder `PACK_PATH.assets`, or is relative to it when `pack_path` is NULL. False when memory runs out.
bool tn_place_assets(const tn_catalog *catalog, const char *pack_path, tn_interner *paths, tn_indexes *files);

#endif
