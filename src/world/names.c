// Entities' names, and finding an entity by one.
#include "names.h"

#include "base/hash.h"
#include "dormancy.h"
#include "family.h"

static const char *characters_of(const tn_world *world, const tn_name *name) {
    return tn_text_in(&world->pool->dictionary, name->text);
}

static uint64_t key_of(tn_scene away, const char *name) {
    return away.id ? tn_hash_mix(tn_hash_string(name), away.id) : tn_hash_string(name);
}

static bool index_name(tn_world *world, uint32_t slot, const tn_name *name) {
    return name->is_child || tn_map_put(world->allocator, &world->slots_by_name,
                                        key_of(tn_away_at(world, slot), characters_of(world, name)), slot + 1);
}

bool tn_give_name(tn_world *world, uint32_t slot, tn_name name) {
    tn_name *room = tn_set_add(world->allocator, &world->names, slot);
    if (!room) return false;
    *room = name;
    return index_name(world, slot, room);
}

void tn_forget_name(tn_world *world, uint32_t slot) {
    const tn_name *name = tn_name_at(world, slot);
    if (!name) return;
    if (!name->is_child)
        tn_map_remove(&world->slots_by_name, key_of(tn_away_at(world, slot), characters_of(world, name)));
    tn_set_remove(&world->names, slot);
}

uint32_t tn_slot_named_in(const tn_world *world, tn_scene away, const char *name) {
    uint32_t found = tn_map_get(&world->slots_by_name, key_of(away, name));
    return found && strcmp(characters_of(world, tn_name_at(world, found - 1)), name) == 0 ? found - 1 : TN_NO_SLOT;
}

uint32_t tn_slot_named_for(const tn_world *world, tn_scene away, const char *name) {
    uint32_t own = tn_slot_named_in(world, away, name);
    if (own != TN_NO_SLOT || !away.id || !world->persistent.id) return own;
    uint32_t present = tn_slot_named(world, name);
    for (uint32_t above = present; above != TN_NO_SLOT; above = tn_parent_at(world, above)) {
        if (tn_value_at(world, above, world->persistent)) return present;
    }
    return TN_NO_SLOT;
}

void tn_move_name(tn_world *world, uint32_t slot, tn_scene from) {
    const tn_name *name = tn_name_at(world, slot);
    if (!name || name->is_child) return;
    tn_map_remove(&world->slots_by_name, key_of(from, characters_of(world, name)));
    if (tn_slot_named_in(world, tn_away_at(world, slot), characters_of(world, name)) != TN_NO_SLOT) {
        tn_set_remove(&world->names, slot);
    } else if (!index_name(world, slot, name)) {
        world->out_of_memory = true;
    }
}

void tn_index_names(tn_world *world) {
    tn_map_clear(&world->slots_by_name);
    for (uint32_t i = 0; i < world->names.slots.count; i++) {
        (void)index_name(world, world->names.slots.items[i], tn_set_value(&world->names, i));
    }
}
