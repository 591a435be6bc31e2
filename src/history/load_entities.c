// Reading one entity of an image, and fitting it to its present design.
#include "loading.h"
#include "world/behaviour_slots.h"
#include "world/dormancy.h"
#include "world/materialize.h"
#include "world/names.h"

#include <string.h>

static const tn_indexes *read_design(tn_loading *loading) {
    return &loading->designs[tn_decode_below(&loading->in, loading->design_count)];
}

// An entity whose placement is gone, or is of another being now, is removed. One that has outlived the whole scene, as
// a Persistent hero may, has no design left to follow.
static void follow_placement(tn_loading *loading, tn_saved_entity *entity, const tn_saved_string *being) {
    uint32_t flags = tn_decode_below(&loading->in, (TN_HAS_PLACEMENT | TN_HAS_DESIGNED_PARENT) + 1);
    const tn_indexes *old_design = flags & TN_HAS_PLACEMENT ? read_design(loading) : NULL;
    if (!old_design || !loading->follows_design) return;
    tn_name name = entity->placed;
    loading->value_follows = name.scene.id || name.owner.id;
    if (!loading->value_follows) return;
    const tn_placement_record *placement = tn_placement_now(loading, name, entity->name, being);
    entity->old_design = old_design;
    if (placement) {
        name.text = placement->name;
        entity->design.row = placement->row;
        entity->parent_from = flags & TN_HAS_DESIGNED_PARENT ? placement : NULL;
        loading->row = tn_row_id_for(loading->catalog, entity->being, &name);
        return;
    }
    // A being that is gone from a placement that remains was most likely renamed, so a load reports it as a loss.
    name.text.id = tn_interner_find(&loading->catalog->texts, entity->name, strlen(entity->name));
    entity->is_dropped |= entity->being.id || !*being->text || loading->desc->reloaded ||
                          !tn_find_placement(loading->runtime, &loading->placements, name);
}

static void read_behaviours(tn_loading *loading) {
    const tn_allocator *allocator = loading->runtime->allocator;
    loading->behaviours.count = loading->behaviour_designs.count = 0;
    for (uint32_t left = loading->knows_designs ? tn_decode_count(&loading->in) : 0; left && !loading->in.damaged;
         left--) {
        tn_being behaviour = tn_being_now(&loading->values, tn_load_string(&loading->values));
        uint32_t design = tn_decode_below(&loading->in, loading->design_count);
        if (!loading->value_follows) continue;
        tn_load_has_room(loading, tn_array_push(allocator, &loading->behaviours, behaviour.id) &&
                                      tn_array_push(allocator, &loading->behaviour_designs, design));
    }
}

static void lose_being(tn_loading *loading, const tn_runner *runner, const char *name) {
    if (!loading->desc->reloaded || !runner || runner->desc->presentation) {
        tn_note_loss(loading, "an entity of the being '%s' was saved, and there is no such being now", name);
    } else if (!loading->status) {
        loading->status = tn_fail(
            loading->runtime->log, TN_NO_PLACE,
            "the being '%s' is gone, and the game has live entities of it; keep it, or rename it with $was", name);
    }
}

static tn_saved_entity read_identity(tn_world_reading *reader) {
    tn_loading *loading = reader->loading;
    tn_saved_entity entity = {.slot = tn_decode_below(&loading->in, reader->slot_count), .name = ""};
    entity.serial = tn_decode(&loading->in);
    tn_find_saved_rest(reader, &entity);
    tn_saved_string *being = tn_load_string(&loading->values);
    entity.being = tn_being_now(&loading->values, being);
    entity.old_design = read_design(loading);
    entity.design.row = loading->catalog->beings.items[entity.being.id].row;
    loading->row = (tn_row_id){.being = entity.being};
    loading->value_follows = loading->follows_design;
    entity.name_kind = (tn_name_kind)tn_decode_below(&loading->in, TN_NAMED_AS_CHILD + 1);
    if (entity.name_kind != TN_UNNAMED) {
        entity.name = tn_load_string(&loading->values)->text;
        tn_saved_string *group = tn_load_string(&loading->values);
        entity.placed.is_child = entity.name_kind == TN_NAMED_AS_CHILD;
        if (entity.placed.is_child) entity.placed.owner = tn_being_now(&loading->values, group);
        if (!entity.placed.is_child) entity.placed.scene = tn_find_scene(loading->runtime->knowledge, group->text);
        if (loading->knows_designs) follow_placement(loading, &entity, being);
    }
    read_behaviours(loading);
    tn_load_grant_counts(loading, &entity);
    loading->in.damaged =
        loading->in.damaged || reader->taken[entity.slot] || !entity.serial || entity.serial >= reader->next_serial;
    if (!loading->in.damaged) reader->taken[entity.slot] = true;
    if (entity.being.id || !*being->text || entity.is_dropped) return entity;
    entity.is_dropped = true;
    lose_being(loading, loading->runners[reader->mark], being->text);
    return entity;
}

