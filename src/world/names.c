// Entities' names, and finding an entity by one.
#include "names.h"

#include "base/hash.h"

static const char *characters_of(const tn_world *world, const tn_name *name) {
    return tn_text_in(&world->pool->dictionary, name->text);
}

static bool index_name(tn_world *world, uint32_t slot, const tn_name *name) {
    return name->is_child ||
           tn_map_put(world->allocator, &world->slots_by_name, tn_hash_string(characters_of(world, name)), slot + 1);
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
    if (!name->is_child) tn_map_remove(&world->slots_by_name, tn_hash_string(characters_of(world, name)));
    tn_set_remove(&world->names, slot);
}

uint32_t tn_slot_named(const tn_world *world, const char *name) {
    uint32_t found = tn_map_get(&world->slots_by_name, tn_hash_string(name));
    return found && strcmp(characters_of(world, tn_name_at(world, found - 1)), name) == 0 ? found - 1 : TN_NO_SLOT;
}

void tn_index_names(tn_world *world) {
    tn_map_clear(&world->slots_by_name);
    for (uint32_t i = 0; i < world->names.slots.count; i++) {
        (void)index_name(world, world->names.slots.items[i], tn_set_value(&world->names, i));
    }
}
