// Reading an image's worlds.
#include "loading.h"
#include "world/family.h"
#include "world/materialize.h"
#include "world/names.h"
#include "world/slots.h"
#include "world/storage.h"

#include <string.h>

typedef struct saved_entity {
    uint32_t slot;
    uint64_t serial;
    tn_being being;
    const tn_indexes *old_design;
    tn_design design;
    tn_name_kind name_kind;
    const char *name;
    tn_name placed;
    bool is_dropped;
} saved_entity;

typedef struct world_reading {
    tn_loading *loading;
    tn_world *world; // NULL unless the entities are to be made
    uint8_t *taken;  // by slot
    uint32_t slot_count;
} world_reading;

void tn_restart_realm(tn_realm *realm) {
    tn_world *world = &realm->world;
    for (uint32_t slot = 0; slot < world->directory.record_count; slot++) {
        if (tn_table_at(world, slot) != TN_DEAD_TABLE) tn_remove_entity(world, slot, TN_NO_GRAVES);
    }
    for (uint32_t word = 0; word < tn_free_word_count(world->directory.record_count); word++)
        world->free_slots[word] = 0;
    world->directory.record_count = world->first_free_word = 0;
    world->next_serial = 1;
    world->started = 0;
    realm->tick = 0;
    realm->seconds = 0;
    tn_empty_mailbag(&realm->later);
    tn_empty_mailbag(&realm->posted);
    tn_forget_ended_listeners(realm);
    for (tn_shape shape = {1}; shape.id < realm->runtime->shape_count; shape.id++) {
        if (!tn_is_resource(realm->runtime, shape)) continue;
        memcpy(tn_resource_in(realm, shape), tn_shape_defaults(world->knowledge, shape),
               tn_shape_record_of(world->knowledge, shape)->size);
    }
}

// ---- Slots ----

static void read_slots(world_reading *reader) {
    tn_loading *loading = reader->loading;
    tn_world *world = reader->world;
    uint32_t count = tn_decode_count(&loading->in);
    loading->in.damaged |= count > TN_MOST_SLOTS;
    reader->taken = tn_load_scratch(loading, count);
    if (loading->in.damaged || (world && !tn_load_has_room(loading, tn_reserve_slots(world, count)))) return;
    reader->slot_count = count;
    if (world) {
        for (uint32_t word = 0; word < tn_free_word_count(count); word++) world->free_slots[word] = 0;
        world->directory.record_count = count;
    }
    for (uint32_t slot = 0; slot < count; slot++) {
        uint32_t generation = tn_decode_below(&loading->in, TN_LAST_GENERATION + 1);
        reader->taken[slot] = !generation; // it is retired
        if (!world) continue;
        world->directory.records[slot] = tn_record(generation << TN_MARK_BITS | world->mark, 0, TN_DEAD_TABLE);
        world->births[slot] = 0;
        if (generation) world->free_slots[slot / 64] |= (uint64_t)1 << slot % 64;
    }
}

// ---- One entity ----

// A reload follows the placement, and removes an entity whose placement is gone or is of another being now.
static void follow_placement(tn_loading *loading, saved_entity *entity) {
    entity->design.state = tn_being_now(loading, tn_load_string(loading));
    if (!tn_decode(&loading->in)) return;
    tn_name name = entity->placed;
    name.text.id = tn_interner_find(&loading->catalog->texts, entity->name, strlen(entity->name));
    const tn_placement_record *placement = tn_find_placement(loading->runtime, &loading->placements, name);
    if (placement && placement->being.id == entity->being.id) entity->design.row = placement->row;
    entity->is_dropped = (!placement || placement->being.id != entity->being.id) && (name.scene.id || name.owner.id);
}

