// Reading one entity of an image, and fitting it to its present design.
#include "loading.h"
#include "world/materialize.h"
#include "world/names.h"

#include <string.h>

// A reload follows the placement, and removes an entity whose placement is gone or is of another being now.
static void follow_placement(tn_loading *loading, tn_saved_entity *entity) {
    if (!tn_decode(&loading->in)) return;
    tn_name name = entity->placed;
    name.text.id = tn_interner_find(&loading->catalog->texts, entity->name, strlen(entity->name));
    const tn_placement_record *placement = tn_find_placement(loading->runtime, &loading->placements, name);
    if (placement && placement->being.id == entity->being.id) entity->design.row = placement->row;
    entity->is_dropped = (!placement || placement->being.id != entity->being.id) && (name.scene.id || name.owner.id);
}

static tn_saved_entity read_identity(tn_world_reading *reader) {
    tn_loading *loading = reader->loading;
    tn_saved_entity entity = {.slot = tn_decode_below(&loading->in, reader->slot_count), .name = ""};
    entity.serial = tn_decode(&loading->in);
    tn_saved_string *being = tn_load_string(loading);
    entity.being = tn_being_now(loading, being);
    entity.old_design = &loading->designs[tn_decode_below(&loading->in, loading->design_count)];
    entity.design.row = loading->catalog->beings.items[entity.being.id].row;
    entity.name_kind = (tn_name_kind)tn_decode_below(&loading->in, TN_NAMED_AS_CHILD + 1);
    if (entity.name_kind != TN_UNNAMED) {
        entity.name = tn_load_string(loading)->text;
        tn_saved_string *group = tn_load_string(loading);
        entity.placed.is_child = entity.name_kind == TN_NAMED_AS_CHILD;
        if (entity.placed.is_child) entity.placed.owner = tn_being_now(loading, group);
        if (!entity.placed.is_child) entity.placed.scene = tn_find_scene(loading->runtime->knowledge, group->text);
    }
    if (loading->desc->reloaded) follow_placement(loading, &entity);
    tn_load_grant_counts(loading, &entity);
    loading->in.damaged =
        loading->in.damaged || reader->taken[entity.slot] || !entity.serial || entity.serial >= reader->next_serial;
    if (!loading->in.damaged) reader->taken[entity.slot] = true;
    if (entity.being.id || !*being->text || entity.is_dropped) return entity;
    entity.is_dropped = true;
    if (!loading->desc->reloaded) {
        tn_note_loss(loading, "an entity of the being '%s' was saved, and there is no such being now", being->text);
    } else if (!loading->status) {
        loading->status =
            tn_fail(loading->runtime->log, TN_NO_PLACE,
                    "the being '%s' is gone, and the game has live entities of it; keep it, or rename it with $was",
                    being->text);
    }
    return entity;
}

bool tn_was_designed(const tn_loading *loading, const tn_saved_entity *entity, tn_shape shape) {
    const tn_indexes *design = entity->old_design;
    for (uint32_t i = 0; i < design->count; i++) {
        if (loading->shapes[design->items[i]].now.id == shape.id) return true;
    }
    return false;
}

// What it had, and what its design has gained. A reload also takes away what its design has lost.
static void choose_shapes(tn_loading *loading, const tn_saved_entity *entity) {
    const tn_catalog *catalog = loading->catalog;
    tn_range parts = catalog->layouts.items[entity->design.row.layout].parts;
    tn_indexes *wanted = &loading->wanted;
    wanted->count = 0;
    if (!tn_load_has_room(loading, tn_array_reserve(loading->runtime->allocator, wanted,
                                                    (size_t)loading->listed.count + parts.count)))
        return;
    for (uint32_t i = 0; i < loading->listed.count; i++) {
        tn_shape shape = loading->shapes[loading->listed.items[i]].now;
        bool is_lost = loading->desc->reloaded && tn_was_designed(loading, entity, shape) &&
                       !tn_layout_part(catalog, entity->design.row.layout, shape);
        if (shape.id && !is_lost) wanted->items[wanted->count++] = shape.id;
    }
    for (uint32_t i = 0; i < parts.count; i++) {
        tn_shape shape = catalog->parts.items[parts.first + i].shape;
        if (!tn_was_designed(loading, entity, shape)) wanted->items[wanted->count++] = shape.id;
    }
    wanted->count = tn_sort_distinct(wanted->items, wanted->count);
}

