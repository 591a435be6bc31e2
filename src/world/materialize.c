// Materializing. All the entities of a scene, or of a being and its children, are made first, and their links are
// filled in afterwards, so that a link may name one that comes later.
#include "materialize.h"

#include "behaviour_slots.h"
#include "changes.h"
#include "dormancy.h"
#include "family.h"
#include "names.h"

// ---- Links ----

typedef struct linking {
    const tn_link_resolver *resolver;
    uint8_t *bytes;
    bool failed;
} linking;

bool tn_holds_entities(const tn_knowledge *knowledge, const tn_field_record *field) {
    field = tn_innermost_item(&knowledge->catalog, field);
    if (tn_field_has(field, TN_HAS_FIELDS)) return tn_shape_holds(knowledge, field->record, TN_IS_ENTITY);
    return tn_field_has(field, TN_IS_ENTITY);
}

static void resolve_value(const tn_walk *walk, const tn_field_record *field, size_t offset) {
    linking *links = walk->user;
    const tn_link_resolver *resolver = links->resolver;
    if (!tn_field_has(field, TN_IS_ENTITY | TN_HAS_ITEMS) || !tn_holds_entities(resolver->pool->knowledge, field))
        return;
    tn_value value = tn_read_value(field, links->bytes + offset);
    if (tn_field_has(field, TN_IS_ENTITY)) {
        uint64_t link = value.entity.bits;
        if (link) value.entity = resolver->resolve(resolver->user, (tn_link_scope)(link >> 32), (uint32_t)link);
    } else {
        // A designed list is shared, so each entity gets a copy with its own handles.
        tn_slice slice = tn_items_in(&resolver->pool->dictionary, field, links->bytes + offset);
        if (!slice.count) return;
        void *copy = NULL;
        bool copied = tn_pool_list(resolver->pool, slice, &value.list, &copy);
        linking inner = {resolver, copy, !copied};
        slice.items = copy;
        if (copied) tn_walk_items(&(tn_walk){walk->catalog, resolve_value, NULL, &inner}, field, slice);
        links->failed |= inner.failed;
    }
    tn_write_value(field, links->bytes + offset, value);
}

bool tn_resolve_links(const tn_link_resolver *resolver, tn_shape shape, void *value) {
    if (!tn_shape_holds(resolver->pool->knowledge, shape, TN_IS_ENTITY)) return true;
    linking links = {resolver, value, false};
    tn_walk_shape(&(tn_walk){resolver->pool->dictionary.catalog, resolve_value, value, &links}, shape, 0);
    return !links.failed;
}

typedef struct relatives {
    const tn_birth *spawned, *birth;
} relatives;

static tn_entity resolve_among_spawned(const void *user, tn_link_scope scope, uint32_t index) {
    const relatives *among = user;
    if (scope == TN_LINK_OWNER) return among->birth->owner;
    tn_range group = scope == TN_LINK_CHILD ? among->birth->children : among->birth->siblings;
    return index < group.count ? among->spawned[group.first + index].entity : (tn_entity){0};
}

// ---- Making the entities ----

static bool spawn_group(tn_world *world, tn_range placements, tn_name place, tn_entity owner,
                        tn_placement_filter filter, tn_range *group);

// Fills in entry `index` of `spawned`, and adds those of its children.
static bool spawn_member(tn_world *world, uint32_t index, tn_being being, tn_row row) {
    uint32_t slot = tn_add_entity(world, being, row);
    if (slot == TN_NO_SLOT) return false;
    tn_entity entity = tn_entity_in(world, slot);
    world->spawned.items[index].entity = entity;
    world->spawned.items[index].layout = row.layout;

    tn_range placements = world->knowledge->catalog.beings.items[being.id].children;
    tn_range children = {0};
    bool done = spawn_group(world, placements, (tn_name){.owner = being, .is_child = true}, entity,
                            (tn_placement_filter){0}, &children);
    world->spawned.items[index].children = children;
    return done;
}