static saved_entity read_identity(world_reading *reader) {
    tn_loading *loading = reader->loading;
    saved_entity entity = {.slot = tn_decode_below(&loading->in, reader->slot_count), .name = ""};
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
    loading->in.damaged = loading->in.damaged || reader->taken[entity.slot] || entity.serial >> (64 - TN_SLOT_BITS_);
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

static bool designs(const tn_loading *loading, const tn_indexes *design, tn_shape shape) {
    for (uint32_t i = 0; i < design->count; i++) {
        if (loading->shapes[design->items[i]].now.id == shape.id) return true;
    }
    return false;
}

// What it had, and what its design has gained. A reload also takes away what its design has lost.
static void choose_shapes(tn_loading *loading, const saved_entity *entity) {
    const tn_catalog *catalog = loading->catalog;
    tn_range parts = catalog->layouts.items[entity->design.row.layout].parts;
    tn_indexes *wanted = &loading->wanted;
    wanted->count = 0;
    if (!tn_load_has_room(loading, tn_array_reserve(loading->runtime->allocator, wanted,
                                                    (size_t)loading->listed.count + parts.count)))
        return;
    for (uint32_t i = 0; i < loading->listed.count; i++) {
        tn_shape shape = loading->shapes[loading->listed.items[i]].now;
        bool is_lost = loading->desc->reloaded && designs(loading, entity->old_design, shape) &&
                       !tn_layout_part(catalog, entity->design.row.layout, shape);
        if (shape.id && !is_lost) wanted->items[wanted->count++] = shape.id;
    }
    for (uint32_t i = 0; i < parts.count; i++) {
        tn_shape shape = catalog->parts.items[parts.first + i].shape;
        if (!designs(loading, entity->old_design, shape)) wanted->items[wanted->count++] = shape.id;
    }
    wanted->count = tn_sort_distinct(wanted->items, wanted->count);
}

static tn_entity no_link(const void *user, tn_link_scope scope, uint32_t index) {
    (void)user, (void)scope, (void)index;
    return (tn_entity){0};
}

static bool fill_from_design(tn_world *world, const saved_entity *entity, tn_shape shape) {
    const tn_knowledge *knowledge = world->knowledge;
    const tn_shape_record *record = tn_shape_record_of(knowledge, shape);
    const tn_part *part = tn_layout_part(&knowledge->catalog, entity->design.row.layout, shape);
    uint8_t *value = tn_value_at(world, entity->slot, shape);
    memcpy(value,
           part ? knowledge->catalog.data.items + entity->design.row.offset + part->offset
                : tn_shape_defaults(knowledge, shape),
           record->size);
    for (uint32_t i = 0; entity->design.state.id && i < record->fields.count; i++) {
        const tn_field_record *field = &knowledge->catalog.fields.items[record->fields.first + i];
        const uint8_t *designed = tn_designed_field(knowledge, entity->design, shape, field);
        if (designed) memcpy(value + field->offset, designed, field->size);
    }
    return !(knowledge->shape_holds[shape.id] & 1U << TN_ENTITY) ||
           tn_resolve_links(&(tn_link_resolver){world->pool, no_link, NULL}, shape, value);
}

// Straight into its table, so that rows come in the order in which they were saved.
static bool make_entity(tn_loading *loading, tn_world *world, const saved_entity *entity) {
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
        if (!fill_from_design(world, entity, shape)) return false;
    }
    tn_name name = entity->placed;
    if (entity->name_kind == TN_UNNAMED || (!name.is_child && tn_slot_named(world, entity->name) != TN_NO_SLOT))
        return true;
    return tn_pool_text(world->pool, entity->name, &name.text) && tn_give_name(world, entity->slot, name);
}

static void read_entity(world_reading *reader) {
    tn_loading *loading = reader->loading;
    const tn_allocator *allocator = loading->runtime->allocator;
    saved_entity entity = read_identity(reader);
    loading->listed.count = 0;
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
        tn_load_value(loading, shape, value, loading->desc->reloaded ? &entity.design : NULL);
    }
    loading->is_quiet = was_quiet;
}

// ---- What ties entities together ----

static void read_children(world_reading *reader) {
    tn_decoder *in = &reader->loading->in;
    tn_world *world = reader->world;
    for (uint32_t left = tn_decode_count(in); left && !in->damaged; left--) {
        uint32_t child = tn_decode_below(in, reader->slot_count);
        uint32_t parent = tn_decode_below(in, reader->slot_count);
        if (in->damaged || !world || tn_table_at(world, child) == TN_DEAD_TABLE ||
            tn_table_at(world, parent) == TN_DEAD_TABLE)
            continue;
        tn_load_has_room(reader->loading, tn_attach(world, child, parent) != TN_OUT_OF_MEMORY);
    }
}

