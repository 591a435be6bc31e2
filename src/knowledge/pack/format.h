// The pack file: a heading, then each of the catalog's tables exactly as it lies in memory. Loading copies nothing.
#ifndef TN_KNOWLEDGE_PACK_FORMAT_H
#define TN_KNOWLEDGE_PACK_FORMAT_H

#include "knowledge/catalog.h"

#include "base/buffer.h"

// The high first byte and the line ends show up a transfer that took the pack for text.
#define TN_PACK_SIGNATURE "\x89TNP\r\n\x1A\n"

enum {
    TN_PACK_VERSION = 1, // raise it whenever a record in catalog.h changes
    TN_MOST_PACK_SIZE = INT32_MAX - TN_MOST_ALIGNMENT,
};

// In the order of the file. Each starts at the next multiple of TN_MOST_ALIGNMENT, so the file holds no offsets.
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

typedef struct tn_pack_heading {
    tn_game_record game;
    struct {
        uint32_t count, record_size;
    } tables[TN_PACK_TABLE_COUNT];
} tn_pack_heading;

// Fills the empty array `pack`, which the caller frees whatever happens. It reports nothing.
tn_status tn_make_pack(const tn_catalog *catalog, tn_bytes *pack);

// Writes the seal over the first bytes of a pack, to match the rest.
void tn_seal_pack(void *pack, size_t size);

// Where each asset's copy lies, as the catalog's `paths` and `asset_files` hold it. Both start empty. Every path is
// inside the folder `PACK_PATH.assets`, or is relative to it when `pack_path` is NULL. False when memory runs out.
bool tn_place_assets(const tn_catalog *catalog, const char *pack_path, tn_interner *paths, tn_indexes *files);

#endif
