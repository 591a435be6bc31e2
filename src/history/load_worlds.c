// Reading an image's worlds.
#include "loading.h"
#include "world/family.h"
#include "world/names.h"
#include "world/slots.h"

#include <math.h>
#include <string.h>

// A resource is there before a load and after it, so its handles into the engine stay good.
static void restart_resource(const tn_knowledge *knowledge, tn_shape shape, uint8_t *value) {
    const tn_shape_record *record = tn_shape_record_of(knowledge, shape);
    if (record->flags & TN_SHAPE_HAS_HANDLES) {
        const tn_field_record whole = {.type = TN_RECORD, .record = shape};
        tn_copy_described(&knowledge->catalog, &whole, value, tn_shape_defaults(knowledge, shape));
    } else {
        memcpy(value, tn_shape_defaults(knowledge, shape), record->size);
    }
}

void tn_restart_runner(tn_runner *runner) {
    tn_world *world = &runner->world;
    for (uint32_t slot = 0; slot < world->directory.record_count; slot++) {
        if (tn_table_at(world, slot) != TN_DEAD_TABLE) tn_remove_entity(world, slot, TN_NO_GRAVES);
    }
    for (uint32_t word = 0; word < tn_free_word_count(world->directory.record_count); word++)
        world->free_slots[word] = 0;
    world->directory.record_count = world->first_free_word = 0;
    world->next_serial = 1;
    world->started = 0;
    runner->tick = 0;
    runner->seconds = 0;
    tn_empty_message_queue(&runner->later);
    tn_empty_message_queue(&runner->posted);
    for (uint32_t i = 0; i < runner->slow_systems.count; i++) tn_restart_interval(tn_slow_system(runner, i)->interval);
    world->out_of_memory = false; // that was of the state that has gone
    world->stirred.is_all = true;
    tn_forget_ended_listeners(runner);
    for (tn_shape shape = {1}; shape.id < runner->runtime->shape_count; shape.id++) {
        if (!tn_is_resource(runner->runtime, shape) || tn_is_in_profile(runner, shape)) continue;
        restart_resource(world->knowledge, shape, tn_resource_in(runner, shape));
    }
}

void tn_restart_worlds(tn_runtime *runtime) {
    memset(runtime->scene_marks, 0, runtime->knowledge->catalog.scenes.count);
    TN_EACH_STATE_RUNNER(runner, runtime) tn_restart_runner(runner);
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
    reader->taken = tn_load_scratch(&loading->values, count);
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
    const tn_family *family = loading->follows_design ? tn_family_at(world, slot) : NULL;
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

void tn_load_messages(tn_loading *loading, tn_message_queue *queue, tn_shape_kind kind) {
    for (uint32_t left = tn_decode_count(&loading->in); left && !loading->in.damaged; left--) {
        const tn_saved_shape *shape = tn_load_shape(loading, kind, kind);
        uint8_t *value = queue && shape->now.id ? tn_send(loading->runtime, queue, shape->now, NULL) : NULL;
        tn_load_has_room(loading, value || !queue || !shape->now.id);
        tn_load_value(loading, shape, value, NULL);
    }
}

// A save holds a resource of the profile only if it was made before the resource joined that.
static void read_resources(tn_loading *loading, const tn_runner *runner) {
    loading->value_follows = loading->follows_design;
    for (uint32_t left = tn_decode_count(&loading->in); left && !loading->in.damaged; left--) {
        const tn_saved_shape *shape = tn_load_shape(loading, TN_RESOURCE, TN_RESOURCE);
        bool is_wanted = runner && (loading->desc->reloaded || !tn_is_in_profile(runner, shape->now));
        bool is_written = is_wanted && loading->in_earnest && shape->now.id;
        loading->values.is_quiet = !is_wanted;
        tn_load_value(loading, shape, is_written ? tn_resource_in(runner, shape->now) : NULL, &(tn_design){0});
    }
    loading->values.is_quiet = !runner;
}

void tn_load_runner(tn_loading *loading, uint32_t mark, const char *name) {
    tn_runner *runner = loading->runners[mark];
    bool is_omitted = loading->desc->reloaded && loading->runtime->setup->desc.omit_presentation &&
                      tn_is_presentation(tn_reader(loading->desc->reloaded, name));
    if (!runner && !is_omitted) tn_note_loss(loading, "the world '%s' was saved, and there is none now", name);
    loading->values.is_quiet = !runner;
    const tn_runner *place = runner;
    if (!loading->in_earnest) runner = NULL;
    tn_world_reading reader = {.loading = loading, .world = runner ? &runner->world : NULL, .mark = mark};
    uint64_t tick = tn_decode(&loading->in);
    uint64_t bits = tn_decode_bits(&loading->in, sizeof bits);
    double seconds;
    memcpy(&seconds, &bits, sizeof seconds);
    loading->in.damaged |= !(seconds >= 0 && isfinite(seconds));
    uint64_t next_serial = reader.next_serial = tn_decode(&loading->in);
    uint64_t started = tn_decode(&loading->in);
    loading->in.damaged |=
        tick > INT64_MAX / 2 || !next_serial || next_serial >> (64 - TN_SLOT_BITS_) || started > next_serial;
    if (runner) {
        runner->tick = (int64_t)tick;
        runner->seconds = seconds;
        runner->world.next_serial = next_serial;
        runner->world.started = started;
    }
    loading->dropped.count = loading->under_designed_parents.count = 0;
    read_slots(&reader);
    for (uint32_t left = tn_decode_count(&loading->in); left && !loading->in.damaged; left--)
        tn_load_one_entity(&reader);
    read_children(&reader);
    read_sparse_orders(&reader);
    for (uint32_t i = 0; runner && i < loading->dropped.count; i++)
        drop(loading, reader.world, loading->dropped.items[i]);
    read_resources(loading, place);
    tn_load_messages(loading, runner ? &runner->later : NULL, TN_SIGNAL);
    tn_load_messages(loading, runner ? &runner->posted : NULL, TN_EVENT);
    loading->values.is_quiet = false;
    if (!runner || loading->in.damaged) return;
    tn_load_has_room(loading, (runner->index != 0 || tn_refit_tiles(loading, runner)) &&
                                  (!loading->follows_design || tn_follow_placements(loading, runner)) &&
                                  !runner->world.out_of_memory);
}