static void swap_places(tn_world *world, tn_set *set, uint32_t one, uint32_t other) {
    memcpy(world->scratch, tn_set_value(set, one), set->size);
    memmove(tn_set_value(set, one), tn_set_value(set, other), set->size);
    memcpy(tn_set_value(set, other), world->scratch, set->size);
    uint32_t slot = set->slots.items[one];
    set->slots.items[one] = set->slots.items[other];
    set->slots.items[other] = slot;
    set->places.items[set->slots.items[one]] = one + 1;
    set->places.items[slot] = other + 1;
}

static void read_sparse_orders(world_reading *reader) {
    tn_decoder *in = &reader->loading->in;
    for (uint32_t shapes = tn_decode_count(in); shapes && !in->damaged; shapes--) {
        tn_shape shape = tn_load_shape(reader->loading, TN_ASPECT, TN_COMPONENT)->now;
        tn_set *set = reader->world ? &reader->world->homes[shape.id].set : NULL;
        uint32_t placed = 0;
        for (uint32_t left = tn_decode_count(in); left && !in->damaged; left--) {
            uint32_t slot = tn_decode_below(in, reader->slot_count);
            if (set && tn_set_find(set, slot) && set->places.items[slot] > placed)
                swap_places(reader->world, set, placed++, set->places.items[slot] - 1);
        }
    }
}

static void read_mailbag(tn_loading *loading, tn_mailbag *bag, tn_shape_kind kind) {
    for (uint32_t left = tn_decode_count(&loading->in); left && !loading->in.damaged; left--) {
        const tn_saved_shape *shape = tn_load_shape(loading, kind, kind);
        uint8_t *value = bag && shape->now.id ? tn_send(loading->runtime, bag, shape->now, NULL) : NULL;
        tn_load_has_room(loading, value || !bag || !shape->now.id);
        tn_load_value(loading, shape, value, NULL);
    }
}

void tn_load_realm(tn_loading *loading, tn_realm *realm, const char *name) {
    if (!realm) tn_note_loss(loading, "the world '%s' was saved, and there is none now", name);
    loading->is_quiet = !realm;
    if (!loading->in_earnest) realm = NULL;
    world_reading reader = {.loading = loading, .world = realm ? &realm->world : NULL};
    uint64_t tick = tn_decode(&loading->in);
    uint64_t bits = tn_decode_bits(&loading->in, sizeof bits);
    uint64_t next_serial = tn_decode(&loading->in);
    uint64_t started = tn_decode(&loading->in);
    loading->in.damaged |= tick > INT64_MAX / 2 || next_serial >> (64 - TN_SLOT_BITS_) || started > next_serial;
    if (realm) {
        realm->tick = (int64_t)tick;
        memcpy(&realm->seconds, &bits, sizeof bits);
        realm->world.next_serial = next_serial;
        realm->world.started = started;
    }
    loading->dropped.count = 0;
    read_slots(&reader);
    for (uint32_t left = tn_decode_count(&loading->in); left && !loading->in.damaged; left--) read_entity(&reader);
    read_children(&reader);
    read_sparse_orders(&reader);
    for (uint32_t i = 0; realm && i < loading->dropped.count; i++) {
        if (tn_table_at(reader.world, loading->dropped.items[i]) != TN_DEAD_TABLE)
            tn_remove_entity(reader.world, loading->dropped.items[i], TN_NO_GRAVES);
    }
    for (uint32_t left = tn_decode_count(&loading->in); left && !loading->in.damaged; left--) {
        const tn_saved_shape *shape = tn_load_shape(loading, TN_RESOURCE, TN_RESOURCE);
        tn_load_value(loading, shape, realm && shape->now.id ? tn_resource_in(realm, shape->now) : NULL,
                      loading->desc->reloaded ? &(tn_design){0} : NULL);
    }
    read_mailbag(loading, realm ? &realm->later : NULL, TN_SIGNAL);
    read_mailbag(loading, realm ? &realm->posted : NULL, TN_EVENT);
    loading->is_quiet = false;
}
