// Where a pack's tables lie: finding them in a file of any version, and laying them out as this version does.
#include "format.h"

#include "base/hash.h"

#include <string.h>

// The heading of version 1 starts at its game's record, and does not give these.
enum { FIRST_GAME_SIZE = 28, FIRST_TABLE_COUNT = 32 };

#define SIZE(type, name) sizeof(type),
static const uint32_t record_sizes[] = {TN_PACK_TABLES(SIZE)};
#undef SIZE

static bool take(const tn_bytes *pack, size_t *at, void *part, size_t size) {
    if (size > pack->count - *at) return false;
    memcpy(part, pack->items + *at, size);
    *at += size;
    return true;
}

bool tn_find_pack_contents(const tn_bytes *pack, tn_pack_contents *contents) {
    *contents = (tn_pack_contents){0};
    tn_pack_seal seal;
    tn_pack_extent extent = {FIRST_GAME_SIZE, FIRST_TABLE_COUNT};
    size_t end = 0;
    bool has_heading = take(pack, &end, &seal, sizeof seal) &&
                       (seal.version == 1 || take(pack, &end, &extent, sizeof extent)) &&
                       extent.game_size <= sizeof contents->game && extent.table_count <= TN_PACK_TABLE_COUNT &&
                       take(pack, &end, &contents->game, extent.game_size) &&
                       take(pack, &end, contents->tables, extent.table_count * sizeof *contents->tables);
    if (!has_heading) return false;

    for (size_t i = 0; i < extent.table_count; i++) {
        tn_pack_table table = contents->tables[i];
        size_t start = tn_align_up(end, TN_BLOCK_ALIGNMENT);
        uint64_t size = (uint64_t)table.count * table.record_size;
        if (table.record_size > record_sizes[i] || start + size > pack->count) return false;
        contents->records[i] = pack->items + start;
        end = start + (size_t)size;
    }
    return end == pack->count;
}

bool tn_has_whole_records(const tn_pack_contents *contents) {
    for (size_t i = 0; i < TN_PACK_TABLE_COUNT; i++) {
        if (contents->tables[i].record_size != record_sizes[i]) return false;
    }
    return true;
}

static void copy_records(uint8_t *to, size_t record_size, const uint8_t *from, tn_pack_table table) {
    if (table.count == 0) return;
    if (table.record_size == record_size) {
        memcpy(to, from, table.count * record_size);
        return;
    }
    for (size_t i = 0; i < table.count; i++) {
        memcpy(to + i * record_size, from + i * table.record_size, table.record_size);
    }
}

tn_status tn_lay_out_pack(const tn_allocator *allocator, const tn_pack_contents *contents, size_t most_size,
                          tn_bytes *pack) {
    tn_pack_heading heading = {
        .seal.version = TN_PACK_VERSION,
        .extent = {sizeof heading.game, TN_PACK_TABLE_COUNT},
        .game = contents->game,
    };
    memcpy(heading.seal.signature, TN_PACK_SIGNATURE, sizeof heading.seal.signature);
    const size_t heading_size = offsetof(tn_pack_heading, tables) + sizeof heading.tables;

    size_t starts[TN_PACK_TABLE_COUNT];
    uint64_t size = heading_size;
    for (size_t i = 0; i < TN_PACK_TABLE_COUNT; i++) {
        heading.tables[i] = (tn_pack_table){contents->tables[i].count, record_sizes[i]};
        starts[i] = tn_align_up((size_t)size, TN_BLOCK_ALIGNMENT);
        size = starts[i] + (uint64_t)heading.tables[i].count * record_sizes[i];
        if (size > most_size) return TN_PAST_LIMIT;
    }
    if (!tn_array_extend(allocator, pack, size)) return TN_OUT_OF_MEMORY;

    memcpy(pack->items, &heading, heading_size);
    for (size_t i = 0; i < TN_PACK_TABLE_COUNT; i++) {
        copy_records(pack->items + starts[i], record_sizes[i], contents->records[i], contents->tables[i]);
    }
    return TN_OK;
}

void tn_seal_pack(void *pack, size_t size) {
    tn_pack_seal seal;
    memcpy(&seal, pack, sizeof seal);
    seal.size = (uint32_t)size;
    seal.checksum = tn_hash_bytes((char *)pack + sizeof seal, size - sizeof seal);
    memcpy(pack, &seal, sizeof seal);
}
