// The links between parents and children.
#include "family.h"

#include "dormancy.h"

static void drop_if_unlinked(tn_world *world, uint32_t slot) {
    const tn_family *family = tn_family_at(world, slot);
    if (family->parent == TN_NO_SLOT && family->first_child == TN_NO_SLOT) tn_set_remove(&world->families, slot);
}

void tn_unlink(tn_world *world, uint32_t child) {
    uint32_t parent = tn_parent_at(world, child);
    if (parent == TN_NO_SLOT) return;
    tn_family *links = tn_family_at(world, child);
    tn_family *above = tn_family_at(world, parent);
    *(links->previous == TN_NO_SLOT ? &above->first_child : &tn_family_at(world, links->previous)->next) = links->next;
    *(links->next == TN_NO_SLOT ? &above->last_child : &tn_family_at(world, links->next)->previous) = links->previous;
    links->parent = links->previous = links->next = TN_NO_SLOT;
    drop_if_unlinked(world, child);
    drop_if_unlinked(world, parent);
}

void tn_detach(tn_world *world, uint32_t child) {
    tn_unlink(world, child);
    if (world->dormant.slots.count) tn_inherit_dormancy(world, child);
}

static bool would_make_cycle(const tn_world *world, uint32_t child, uint32_t parent) {
    const tn_family *links = tn_family_at(world, child);
    // A long chain is built a leaf at a time, and a leaf is no one's ancestor.
    if (!links || links->first_child == TN_NO_SLOT) return child == parent;
    while (parent != TN_NO_SLOT && parent != child) parent = tn_parent_at(world, parent);
    return parent == child;
}

// There is room for it.
static tn_family *links_for(tn_world *world, uint32_t slot) {
    tn_family *links = tn_family_at(world, slot);
    if (links) return links;
    links = tn_set_add(world->allocator, &world->families, slot);
    *links = (tn_family){TN_NO_SLOT, TN_NO_SLOT, TN_NO_SLOT, TN_NO_SLOT, TN_NO_SLOT};
    return links;
}

tn_status tn_attach(tn_world *world, uint32_t child, uint32_t parent) {
    if (tn_parent_at(world, child) == parent) return TN_OK;
    if (would_make_cycle(world, child, parent)) return TN_CYCLE;
    uint32_t highest = child > parent ? child : parent;
    if (!tn_set_reserve(world->allocator, &world->families, world->families.slots.count + 2, highest + 1)) {
        return TN_OUT_OF_MEMORY;
    }
    tn_unlink(world, child);
    tn_family *links = links_for(world, child);
    tn_family *above = links_for(world, parent);
    links->parent = parent;
    links->previous = above->last_child;
    *(above->last_child == TN_NO_SLOT ? &above->first_child : &tn_family_at(world, above->last_child)->next) = child;
    above->last_child = child;
    if (world->dormant.slots.count) tn_inherit_dormancy(world, child);
    return TN_OK;
}

uint32_t tn_dissolve_family(tn_world *world, uint32_t slot) {
    const tn_family *found = tn_family_at(world, slot);
    if (!found) return TN_NO_SLOT;
    tn_family links = *found;
    tn_set_remove(&world->families, slot);
    if (links.first_child == TN_NO_SLOT) return links.next;
    tn_family_at(world, links.last_child)->next = links.next;
    return links.first_child;
}
