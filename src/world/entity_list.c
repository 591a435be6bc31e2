// Filling a list of entities, and putting it in order.
#include "entity_list.h"

#include "family.h"

void tn_entity_list_free(const tn_allocator *allocator, tn_entity_list *list) {
    tn_array_free(allocator, &list->entities);
    tn_array_free(allocator, &list->spare);
    tn_array_free(allocator, &list->marks);
    tn_array_free(allocator, &list->path);
}

static bool enrol_held(const tn_world *world, const tn_selection *selection, tn_entity_list *list) {
    for (uint32_t i = 0; i < world->held.count; i++) {
        uint32_t slot = world->held.items[i].slot;
        if (slot == TN_NO_SLOT || !tn_matches(world, selection, slot)) continue;
        if (!tn_array_push(world->allocator, &list->entities, tn_entity_in(world, slot))) return false;
    }
    return true;
}

bool tn_list_matches(const tn_world *world, const tn_selection *selection, tn_entity_list *list) {
    tn_cursor cursor = {0};
    const uint32_t *slots = NULL;
    for (uint32_t count; (count = tn_next_run(world, selection, &cursor, &slots));) {
        if (!tn_array_reserve(world->allocator, &list->entities, list->entities.count + count)) return false;
        tn_entity *added = list->entities.items + list->entities.count;
        for (uint32_t i = 0; i < count; i++) added[i] = tn_entity_in(world, slots[i]);
        list->entities.count += count;
    }
    return enrol_held(world, selection, list);
}

bool tn_list_members(const tn_world *world, const tn_set *set, tn_entity_list *list) {
    for (uint32_t i = 0; i < set->slots.count; i++) {
        if (!tn_array_push(world->allocator, &list->entities, tn_entity_in(world, set->slots.items[i]))) return false;
    }
    return true;
}

// ---- Spawn order ----

void tn_sort_few_keys(tn_entity *keys, uint32_t count) {
    for (uint32_t i = 1; i < count; i++) {
        tn_entity key = keys[i];
        uint32_t at = i;
        for (; at > 0 && keys[at - 1].bits > key.bits; at--) keys[at] = keys[at - 1];
        keys[at] = key;
    }
}

// A radix sort, since qsort may allocate. `differing` has each bit in which any two keys differ.
static const tn_entity *radix_sort(tn_entity *keys, tn_entity *spare, uint32_t count, uint64_t differing) {
    enum { DIGIT_BITS = 10, DIGITS = 1 << DIGIT_BITS };
    for (int shift = TN_SLOT_BITS_; shift < 64 && differing >> shift; shift += DIGIT_BITS) {
        uint32_t starts[DIGITS + 1] = {0};
        for (uint32_t i = 0; i < count; i++) starts[(keys[i].bits >> shift) % DIGITS + 1]++;
        for (uint32_t digit = 1; digit < DIGITS; digit++) starts[digit] += starts[digit - 1];
        for (uint32_t i = 0; i < count; i++) spare[starts[(keys[i].bits >> shift) % DIGITS]++] = keys[i];
        tn_entity *sorted = spare;
        spare = keys;
        keys = sorted;
    }
    return keys;
}

static bool is_in_spawn_order(const tn_world *world, const tn_entity *entities, uint32_t count) {
    for (uint32_t i = 1; i < count; i++) {
        if (world->births[tn_slot_of(entities[i - 1])] > world->births[tn_slot_of(entities[i])]) return false;
    }
    return true;
}

bool tn_sort_birth_keys(const tn_allocator *allocator, tn_entity_list *list) {
    tn_entity *keys = list->entities.items;
    uint32_t count = list->entities.count;
    if (count <= TN_FEW_KEYS) {
        tn_sort_few_keys(keys, count);
        return true;
    }
    if (!tn_array_reserve(allocator, &list->spare, count)) return false;
    uint64_t differing = 0;
    for (uint32_t i = 0; i < count; i++) differing |= keys[i].bits ^ keys[0].bits;
    const tn_entity *sorted = radix_sort(keys, list->spare.items, count, differing);
    if (sorted != keys) memcpy(keys, sorted, count * sizeof *keys);
    return true;
}

bool tn_sort_by_spawn_order(const tn_world *world, tn_entity_list *list) {
    tn_entity *keys = list->entities.items;
    uint32_t count = list->entities.count;
    if (is_in_spawn_order(world, keys, count)) return true;
    for (uint32_t i = 0; i < count; i++) keys[i].bits = tn_birth_key(world, tn_slot_of(keys[i]));
    bool is_sorted = tn_sort_birth_keys(world->allocator, list);
    for (uint32_t i = 0; i < count; i++) keys[i] = tn_entity_in(world, tn_slot_of(keys[i]));
    return is_sorted;
}

// ---- Prerequisites ----

enum { ON_ROLL = 1, ON_PATH = 2, PLACED = 4 };

bool tn_has_prerequisites(const tn_world *world, tn_shape after) {
    return world->families.slots.count || (after.id && tn_is_in_use(world, after));
}

static uint32_t after_slot(const tn_world *world, tn_shape after, uint32_t slot) {
    const tn_entity *earlier = after.id ? tn_value_at(world, slot, after) : NULL;
    return earlier && tn_lives(world, *earlier) ? tn_slot_of(*earlier) : TN_NO_SLOT;
}

// A prerequisite of the entity that has still to be placed, or TN_NO_SLOT.
static uint32_t first_owed(const tn_world *world, tn_shape after, const uint8_t *marks, uint32_t slot,
                           tn_entity *in_cycle) {
    const uint32_t prerequisites[] = {tn_parent_at(world, slot), after_slot(world, after, slot)};
    for (int i = 0; i < 2; i++) {
        uint32_t earlier = prerequisites[i];
        if (earlier == TN_NO_SLOT || marks[earlier] & PLACED) continue;
        if (!(marks[earlier] & ON_PATH)) return earlier;
        if (!in_cycle->bits) *in_cycle = tn_entity_in(world, earlier);
    }
    return TN_NO_SLOT;
}

bool tn_put_prerequisites_first(const tn_world *world, tn_shape after, tn_entity_list *list, tn_entity *in_cycle) {
    const tn_allocator *allocator = world->allocator;
    uint32_t count = list->entities.count;
    list->spare.count = list->marks.count = list->path.count = 0;
    if (!count) return true;
    if (!tn_array_append(allocator, &list->spare, list->entities.items, count) ||
        !tn_array_extend(allocator, &list->marks, world->directory.record_count)) {
        return false;
    }
    uint8_t *marks = list->marks.items;
    for (uint32_t i = 0; i < count; i++) marks[tn_slot_of(list->spare.items[i])] = ON_ROLL;

    // Depth first, with a stack of our own, since a chain may be as long as the world is large.
    list->entities.count = 0;
    for (uint32_t i = 0; i < count; i++) {
        for (uint32_t slot = tn_slot_of(list->spare.items[i]); !(marks[slot] & PLACED);) {
            marks[slot] |= ON_PATH;
            uint32_t owed = first_owed(world, after, marks, slot, in_cycle);
            if (owed != TN_NO_SLOT) {
                if (!tn_array_push(allocator, &list->path, slot)) return false;
                slot = owed;
                continue;
            }
            marks[slot] |= PLACED;
            if (marks[slot] & ON_ROLL) list->entities.items[list->entities.count++] = tn_entity_in(world, slot);
            if (list->path.count) slot = list->path.items[--list->path.count];
        }
    }
    return true;
}