static bool design_has(const tn_loading *loading, const tn_indexes *design, tn_shape shape) {
    for (uint32_t i = 0; i < design->count; i++) {
        if (loading->shapes[design->items[i]].now.id == shape.id) return true;
    }
    return false;
}

bool tn_was_designed(const tn_loading *loading, const tn_saved_entity *entity, tn_shape shape) {
    return design_has(loading, entity->old_design, shape);
}

// What it had, and what its design has gained. Following the design also takes away what that has lost.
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
        bool is_lost = loading->value_follows && tn_was_designed(loading, entity, shape) &&
                       !tn_layout_part(catalog, entity->design.row.layout, shape);
        if (shape.id && !is_lost) wanted->items[wanted->count++] = shape.id;
    }
    for (uint32_t i = 0; i < parts.count; i++) {
        tn_shape shape = catalog->parts.items[parts.first + i].shape;
        if (!tn_was_designed(loading, entity, shape)) wanted->items[wanted->count++] = shape.id;
    }
    wanted->count = tn_sort_distinct(wanted->items, wanted->count);
}

// Of a record, only the fields that name entities wait, so that play's changes to the others can be loaded over it.
static bool owe_links(tn_loading *loading, tn_owed_link link, uint8_t *value) {
    const tn_knowledge *knowledge = link.world->knowledge;
    if (!tn_holds_entities(knowledge, link.field)) return true;
    if (!tn_field_has(link.field, TN_HAS_FIELDS)) {
        memset(value + link.offset, 0, link.field->size);
        return tn_array_push(link.world->allocator, &loading->links, link);
    }
    tn_range fields = tn_shape_record_of(knowledge, link.field->record)->fields;
    for (uint32_t i = 0; i < fields.count; i++) {
        tn_owed_link part = link;
        part.field = &loading->catalog->fields.items[fields.first + i];
        part.offset += part.field->offset;
        part.designed += part.field->offset;
        if (!owe_links(loading, part, value)) return false;
    }
    return true;
}

bool tn_fill_from_design(tn_loading *loading, tn_world *world, uint32_t slot, tn_shape shape, tn_design design) {
    const tn_knowledge *knowledge = world->knowledge;
    const tn_shape_record *record = tn_shape_record_of(knowledge, shape);
    const uint8_t *part = tn_part_in_row(loading->catalog, design.row, shape);
    uint8_t *value = tn_value_at(world, slot, shape);
    memcpy(value, part ? part : tn_shape_defaults(knowledge, shape), record->size);
    if (!design.state.id && !tn_shape_holds(knowledge, shape, TN_IS_ENTITY)) return true;
    for (uint32_t i = 0; i < record->fields.count; i++) {
        const tn_field_record *field = &loading->catalog->fields.items[record->fields.first + i];
        const uint8_t *designed = tn_designed_field(knowledge, design, shape, field);
        if (!designed) continue;
        memcpy(value + field->offset, designed, field->size);
        const tn_owed_link link = {world, tn_entity_in(world, slot), shape, field, field->offset, designed, {{0}, {0}}};
        if (!owe_links(loading, link, value)) return false;
    }
    return true;
}