bool tn_fill_from_design(tn_loading *loading, tn_world *world, uint32_t slot, tn_shape shape, tn_design design) {
    const tn_knowledge *knowledge = world->knowledge;
    const tn_shape_record *record = tn_shape_record_of(knowledge, shape);
    const uint8_t *part = tn_part_in_row(loading->catalog, design.row, shape);
    uint8_t *value = tn_value_at(world, slot, shape);
    memcpy(value, part ? part : tn_shape_defaults(knowledge, shape), record->size);
    if (!design.state.id && !(knowledge->shape_holds[shape.id] & 1U << TN_ENTITY)) return true;
    for (uint32_t i = 0; i < record->fields.count; i++) {
        const tn_field_record *field = &loading->catalog->fields.items[record->fields.first + i];
        const uint8_t *designed = tn_designed_field(knowledge, design, shape, field);
        if (!designed) continue;
        memcpy(value + field->offset, designed, field->size);
        if (!tn_holds_entities(knowledge, field)) continue;
        memset(value + field->offset, 0, field->size);
        const tn_owed_link link = {world, tn_entity_in(world, slot), shape, field, designed};
        if (!tn_array_push(world->allocator, &loading->links, link)) return false;
    }
    return true;
}

void tn_fill_in_links(tn_loading *loading) {
    for (uint32_t i = 0; i < loading->links.count; i++) {
        const tn_owed_link *link = &loading->links.items[i];
        uint32_t slot = tn_slot_of(link->entity);
        uint8_t *value = tn_lives(link->world, link->entity) ? tn_value_at(link->world, slot, link->shape) : NULL;
        if (!value) continue;
        const uint8_t *linked = tn_linked_field(link->world, slot, link->shape, link->field, link->designed);
        if (!tn_load_has_room(loading, linked)) return;
        memcpy(value + link->field->offset, linked, link->field->size);
    }
}

// Straight into its table, so that rows come in the order in which they were saved.
static bool make_entity(tn_loading *loading, tn_world *world, const tn_saved_entity *entity) {
    const tn_indexes *wanted = &loading->wanted;
    tn_indexes *dense = &loading->dense;
    dense->count = 0;
    for (uint32_t i = 0; i < wanted->count; i++) {
        if (world->homes[wanted->items[i]].storage == TN_DENSE &&
            !tn_array_push(world->allocator, dense, wanted->items[i]))
            return false;
    }
    world->births[entity->slot] = entity->serial << TN_SLOT_BITS_ | entity->being.id;
    uint32_t table = dense->count ? tn_table_of(world, (const tn_shape *)dense->items, dense->count) : 0;
    if (dense->count ? !table || !tn_reserve_rows(world, table, 1)
                     : !tn_store_row(world, entity->slot, 0, world->scratch))
        return false;
    if (table) tn_add_row(world, table, entity->slot);
    world->free_slots[entity->slot / 64] &= ~((uint64_t)1 << entity->slot % 64);
    world->live_count++;
    for (uint32_t i = 0; i < wanted->count; i++) {
        tn_shape shape = {wanted->items[i]};
        if (world->homes[shape.id].storage != TN_DENSE &&
            !tn_store_component(world, entity->slot, shape, tn_shape_defaults(world->knowledge, shape)))
            return false;
        if (!tn_fill_from_design(loading, world, entity->slot, shape, tn_design_for(loading, entity, shape)))
            return false;
    }
    tn_name name = entity->placed;
    if (entity->name_kind == TN_UNNAMED || (!name.is_child && tn_slot_named(world, entity->name) != TN_NO_SLOT))
        return true;
    return tn_pool_text(world->pool, entity->name, &name.text) && tn_give_name(world, entity->slot, name);
}

void tn_load_one_entity(tn_world_reading *reader) {
    tn_loading *loading = reader->loading;
    const tn_allocator *allocator = loading->runtime->allocator;
    tn_saved_entity entity = read_identity(reader);
    loading->listed.count = 0;
    loading->first_link = loading->links.count;
    for (uint32_t left = tn_decode_count(&loading->in); left && !loading->in.damaged; left--) {
        uint32_t index = (uint32_t)(tn_load_shape(loading, TN_ASPECT, TN_COMPONENT) - loading->shapes);
        tn_load_has_room(loading, tn_array_push(allocator, &loading->listed, index));
    }
    if (reader->world && !loading->in.damaged) {
        choose_shapes(loading, &entity);
        tn_load_has_room(loading, make_entity(loading, reader->world, &entity) &&
                                      (!entity.is_dropped || tn_array_push(allocator, &loading->dropped, entity.slot)));
    }
    bool was_quiet = loading->is_quiet;
    loading->is_quiet |= entity.is_dropped;
    for (uint32_t i = 0; i < loading->listed.count && !loading->in.damaged; i++) {
        const tn_saved_shape *shape = &loading->shapes[loading->listed.items[i]];
        uint8_t *value = reader->world && shape->now.id ? tn_value_at(reader->world, entity.slot, shape->now) : NULL;
        tn_design design = tn_design_for(loading, &entity, shape->now);
        tn_load_value(loading, shape, value, loading->desc->reloaded ? &design : NULL);
    }
    tn_load_grants(loading, reader->world, &entity);
    loading->first_link = loading->links.count;
    loading->is_quiet = was_quiet;
}
