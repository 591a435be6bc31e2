// What content says that a live value should be.
#include "designs.h"

#include "base/hash.h"
#include "knowledge/states.h"
#include "world/behaviour_slots.h"
#include "world/dormancy.h"
#include "world/family.h"
#include "world/materialize.h"
#include "world/names.h"

#include <stdlib.h>
#include <string.h>

static uint64_t key_of(uint32_t group, uint32_t is_child, tn_text name) {
    return tn_pair_key(group << 1 | is_child, name.id);
}

static bool index_group(const tn_runtime *runtime, tn_map *index, uint32_t group, uint32_t is_child,
                        tn_range placements) {
    for (uint32_t i = placements.first; i < placements.first + placements.count; i++) {
        if (!tn_map_put(runtime->allocator, index,
                        key_of(group, is_child, runtime->knowledge->catalog.placements.items[i].name), i + 1))
            return false;
    }
    return true;
}

bool tn_index_placements(const tn_runtime *runtime, tn_map *index) {
    const tn_catalog *catalog = &runtime->knowledge->catalog;
    bool sound = true;
    for (uint32_t id = 1; sound && id < catalog->scenes.count; id++)
        sound = index_group(runtime, index, id, 0, catalog->scenes.items[id].placements);
    for (uint32_t id = 1; sound && id < catalog->beings.count; id++)
        sound = index_group(runtime, index, id, 1, catalog->beings.items[id].children);
    return sound;
}

const tn_placement_record *tn_find_placement(const tn_runtime *runtime, const tn_map *index, tn_name name) {
    uint32_t known =
        tn_map_get(index, key_of(name.is_child ? name.owner.id : name.scene.id, name.is_child != 0, name.text));
    return known ? &runtime->knowledge->catalog.placements.items[known - 1] : NULL;
}

const uint8_t *tn_part_in_row(const tn_catalog *catalog, tn_row row, tn_shape shape) {
    const tn_part *part = tn_layout_part(catalog, row.layout, shape);
    return part ? catalog->data.items + row.offset + part->offset : NULL;
}

// ---- The data of behaviours ----

bool tn_list_behaviours(const tn_world *world, uint32_t slot, tn_indexes *behaviours) {
    behaviours->count = 0;
    for (uint32_t i = 0; i < world->slot_shapes.count; i++) {
        tn_shape shape = {world->slot_shapes.items[i]};
        const void *value = tn_value_at(world, slot, shape);
        tn_slot_cursor cursor = {0};
        for (tn_being each; value && (each = tn_next_behaviour(world, shape, value, &cursor)).id;) {
            if (tn_behaviour_data(&world->knowledge->catalog, each).count &&
                !tn_array_push(world->allocator, behaviours, each.id))
                return false;
        }
    }
    return true;
}

tn_design tn_design_of_part(const tn_catalog *catalog, tn_design design, const tn_indexes *behaviours, tn_shape shape) {
    if (!behaviours->count || tn_part_in_row(catalog, design.row, shape)) return design;
    for (uint32_t i = 0; i < behaviours->count; i++) {
        tn_row row = catalog->beings.items[behaviours->items[i]].row;
        if (tn_part_in_row(catalog, row, shape)) return (tn_design){row, design.state};
    }
    return design;
}

// ---- Under the grants of a state ----

static const tn_being_record *being_of_state(const tn_catalog *catalog, uint32_t state) {
    return &catalog->beings.items[catalog->states.items[state].being.id];
}

void tn_find_granters(const tn_catalog *catalog, tn_being state, tn_shape aspect, tn_granters *granters) {
    granters->count = 0;
    uint32_t at = state.id && tn_is_granted(catalog, aspect) ? tn_find_state(catalog, state) : TN_NO_STATE;
    for (; at != TN_NO_STATE && granters->count < TN_MOST_STATE_DEPTH; at = catalog->states.items[at].parent) {
        if (!tn_part_in_row(catalog, being_of_state(catalog, at)->row, aspect)) continue;
        for (uint32_t i = granters->count++; i > 0; i--) granters->items[i] = granters->items[i - 1];
        granters->items[0] = being_of_state(catalog, at);
    }
}

