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

uint32_t tn_find_free_slot(tn_world *world) {
    uint32_t used = world->directory.record_count;
    for (; world->first_free_word < tn_free_word_count(used); world->first_free_word++) {
        uint64_t bits = world->free_slots[world->first_free_word];
        if (bits) return world->first_free_word * 64 + tn_lowest_bit(bits);
    }
    if (!tn_reserve_slots(world, used + 1)) return TN_NO_SLOT;
    world->directory.records[used] = tn_record(1U << TN_MARK_BITS | world->mark, 0, TN_DEAD_TABLE);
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

bool tn_take_slots(tn_world *world, tn_being being, uint32_t table, uint32_t count) {
    uint32_t reused = count_free_slots(world, count);
    uint32_t used = world->directory.record_count;
    if (!tn_reserve_slots(world, used + (count - reused))) return false;

    tn_table *rows = &world->tables.items[table];
    uint32_t *restrict slots = rows->slots;
    uint64_t *restrict records = world->directory.records;
    uint64_t *restrict births = world->births;
    uint64_t birth = world->next_serial << TN_SLOT_BITS_ | being.id;
    uint32_t row = rows->count;
    for (uint32_t word = world->first_free_word, end = row + reused; row < end; word++) {
        uint64_t bits = world->free_slots[word];
        for (; bits && row < end; bits &= bits - 1, row++, birth += TN_MOST_SLOTS) {
            uint32_t slot = slots[row] = word * 64 + tn_lowest_bit(bits);
            records[slot] = tn_record(tn_tag_in(records[slot]), row, table);
            births[slot] = birth;
        }
        world->free_slots[word] = bits;
        world->first_free_word = word;
    }
    uint64_t first_tag = 1U << TN_MARK_BITS | world->mark;
    for (uint32_t end = row + (count - reused); row < end; row++, used++, birth += TN_MOST_SLOTS) {
        slots[row] = used;
        records[used] = tn_record(first_tag, row, table);
        births[used] = birth;
    }
    rows->count = row;
    world->directory.record_count = used;
    world->next_serial += count;
    world->live_count += count;
    world->version++;
    return true;
}
