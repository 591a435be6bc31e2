// Reading an image's worlds.
#include "loading.h"
#include "world/family.h"
#include "world/names.h"
#include "world/slots.h"

#include <math.h>
#include <string.h>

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

void tn_restart_worlds(tn_runtime *runtime) {
    TN_EACH_STATE_REALM(realm, runtime) tn_restart_realm(realm);
    for (uint32_t i = 0; i < runtime->bridges.count; i++) {
        if (tn_is_state_bridge(&runtime->bridges.items[i])) tn_set_clear(&runtime->bridges.items[i].pairs);
    }
}

// ---- Slots ----

static void read_slots(tn_world_reading *reader) {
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

// ---- What ties entities together ----

static void read_children(tn_world_reading *reader) {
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

static void read_sparse_orders(tn_world_reading *reader) {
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

// A child that has a placement of its own stays, as long as that does.
static void drop(tn_loading *loading, tn_world *world, uint32_t slot) {
    if (tn_table_at(world, slot) == TN_DEAD_TABLE) return;
    const tn_family *family = loading->desc->reloaded ? tn_family_at(world, slot) : NULL;
    uint32_t above = tn_parent_at(world, slot);
    for (uint32_t child = family ? family->first_child : TN_NO_SLOT, next; child != TN_NO_SLOT; child = next) {
        next = tn_family_at(world, child)->next;
        const tn_name *name = tn_name_at(world, child);
        if (!name || (name->is_child && name->owner.id == tn_being_at(world, slot).id)) continue;
        if (above == TN_NO_SLOT) tn_detach(world, child);
        if (above != TN_NO_SLOT) tn_load_has_room(loading, tn_attach(world, child, above) != TN_OUT_OF_MEMORY);
    }
    tn_remove_entity(world, slot, TN_NO_GRAVES);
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
    tn_world_reading reader = {.loading = loading, .world = realm ? &realm->world : NULL};
    uint64_t tick = tn_decode(&loading->in);
    uint64_t bits = tn_decode_bits(&loading->in, sizeof bits);
    double seconds;
    memcpy(&seconds, &bits, sizeof seconds);
    loading->in.damaged |= !(seconds >= 0 && isfinite(seconds));
    uint64_t next_serial = reader.next_serial = tn_decode(&loading->in);
    uint64_t started = tn_decode(&loading->in);
    loading->in.damaged |=
        tick > INT64_MAX / 2 || !next_serial || next_serial >> (64 - TN_SLOT_BITS_) || started > next_serial;
    if (realm) {
        realm->tick = (int64_t)tick;
        realm->seconds = seconds;
        realm->world.next_serial = next_serial;
        realm->world.started = started;
    }
    loading->dropped.count = 0;
    read_slots(&reader);
    for (uint32_t left = tn_decode_count(&loading->in); left && !loading->in.damaged; left--)
        tn_load_one_entity(&reader);
    read_children(&reader);
    read_sparse_orders(&reader);
    for (uint32_t i = 0; realm && i < loading->dropped.count; i++)
        drop(loading, reader.world, loading->dropped.items[i]);
    for (uint32_t left = tn_decode_count(&loading->in); left && !loading->in.damaged; left--) {
        const tn_saved_shape *shape = tn_load_shape(loading, TN_RESOURCE, TN_RESOURCE);
        tn_load_value(loading, shape, realm && shape->now.id ? tn_resource_in(realm, shape->now) : NULL,
                      loading->desc->reloaded ? &(tn_design){0} : NULL);
    }
    read_mailbag(loading, realm ? &realm->later : NULL, TN_SIGNAL);
    read_mailbag(loading, realm ? &realm->posted : NULL, TN_EVENT);
    loading->is_quiet = false;
}