static bool spawn_group(tn_world *world, tn_range placements, tn_name place, tn_entity owner,
                        tn_placement_filter filter, tn_range *group) {
    const tn_catalog *catalog = &world->knowledge->catalog;
    *group = (tn_range){world->spawned.count, placements.count};
    if (!tn_array_append(world->allocator, &world->spawned, NULL, placements.count)) return false;
    for (uint32_t i = 0; i < placements.count; i++) {
        const tn_placement_record *placement = &catalog->placements.items[placements.first + i];
        uint32_t index = group->first + i;
        uint32_t survivor = place.is_child
                                ? TN_NO_SLOT
                                : tn_slot_named_for(world, filter.away, tn_catalog_text(catalog, placement->name));
        if (filter.finds) survivor = filter.finds(filter.user, placement);
        if (survivor != TN_NO_SLOT || (filter.takes && !filter.takes(filter.user, placement))) {
            world->spawned.items[index].entity = tn_entity_in(world, survivor);
            continue;
        }
        world->spawned.items[index] = (tn_birth){.placement = placement, .siblings = *group, .owner = owner};
        place.text = placement->name;
        if (!spawn_member(world, index, placement->being, placement->row)) return false;
        uint32_t slot = tn_slot_of(world->spawned.items[index].entity);
        if (filter.away.id) tn_set_away(world, slot, filter.away);
        if (filter.away.id != tn_away_at(world, slot).id || !tn_give_name(world, slot, place)) return false;
    }
    return true;
}

static bool attach_member(tn_world *world, const tn_birth *birth) {
    if (!birth->placement) return true;
    uint32_t sibling = birth->placement->parent;
    tn_entity parent = sibling ? world->spawned.items[birth->siblings.first + sibling - 1].entity : birth->owner;
    return !parent.bits || tn_attach(world, tn_slot_of(birth->entity), tn_slot_of(parent)) != TN_OUT_OF_MEMORY;
}

static bool finish_member(tn_world *world, const tn_birth *birth) {
    const tn_catalog *catalog = &world->knowledge->catalog;
    const tn_placing *placing = tn_placing_for(world, birth->layout);
    if (!placing || !attach_member(world, birth)) return false;
    uint32_t slot = tn_slot_of(birth->entity);
    tn_link_resolver resolver = {world->pool, resolve_among_spawned, &(relatives){world->spawned.items, birth}};
    tn_range parts = catalog->layouts.items[birth->layout].parts;
    for (uint32_t i = 0; placing->has_links && i < parts.count; i++) {
        tn_shape shape = catalog->parts.items[parts.first + i].shape;
        if (!tn_resolve_links(&resolver, shape, tn_value_at(world, slot, shape))) return false;
    }
    return !placing->has_slots || tn_grant_all_behaviour_data(world, slot);
}

// Finishes the entities if all were spawned, and otherwise removes what was. `first_serial` tells that from
// survivors.
static bool finish_brood(tn_world *world, bool spawned, uint64_t first_serial) {
    for (uint32_t i = 0; spawned && i < world->spawned.count; i++)
        spawned = finish_member(world, &world->spawned.items[i]);
    for (uint32_t i = 0; !spawned && i < world->spawned.count; i++) {
        tn_entity entity = world->spawned.items[i].entity;
        if (tn_lives(world, entity) && tn_serial_at(world, tn_slot_of(entity)) >= first_serial) {
            tn_remove_entity(world, tn_slot_of(entity), TN_NO_GRAVES);
        }
    }
    world->spawned.count = 0;
    return spawned;
}

TN_OUT_OF_LINE static tn_entity materialize_brood(tn_world *world, tn_being being) {
    uint64_t first_serial = world->next_serial;
    if (!tn_array_push(world->allocator, &world->spawned, (tn_birth){0})) return (tn_entity){0};
    bool spawned = spawn_member(world, 0, being, world->knowledge->catalog.beings.items[being.id].row);
    tn_entity entity = world->spawned.items[0].entity;
    return finish_brood(world, spawned, first_serial) ? entity : (tn_entity){0};
}

