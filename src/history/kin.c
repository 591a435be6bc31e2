// Finding again, among live entities, those that were spawned together.
#include "designs.h"
#include "world/family.h"
#include "world/materialize.h"
#include "world/names.h"

#include <string.h>

static bool is_child_of_being(const tn_name *name, tn_being owner) {
    return name && name->is_child && name->owner.id == owner.id;
}

// One of the `$children` may have another as its parent, so the search goes down through them.
static uint32_t search_below(const tn_world *world, uint32_t slot, tn_being owner, const char *wanted, int depth) {
    const tn_family *family = depth < TN_MOST_CHILD_DEPTH ? tn_family_at(world, slot) : NULL;
    for (uint32_t child = family ? family->first_child : TN_NO_SLOT; child != TN_NO_SLOT;
         child = tn_family_at(world, child)->next) {
        const tn_name *name = tn_name_at(world, child);
        if (!is_child_of_being(name, owner)) continue;
        if (strcmp(tn_text_in(&world->pool->dictionary, name->text), wanted) == 0) return child;
        uint32_t found = search_below(world, child, owner, wanted, depth + 1);
        if (found != TN_NO_SLOT) return found;
    }
    return TN_NO_SLOT;
}

uint32_t tn_placed_child(const tn_world *world, uint32_t owner, const tn_placement_record *placement) {
    if (owner == TN_NO_SLOT) return TN_NO_SLOT;
    return search_below(world, owner, tn_being_at(world, owner),
                        tn_catalog_text(&world->knowledge->catalog, placement->name), 0);
}

static uint32_t owner_of(const tn_world *world, uint32_t slot) {
    const tn_name *name = tn_name_at(world, slot);
    if (!name || !name->is_child) return TN_NO_SLOT;
    do {
        slot = tn_parent_at(world, slot);
    } while (slot != TN_NO_SLOT && is_child_of_being(tn_name_at(world, slot), name->owner));
    return slot != TN_NO_SLOT && tn_being_at(world, slot).id == name->owner.id ? slot : TN_NO_SLOT;
}

static uint32_t child_at(const tn_world *world, uint32_t owner, uint32_t index) {
    const tn_catalog *catalog = &world->knowledge->catalog;
    tn_range children = catalog->beings.items[owner == TN_NO_SLOT ? 0 : tn_being_at(world, owner).id].children;
    return index < children.count ? tn_placed_child(world, owner, &catalog->placements.items[children.first + index])
                                  : TN_NO_SLOT;
}

static uint32_t sibling_at(const tn_world *world, uint32_t slot, uint32_t index) {
    const tn_catalog *catalog = &world->knowledge->catalog;
    const tn_name *name = tn_name_at(world, slot);
    if (!name || name->is_child) return child_at(world, owner_of(world, slot), index);
    tn_range placements = catalog->scenes.items[name->scene.id].placements;
    if (index >= placements.count) return TN_NO_SLOT;
    return tn_slot_named(world, tn_catalog_text(catalog, catalog->placements.items[placements.first + index].name));
}

uint32_t tn_designed_parent(const tn_world *world, uint32_t slot, const tn_placement_record *placement) {
    return placement->parent ? sibling_at(world, slot, placement->parent - 1) : owner_of(world, slot);
}

typedef struct relative {
    const tn_world *world;
    uint32_t slot;
} relative;

static tn_entity resolve(const void *user, tn_link_scope scope, uint32_t index) {
    const tn_world *world = ((const relative *)user)->world;
    uint32_t slot = ((const relative *)user)->slot;
    if (scope == TN_LINK_OWNER) return tn_entity_in(world, owner_of(world, slot));
    return tn_entity_in(world, scope == TN_LINK_CHILD ? child_at(world, slot, index) : sibling_at(world, slot, index));
}

const uint8_t *tn_linked_field(tn_world *world, uint32_t slot, tn_shape shape, const tn_field_record *field,
                               const uint8_t *designed) {
    memset(world->scratch, 0, tn_shape_record_of(world->knowledge, shape)->size);
    memcpy(world->scratch + field->offset, designed, field->size);
    const tn_link_resolver resolver = {world->pool, resolve, &(relative){world, slot}};
    return tn_resolve_links(&resolver, shape, world->scratch) ? world->scratch + field->offset : NULL;
}
