// Slots: handing them out and taking them back. The lowest free one is always next, so which handle an entity gets
// follows from the state alone.
#ifndef TN_WORLD_SLOTS_H
#define TN_WORLD_SLOTS_H

#include "world.h"

enum { TN_MOST_SLOTS = TN_SLOT_MASK_ + 1 };

// Makes room for this many slots in all.
bool tn_reserve_slots(tn_world *world, uint32_t count);
void tn_free_slots(tn_world *world);

static inline uint32_t tn_free_word_count(uint32_t slot_count) {
    return (slot_count + 63) / 64;
}

static inline uint32_t tn_lowest_bit(uint64_t bits) {
#if defined(__GNUC__)
    return (uint32_t)__builtin_ctzll(bits);
#else
    uint32_t place = 0;
    for (; !(bits & 1); bits >>= 1) place++;
    return place;
#endif
}

uint32_t tn_find_free_slot(tn_world *world);

// Its record still says that it is dead. TN_NO_SLOT when memory runs out, or every slot is taken.
static inline uint32_t tn_take_slot(tn_world *world, tn_being being) {
    uint32_t word = world->first_free_word;
    bool at_hand = word < tn_free_word_count(world->directory.record_count) && world->free_slots[word];
    uint32_t slot = at_hand ? word * 64 + tn_lowest_bit(world->free_slots[word]) : tn_find_free_slot(world);
    if (slot == TN_NO_SLOT) return slot;
    world->free_slots[slot / 64] &= ~((uint64_t)1 << slot % 64);
    world->births[slot] = world->next_serial++ << TN_SLOT_BITS_ | being.id;
    world->live_count++;
    return slot;
}

// Takes `count` slots, and gives each a row that was reserved, whose values are unset. `entities`, unless NULL, gets
// their handles. A failure changes nothing.
bool tn_take_slots(tn_world *world, tn_being being, uint32_t table, uint32_t count, tn_entity *entities);

// Makes every handle to the slot stale. One whose generation would wrap is retired, with a tag that no handle has.
static inline void tn_return_slot(tn_world *world, uint32_t slot) {
    uint32_t tag = tn_tag_at(world, slot);
    if (tag >> TN_MARK_BITS == TN_LAST_GENERATION) {
        world->directory.records[slot] = tn_record(world->mark, 0, TN_DEAD_TABLE);
        return;
    }
    world->directory.records[slot] = tn_record(tag + (1U << TN_MARK_BITS), 0, TN_DEAD_TABLE);
    world->free_slots[slot / 64] |= (uint64_t)1 << slot % 64;
    if (slot / 64 < world->first_free_word) world->first_free_word = slot / 64;
}

#endif