bool tn_list_grants(const tn_runtime *runtime, tn_being state, tn_indexes *aspects) {
    const tn_catalog *catalog = &runtime->knowledge->catalog;
    aspects->count = 0;
    for (uint32_t at = tn_find_state(catalog, state); at != TN_NO_STATE; at = catalog->states.items[at].parent) {
        tn_range parts = catalog->layouts.items[being_of_state(catalog, at)->row.layout].parts;
        for (uint32_t i = 0; i < parts.count; i++) {
            tn_shape shape = catalog->parts.items[parts.first + i].shape;
            if (tn_is_granted(catalog, shape) && !tn_array_push(runtime->allocator, aspects, shape.id)) return false;
        }
    }
    aspects->count = tn_sort_distinct(aspects->items, aspects->count);
    return true;
}

// "Pace@2" holds what lies under the second grant of Pace, counted from the root. Such shapes come last, but for
// those that a program has added.
tn_shape tn_held_shape(const tn_knowledge *knowledge, tn_shape aspect, uint32_t level) {
    const tn_catalog *catalog = &knowledge->catalog;
    const char *name = tn_catalog_text(catalog, catalog->shapes.items[aspect.id].name);
    size_t length = strlen(name);
    uint32_t id = catalog->shapes.count - 1;
    while (catalog->shapes.items[id].rank >= TN_MOST_SHAPES && !(catalog->shapes.items[id].flags & TN_SHAPE_HELD)) id--;
    for (; catalog->shapes.items[id].flags & TN_SHAPE_HELD; id--) {
        const char *held = tn_catalog_text(catalog, catalog->shapes.items[id].name);
        if (strncmp(held, name, length) == 0 && held[length] == '@' && strtoul(held + length + 1, NULL, 10) == level)
            return (tn_shape){id};
    }
    return (tn_shape){0};
}

static bool writes_field(const tn_catalog *catalog, const tn_being_record *state, const tn_field_record *field) {
    for (uint32_t i = 0; i < state->written.count; i++) {
        if (&catalog->fields.items[catalog->indexes.items[state->written.first + i]] == field) return true;
    }
    return false;
}

void tn_copy_granted(const tn_catalog *catalog, const tn_being_record *granter, tn_shape aspect, uint8_t *to,
                     const uint8_t *from) {
    tn_range fields = catalog->shapes.items[aspect.id].fields;
    for (uint32_t i = 0; i < fields.count; i++) {
        const tn_field_record *field = &catalog->fields.items[fields.first + i];
        if (writes_field(catalog, granter, field)) memcpy(to + field->offset, from + field->offset, field->size);
    }
}

const uint8_t *tn_designed_field(const tn_knowledge *knowledge, tn_design design, tn_shape shape,
                                 const tn_field_record *field) {
    const tn_catalog *catalog = &knowledge->catalog;
    unsigned long under = TN_MOST_STATE_DEPTH + 1;
    if (catalog->shapes.items[shape.id].flags & TN_SHAPE_HELD) {
        const char *name = tn_shape_name(knowledge, shape);
        size_t length = strcspn(name, "@");
        under = name[length] ? strtoul(name + length + 1, NULL, 10) : 0;
        shape.id = tn_map_get(&knowledge->names[TN_SHAPE_NAMES], tn_hash_bytes(name, length));
    }
    tn_granters granters;
    tn_find_granters(catalog, design.state, shape, &granters);
    const uint8_t *value = tn_part_in_row(catalog, design.row, shape);
    for (uint32_t i = 0; i < granters.count && i + 1 < under; i++) {
        if (!value || writes_field(catalog, granters.items[i], field))
            value = tn_part_in_row(catalog, granters.items[i]->row, shape);
    }
    return value ? value + field->offset : NULL;
}

// ---- Finding again, among live entities, those that were spawned together ----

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
    return tn_slot_named_for(world, tn_away_at(world, slot),
                             tn_catalog_text(catalog, catalog->placements.items[placements.first + index].name));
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