void tn_fill_in_links(tn_loading *loading) {
    for (uint32_t i = 0; i < loading->links.count; i++) {
        const tn_owed_link *link = &loading->links.items[i];
        uint32_t slot = tn_slot_of(link->entity);
        uint8_t *value = tn_lives(link->world, link->entity) ? tn_value_at(link->world, slot, link->shape) : NULL;
        if (!value) continue;
        tn_field_record in_shape = *link->field;
        in_shape.offset = link->offset;
        const uint8_t *linked = tn_linked_field(link->world, slot, link->shape, &in_shape, link->designed);
        if (!tn_load_has_room(loading, linked)) return;
        memcpy(value + link->offset, linked, link->field->size);
        tn_change_entries(loading, link->field, value + link->offset, link->changes);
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
    if (entity->is_dormant && !tn_restore_dormancy(world, entity->slot, entity->dormancy)) return false;
    if (entity->starts_late && !tn_add_late_starter(world, entity->slot)) return false;
    tn_name name = entity->placed;
    if (entity->name_kind == TN_UNNAMED || entity->is_forgotten ||
        (!name.is_child && tn_slot_named_in(world, entity->dormancy.away, entity->name) != TN_NO_SLOT))
        return true;
    return tn_pool_text(world->pool, entity->name, &name.text) && tn_give_name(world, entity->slot, name);
}

// The data that a behaviour has gained, and that of a behaviour which the entity has gained. What play revoked stays
// so.
static bool grant_new_behaviour_data(tn_loading *loading, tn_world *world, uint32_t slot) {
    const tn_catalog *catalog = loading->catalog;
    if (!tn_list_behaviours(world, slot, &loading->wanted)) return false;
    for (uint32_t i = 0; i < loading->wanted.count; i++) {
        tn_being behaviour = {loading->wanted.items[i]};
        tn_range parts = tn_behaviour_data(catalog, behaviour);
        for (uint32_t at = 0; at < parts.count; at++) {
            tn_shape shape = catalog->parts.items[parts.first + at].shape;
            bool had_it = false;
            for (uint32_t old = 0; old < loading->behaviour_designs.count; old++)
                had_it |= design_has(loading, &loading->designs[loading->behaviour_designs.items[old]], shape);
            const uint8_t *value = tn_part_in_row(catalog, catalog->beings.items[behaviour.id].row, shape);
            if (!had_it && !tn_value_at(world, slot, shape) && !tn_add_component(world, slot, shape, value))
                return false;
        }
    }
    return true;
}

// Whether content gave the entity this shape, as its own or through its state. Otherwise play did.
static bool was_given(const tn_loading *loading, const tn_saved_entity *entity, const tn_saved_shape *shape) {
    bool is_found = false;
    for (uint32_t i = 0; i < entity->old_design->count; i++)
        is_found |= &loading->shapes[entity->old_design->items[i]] == shape;
    for (uint32_t i = 0; i < loading->grants.count; i++) is_found |= loading->grants.items[i].shape == shape;
    return is_found;
}

static bool finish_following(tn_loading *loading, tn_world *world, const tn_saved_entity *entity) {
    const tn_placed_entity placed = {tn_entity_in(world, entity->slot), entity->parent_from};
    return grant_new_behaviour_data(loading, world, entity->slot) &&
           (!placed.placement || tn_array_push(world->allocator, &loading->under_designed_parents, placed));
}

void tn_load_one_entity(tn_world_reading *reader) {
    tn_loading *loading = reader->loading;
    const tn_allocator *allocator = loading->runtime->allocator;
    tn_saved_tiles *tiles = loading->tiles;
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
    bool was_quiet = loading->values.is_quiet;
    loading->values.is_quiet |= entity.is_dropped;
    for (uint32_t i = 0; i < loading->listed.count && !loading->in.damaged; i++) {
        const tn_saved_shape *shape = &loading->shapes[loading->listed.items[i]];
        uint8_t *value = reader->world && shape->now.id ? tn_value_at(reader->world, entity.slot, shape->now) : NULL;
        tn_design design = tn_design_for(loading, &entity, shape->now);
        if (!shape->now.id && !shape->whole.part_count && !was_given(loading, &entity, shape))
            tn_lose_shape(loading, shape);
        tn_load_value(loading, shape, value, &design);
    }
    tn_load_grants(loading, reader->world, &entity);
    if (reader->world && loading->value_follows && !loading->in.damaged)
        tn_load_has_room(loading, finish_following(loading, reader->world, &entity));
    loading->first_link = loading->links.count;
    loading->values.is_quiet = was_quiet;
    loading->tiles = tiles;
}

// ---- Grants ----

// An agent whose state grants other aspects than it did. Leaving a state undoes what that state grants now, so the
// agent is taken back to what it was under the old grants, and given the new.

void tn_load_grant_counts(tn_loading *loading, tn_saved_entity *entity) {
    tn_saved_string *state = tn_load_string(&loading->values);
    entity->design.state = tn_being_now(&loading->values, state);
    loading->grants.count = 0;
    for (uint32_t left = *state->text ? tn_decode_count(&loading->in) : 0; left && !loading->in.damaged; left--) {
        tn_saved_grant grant = {.shape = tn_load_shape(loading, TN_ASPECT, TN_COMPONENT)};
        grant.count = tn_decode_below(&loading->in, TN_MOST_STATE_DEPTH + 1);
        tn_load_has_room(loading, tn_array_push(loading->runtime->allocator, &loading->grants, grant));
    }
}

static bool was_granted(const tn_loading *loading, tn_shape aspect) {
    for (uint32_t i = 0; i < loading->grants.count; i++) {
        if (loading->grants.items[i].shape->now.id == aspect.id) return true;
    }
    return false;
}

tn_design tn_design_for(const tn_loading *loading, const tn_saved_entity *entity, tn_shape shape) {
    bool is_held = loading->catalog->shapes.items[shape.id].flags & TN_SHAPE_HELD;
    tn_design design = is_held || was_granted(loading, shape) ? entity->design : (tn_design){.row = entity->design.row};
    return tn_design_of_part(loading->catalog, design, &loading->behaviours, shape);
}

static bool revoke(tn_world *world, uint32_t slot, tn_shape shape) {
    return !shape.id || !tn_value_at(world, slot, shape) || tn_remove_component(world, slot, shape);
}

// As entering each of those states would.
static bool give(tn_world *world, const tn_saved_entity *entity, tn_shape aspect) {
    const tn_catalog *catalog = &world->knowledge->catalog;
    tn_granters granters;
    tn_find_granters(catalog, entity->design.state, aspect, &granters);
    for (uint32_t i = 0; i < granters.count; i++) {
        const uint8_t *granted = tn_part_in_row(catalog, granters.items[i]->row, aspect);
        bool has_own = tn_value_at(world, entity->slot, aspect) != NULL;
        tn_shape shape = has_own ? tn_held_shape(world->knowledge, aspect, i + 1) : aspect;
        if (!shape.id) continue;
        if (!tn_add_component(world, entity->slot, shape, has_own ? NULL : granted)) return false;
        if (!has_own) continue;
        uint8_t *own = tn_value_at(world, entity->slot, aspect);
        memcpy(tn_value_at(world, entity->slot, shape), own, catalog->shapes.items[aspect.id].size);
        tn_copy_granted(catalog, granters.items[i], aspect, own, granted);
    }
    return true;
}

static void read_grant(tn_loading *loading, tn_world *world, const tn_saved_entity *entity, tn_saved_grant grant) {
    tn_shape aspect = grant.shape->now;
    const tn_design own = {.row = entity->design.row};
    bool had_own = tn_decode(&loading->in);
    bool was_designed = tn_was_designed(loading, entity, aspect);
    bool is_designed = tn_part_in_row(loading->catalog, own.row, aspect) != NULL;
    bool is_gained = is_designed && !was_designed;
    bool is_lost = loading->value_follows && was_designed && !is_designed;
    tn_granters granters;
    tn_find_granters(loading->catalog, entity->design.state, aspect, &granters);
    bool has_changed = world && aspect.id && (granters.count != grant.count || is_gained || is_lost);

    uint8_t *value = NULL;
    bool sound = true;
    for (uint32_t level = 1; has_changed && level <= grant.count; level++)
        sound = sound && revoke(world, entity->slot, tn_held_shape(world->knowledge, aspect, level));
    if (has_changed && ((had_own && !is_lost) || is_gained)) {
        sound = sound && tn_add_component(world, entity->slot, aspect, NULL) &&
                tn_fill_from_design(loading, world, entity->slot, aspect, own);
        value = sound ? tn_value_at(world, entity->slot, aspect) : NULL;
    } else if (has_changed) {
        sound = sound && revoke(world, entity->slot, aspect);
    }
    if (had_own) tn_load_value(loading, grant.shape, value, &own);
    tn_load_has_room(loading, sound && (!has_changed || give(world, entity, aspect)));
}

void tn_load_grants(tn_loading *loading, tn_world *world, const tn_saved_entity *entity) {
    for (uint32_t i = 0; i < loading->grants.count && !loading->in.damaged; i++)
        read_grant(loading, world, entity, loading->grants.items[i]);
    if (!world || !entity->design.state.id || loading->in.damaged) return;
    bool sound = tn_list_grants(loading->runtime, entity->design.state, &loading->wanted);
    for (uint32_t i = 0; sound && i < loading->wanted.count; i++) {
        tn_shape aspect = {loading->wanted.items[i]};
        sound = was_granted(loading, aspect) || give(world, entity, aspect);
    }
    tn_load_has_room(loading, sound);
}
