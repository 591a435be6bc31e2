// The arrays that are indexed by slot.
#include "slots.h"

// One block holds the records, the births and the bits of the free slots.
static size_t block_size(uint32_t capacity) {
    return ((size_t)capacity * 2 + tn_free_word_count(capacity)) * sizeof(uint64_t);
}

void tn_free_slots(tn_world *world) {
    tn_release(world->allocator, world->directory.records, block_size(world->slot_capacity));
}

bool tn_reserve_slots(tn_world *world, uint32_t count) {
    if (count <= world->slot_capacity) return true;
    if (count > TN_MOST_SLOTS) return false;
    uint32_t capacity = world->slot_capacity ? world->slot_capacity : 64;
    while (capacity < count) capacity *= 2;
    uint64_t *records = tn_reallocate(world->allocator, NULL, 0, block_size(capacity));
    if (!records) return false;

    uint64_t *births = records + capacity;
    uint64_t *free_slots = births + capacity;
    uint32_t used = world->directory.record_count;
    memset(free_slots, 0, tn_free_word_count(capacity) * sizeof *free_slots);
    if (used) {
        memcpy(records, world->directory.records, used * sizeof *records);
        memcpy(births, world->births, used * sizeof *births);
        memcpy(free_slots, world->free_slots, tn_free_word_count(used) * sizeof *free_slots);
    }
    tn_free_slots(world);
    world->directory.records = records;
    world->births = births;
    world->free_slots = free_slots;
    world->slot_capacity = capacity;
    return true;
}

// That of a slot that has never been used.
static uint64_t first_record(const tn_world *world) {
    return tn_record(1U << TN_MARK_BITS | world->mark, 0, TN_DEAD_TABLE);
}

uint32_t tn_find_free_slot(tn_world *world) {
    uint32_t used = world->directory.record_count;
    for (; world->first_free_word < tn_free_word_count(used); world->first_free_word++) {
        uint64_t bits = world->free_slots[world->first_free_word];
        if (bits) return world->first_free_word * 64 + tn_lowest_bit(bits);
    }
    if (!tn_reserve_slots(world, used + 1)) return TN_NO_SLOT;
    world->directory.records[used] = first_record(world);
    return world->directory.record_count++;
}

static uint32_t count_free_slots(const tn_world *world, uint32_t enough) {
    uint32_t count = 0;
    uint32_t words = tn_free_word_count(world->directory.record_count);
    for (uint32_t word = world->first_free_word; word < words && count < enough; word++) {
        uint64_t bits = world->free_slots[word];
        if (bits == UINT64_MAX) {
            count += 64;
        } else {
            for (; bits; bits &= bits - 1) count++;
        }
    }
    return count < enough ? count : enough;
}

// What the slots that are being taken are given, one after another.
typedef struct intake {
    uint32_t table, row;
    uint64_t birth;
    tn_entity *entities; // or NULL
} intake;

// Takes slots that lie in a row. Each loop writes one array, and becomes vector code.
static void take_stretch(tn_world *world, intake *next, uint32_t first, uint32_t count) {
    uint32_t *restrict slots = world->tables.items[next->table].slots + next->row;
    uint64_t *restrict records = world->directory.records + first;
    uint64_t *restrict births = world->births + first;
    tn_entity *restrict entities = next->entities;
    const intake now = *next;
    for (size_t i = 0; i < count; i++) slots[i] = first + (uint32_t)i;
    for (size_t i = 0; i < count; i++) births[i] = now.birth + ((uint64_t)i << TN_SLOT_BITS_);
    for (size_t i = 0; i < count; i++) records[i] = tn_record(tn_tag_in(records[i]), now.row + (uint32_t)i, now.table);
    for (size_t i = 0; entities && i < count; i++)
        entities[i].bits = (uint64_t)tn_tag_in(records[i]) << TN_SLOT_BITS_ | (first + i);
    *next = (intake){now.table, now.row + count, now.birth + ((uint64_t)count << TN_SLOT_BITS_),
                     entities ? entities + count : NULL};
}

bool tn_take_slots(tn_world *world, tn_being being, uint32_t table, uint32_t count, tn_entity *entities) {
    uint32_t reused = count_free_slots(world, count);
    uint32_t used = world->directory.record_count;
    if (!tn_reserve_slots(world, used + (count - reused))) return false;

    tn_table *rows = &world->tables.items[table];
    intake next = {table, rows->count, world->next_serial << TN_SLOT_BITS_ | being.id, entities};
    for (uint32_t word = world->first_free_word, end = next.row + reused; next.row < end; word++) {
        uint64_t bits = world->free_slots[word];
        if (bits == UINT64_MAX && end - next.row >= 64) {
            take_stretch(world, &next, word * 64, 64);
            bits = 0;
        }
        for (; bits && next.row < end; bits &= bits - 1) take_stretch(world, &next, word * 64 + tn_lowest_bit(bits), 1);
        world->free_slots[word] = bits;
        world->first_free_word = word;
    }
    world->directory.record_count += count - reused;
    for (uint32_t slot = used; slot < world->directory.record_count; slot++)
        world->directory.records[slot] = first_record(world);
    take_stretch(world, &next, used, count - reused);
    rows->count = next.row;
    world->next_serial += count;
    world->live_count += count;
    world->version++;
    return true;
}