// A new row is its table's last, so a copy may run on past it. One of a fixed size needs no branch.
static uint32_t add_narrow_entity(tn_world *world, tn_being being, const tn_placing *placing, const uint8_t *bytes) {
    uint32_t slot = tn_reserve_rows(world, placing->table, 1) ? tn_take_slot(world, being) : TN_NO_SLOT;
    if (slot == TN_NO_SLOT) return slot;
    size_t row = tn_add_row(world, placing->table, slot);
    const tn_table *table = &world->tables.items[placing->table];
    const tn_column *columns = table->columns;
    const uint32_t *offsets = placing->offsets;
    for (size_t i = 0, count = table->column_count; i < count; i++)
        memcpy(columns[i].values + row * columns[i].size, bytes + offsets[i], TN_COLUMN_SLACK);
    return slot;
}

tn_entity tn_materialize(tn_world *world, tn_being being) {
    const tn_catalog *catalog = &world->knowledge->catalog;
    const tn_being_record *record = &catalog->beings.items[being.id];
    const tn_placing *placing = &world->placings[record->row.layout];
    if (!placing->stands_alone || record->children.count) return materialize_brood(world, being);
    bool has_slack = (uint64_t)record->row.offset + placing->reach <= catalog->data.count;
    if (world->in_step || !placing->is_plain || !placing->is_narrow || !has_slack)
        return tn_entity_in(world, tn_add_entity(world, being, record->row));
    return tn_entity_in(world, add_narrow_entity(world, being, placing, catalog->data.items + record->row.offset));
}

bool tn_materialize_scene(tn_world *world, tn_scene scene, tn_placement_filter filter) {
    uint64_t first_serial = world->next_serial;
    tn_range placements = world->knowledge->catalog.scenes.items[scene.id].placements;
    tn_range group;
    return finish_brood(
        world, spawn_group(world, placements, (tn_name){.scene = scene}, (tn_entity){0}, filter, &group), first_serial);
}

bool tn_materialize_children(tn_world *world, uint32_t slot, tn_placement_filter filter) {
    uint64_t first_serial = world->next_serial;
    const tn_name place = {.owner = tn_being_at(world, slot), .is_child = true};
    tn_range placements = world->knowledge->catalog.beings.items[place.owner.id].children;
    tn_range group;
    return finish_brood(world, spawn_group(world, placements, place, tn_entity_in(world, slot), filter, &group),
                        first_serial);
}

// ---- Many of one being ----

static void fill_column(uint8_t *values, const uint8_t *value, size_t size, size_t count) {
    // Copying from a stretch that stays in the first-level cache is as quick as memset.
    enum { STRETCH = 4096 };
    size_t total = size * count;
    size_t pattern = size;
    memcpy(values, value, size);
    for (size_t filled = size; filled < total;) {
        size_t piece = total - filled < pattern ? total - filled : pattern;
        memcpy(values + filled, values, piece);
        filled += piece;
        if (pattern < STRETCH) pattern = filled;
    }
}

bool tn_materialize_many(tn_world *world, tn_being being, uint32_t count, tn_entity *entities) {
    const tn_catalog *catalog = &world->knowledge->catalog;
    tn_row row = catalog->beings.items[being.id].row;
    const tn_placing *placing = &world->placings[row.layout];
    if (!tn_reserve_rows(world, placing->table, count)) return false;
    tn_table *table = &world->tables.items[placing->table];
    uint32_t first = table->count;
    if (!tn_take_slots(world, being, placing->table, count, entities)) return false;
    tn_note_being(world, table, being);
    for (uint32_t i = 0; i < table->column_count; i++) {
        tn_column column = table->columns[i];
        fill_column(column.values + (size_t)first * column.size, catalog->data.items + row.offset + placing->offsets[i],
                    column.size, count);
    }
    return true;
}
