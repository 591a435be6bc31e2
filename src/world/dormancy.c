// Making entities dormant, and waking them.
#include "dormancy.h"

#include "changes.h"
#include "family.h"
#include "names.h"
#include "tracking.h"

static tn_dormancy dormancy_at(const tn_world *world, uint32_t slot) {
    const tn_dormancy *found = tn_set_find(&world->dormant, slot);
    return found ? *found : (tn_dormancy){0};
}

static bool fall_dormant(tn_world *world, uint32_t slot) {
    bool is_unstarted = !tn_has_started(world, slot);
    tn_dormancy *added = tn_set_add(world->allocator, &world->dormant, slot);
    if (!added) return false;
    *added = (tn_dormancy){.is_unstarted = is_unstarted};
    if (tn_set_has(&world->late_starters, slot)) tn_set_remove(&world->late_starters, slot);
    return true;
}

static bool wake(tn_world *world, uint32_t slot) {
    if (dormancy_at(world, slot).is_unstarted && !tn_add_late_starter(world, slot)) return false;
    tn_set_remove(&world->dormant, slot);
    return true;
}

// Gives one entity what follows from `wanted` and its parent. Returns whether its children must follow.
static bool update(tn_world *world, uint32_t slot, tn_dormancy wanted) {
    uint32_t parent = tn_parent_at(world, slot);
    if (parent != TN_NO_SLOT) wanted.away = tn_away_at(world, parent);
    bool was_dormant = tn_is_dormant(world, slot);
    bool is_dormant = wanted.is_disabled || wanted.away.id || tn_is_dormant(world, parent);
    if (!was_dormant && !is_dormant) return false;
    if (!was_dormant && !fall_dormant(world, slot)) {
        world->out_of_memory = true;
        return false;
    }
    tn_dormancy *kept = tn_set_find(&world->dormant, slot);
    tn_scene was_away = kept->away;
    kept->away = wanted.away;
    kept->is_disabled = wanted.is_disabled;
    if (was_away.id != wanted.away.id) tn_move_name(world, slot, was_away);
    if (was_dormant == is_dormant) return was_away.id != wanted.away.id;
    tn_add_touch(world->allocator, &world->stirred, slot);
    if ((was_dormant && !wake(world, slot)) || !tn_follow_dormancy(world, slot)) world->out_of_memory = true;
    return true;
}

// Parents come before their children, and depth costs no stack.
static void update_family(tn_world *world, uint32_t root, tn_dormancy wanted) {
    bool descends = update(world, root, wanted);
    for (uint32_t slot = root;;) {
        const tn_family *family = descends ? tn_family_at(world, slot) : NULL;
        if (family && family->first_child != TN_NO_SLOT) {
            slot = family->first_child;
        } else {
            while (slot != root && tn_family_at(world, slot)->next == TN_NO_SLOT) slot = tn_parent_at(world, slot);
            if (slot == root) return;
            slot = tn_family_at(world, slot)->next;
        }
        descends = update(world, slot, dormancy_at(world, slot));
    }
}

void tn_set_disabled(tn_world *world, uint32_t slot, bool is_disabled) {
    update_family(world, slot, (tn_dormancy){.away = tn_away_at(world, slot), .is_disabled = is_disabled});
}

void tn_set_away(tn_world *world, uint32_t slot, tn_scene away) {
    update_family(world, slot, (tn_dormancy){.away = away, .is_disabled = dormancy_at(world, slot).is_disabled});
}

void tn_inherit_dormancy(tn_world *world, uint32_t slot) {
    update_family(world, slot, dormancy_at(world, slot));
}

bool tn_add_late_starter(tn_world *world, uint32_t slot) {
    // A load may bring one into a world that has had none dormant, which tn_has_rested must then know.
    if (!tn_set_reserve(world->allocator, &world->dormant, 1, slot + 1)) return false;
    uint8_t *unused = tn_set_add(world->allocator, &world->late_starters, slot);
    if (unused) *unused = 0;
    return unused != NULL;
}

bool tn_restore_dormancy(tn_world *world, uint32_t slot, tn_dormancy dormancy) {
    tn_dormancy *added = tn_set_add(world->allocator, &world->dormant, slot);
    if (added) *added = dormancy;
    return added && tn_follow_dormancy(world, slot);
}

void tn_forget_dormancy(tn_world *world, uint32_t slot) {
    if (tn_is_dormant(world, slot)) tn_set_remove(&world->dormant, slot);
    if (tn_set_has(&world->late_starters, slot)) tn_set_remove(&world->late_starters, slot);
}
