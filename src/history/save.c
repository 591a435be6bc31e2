// Writing a runtime's state as an image.
#include "image.h"
#include "knowledge/entries.h"
#include "world/family.h"
#include "world/materialize.h"
#include "world/names.h"

#include <string.h>

typedef struct writing {
    tn_runtime *runtime;
    const tn_catalog *catalog;
    tn_value_saver values;
    tn_map placements;
    tn_shape memory; // BrainMemory, whose first field is the state that an agent is in

    // The entity in hand.
    tn_world *world;
    uint32_t slot;
    TN_ARRAY(tn_shape) shapes;
    tn_indexes grants, behaviours;
    tn_bytes unwound;
} writing;

static void put(writing *writer, uint64_t number) {
    tn_encode(&writer->values.out, number);
}

static void put_string(writing *writer, const char *text) {
    tn_save_string(&writer->values, text);
}

static void put_text(writing *writer, tn_text text) {
    put_string(writer, tn_text_in(&writer->runtime->pool.dictionary, text));
}

static void put_being(writing *writer, tn_being being) {
    put_text(writer, writer->catalog->beings.items[being.id < writer->catalog->beings.count ? being.id : 0].name);
}

// ---- Shapes ----

static void describe_shape(writing *writer, tn_shape shape) {
    put_text(writer, writer->catalog->shapes.items[shape.id].name);
    put(writer, writer->catalog->shapes.items[shape.id].kind);
    tn_save_description(&writer->values, shape);
}

static void describe_content(writing *writer) {
    const tn_catalog *catalog = writer->catalog;
    put(writer, catalog->shapes.count);
    for (tn_shape shape = {0}; shape.id < catalog->shapes.count; shape.id++) describe_shape(writer, shape);
    put(writer, catalog->layouts.count);
    for (uint32_t i = 0; i < catalog->layouts.count; i++) {
        tn_range parts = catalog->layouts.items[i].parts;
        put(writer, parts.count);
        for (uint32_t at = 0; at < parts.count; at++) put(writer, catalog->parts.items[parts.first + at].shape.id);
    }
}

// ---- Values ----

static bool is_as_designed(writing *writer, const tn_field_record *field, const uint8_t *designed, const uint8_t *at) {
    const tn_dictionary *dictionary = &writer->runtime->pool.dictionary;
    return memcmp(designed, at, field->size) == 0 || tn_same_field(dictionary, dictionary, field, designed, at);
}

enum { MISSING = 1, SAME = 2, DIFFERENT = 4 };

// A map of those entries whose keys are one of these things in the other.
static void put_some_entries(writing *writer, const tn_field_record *map, const uint8_t *at, const uint8_t *other,
                             int wanted) {
    const tn_dictionary *dictionary = writer->values.dictionary;
    const tn_field_record *item = &writer->catalog->fields.items[map->item];
    const tn_field_record *key = tn_entry_fields_of(writer->catalog, map).key;
    tn_slice entries = tn_items_in(dictionary, map, at);
    tn_slice others = tn_items_in(dictionary, map, other);
    for (int is_counted = 0; is_counted < 2; is_counted++) {
        uint32_t count = 0;
        for (uint32_t i = 0; i < entries.count; i++) {
            const uint8_t *entry = tn_item_at(entries, i);
            const uint8_t *twin = tn_find_entry(dictionary, key, others, entry + key->offset, NULL);
            int found = MISSING;
            if (twin) found = tn_same_field(dictionary, dictionary, item, twin, entry) ? SAME : DIFFERENT;
            if (!(wanted & found)) continue;
            if (is_counted) tn_save_field(&writer->values, item, entry);
            count++;
        }
        if (!is_counted) put(writer, count);
    }
}

static void put_plain_value(writing *writer, tn_shape shape, const uint8_t *value, const uint8_t *designed);

// `designed` may be NULL.
static void put_marked(writing *writer, const tn_field_record *field, const uint8_t *at, const uint8_t *designed) {
    bool is_same = designed && is_as_designed(writer, field, designed, at);
    if (is_same || !designed || !tn_field_has(field, TN_HAS_FIELDS | TN_HAS_KEYS)) {
        put(writer, is_same ? TN_AS_DESIGNED : TN_CHANGED_WHOLE);
        tn_save_field(&writer->values, field, at);
        return;
    }
    put(writer, TN_CHANGED_IN_PART);
    if (tn_field_has(field, TN_HAS_FIELDS)) {
        put_plain_value(writer, field->record, at, designed);
        return;
    }
    put_some_entries(writer, field, at, designed, SAME);
    put_some_entries(writer, field, at, designed, MISSING | DIFFERENT);
    put_some_entries(writer, field, designed, at, MISSING);
}

// `designed` is the whole value's design, or NULL.
static void put_plain_value(writing *writer, tn_shape shape, const uint8_t *value, const uint8_t *designed) {
    tn_range fields = writer->catalog->shapes.items[shape.id].fields;
    for (uint32_t i = 0; i < fields.count; i++) {
        const tn_field_record *field = &writer->catalog->fields.items[fields.first + i];
        put_marked(writer, field, value + field->offset, designed ? designed + field->offset : NULL);
    }
}

static void put_component(writing *writer, tn_shape shape, const uint8_t *value, tn_design design) {
    const tn_knowledge *knowledge = writer->runtime->knowledge;
    const tn_shape_record *record = tn_shape_record_of(knowledge, shape);
    if (!design.state.id && !(record->flags & TN_SHAPE_HELD) && !tn_shape_holds(knowledge, shape, TN_IS_ENTITY)) {
        put_plain_value(writer, shape, value, tn_part_in_row(writer->catalog, design.row, shape));
        return;
    }
    for (uint32_t i = 0; i < record->fields.count; i++) {
        const tn_field_record *field = &writer->catalog->fields.items[record->fields.first + i];
        const uint8_t *designed = tn_designed_field(knowledge, design, shape, field);
        if (designed && tn_holds_entities(knowledge, field)) {
            designed = tn_linked_field(writer->world, writer->slot, shape, field, designed);
            writer->values.out.failed |= !designed;
        }
        put_marked(writer, field, value + field->offset, designed);
    }
}

// ---- What an agent's state has granted it ----

static void put_grant_counts(writing *writer, tn_being state) {
    writer->grants.count = 0;
    put_being(writer, state);
    if (!state.id) return;
    writer->values.out.failed |= !tn_list_grants(writer->runtime, state, &writer->grants);
    put(writer, writer->grants.count);
    for (uint32_t i = 0; i < writer->grants.count; i++) {
        tn_granters granters;
        tn_find_granters(writer->catalog, state, (tn_shape){writer->grants.items[i]}, &granters);
        put(writer, writer->grants.items[i]);
        put(writer, granters.count);
    }
}

// The aspect as it would be once the agent had left those states, or NULL if it would have none.
static const uint8_t *unwind(writing *writer, tn_being state, tn_shape aspect) {
    const uint8_t *live = tn_value_at(writer->world, writer->slot, aspect);
    if (!live) return NULL;
    writer->unwound.count = 0;
    writer->values.out.failed |= !tn_array_append(writer->runtime->allocator, &writer->unwound, live,
                                                  writer->catalog->shapes.items[aspect.id].size);
    tn_granters granters;
    tn_find_granters(writer->catalog, state, aspect, &granters);
    for (uint32_t level = granters.count; level && !writer->values.out.failed; level--) {
        tn_shape shape = tn_held_shape(writer->runtime->knowledge, aspect, level);
        const uint8_t *held = shape.id ? tn_value_at(writer->world, writer->slot, shape) : NULL;
        if (!held) return NULL;
        tn_copy_granted(writer->catalog, granters.items[level - 1], aspect, writer->unwound.items, held);
    }
    return writer->values.out.failed ? NULL : writer->unwound.items;
}

static void put_values_under_grants(writing *writer, tn_design design) {
    for (uint32_t i = 0; i < writer->grants.count; i++) {
        tn_shape aspect = {writer->grants.items[i]};
        const uint8_t *own = unwind(writer, design.state, aspect);
        put(writer, own != NULL);
        if (own) put_component(writer, aspect, own, (tn_design){.row = design.row});
    }
}

// ---- Worlds ----

static void note_shape(void *user, tn_shape shape, void *value) {
    writing *writer = user;
    (void)value;
    writer->values.out.failed |= !tn_array_push(writer->runtime->allocator, &writer->shapes, shape);
}

// Returns the row that designs the entity: its placement's, or else its being's.
static tn_row put_placement(writing *writer, const tn_world *world, uint32_t slot) {
    const tn_catalog *catalog = writer->catalog;
    tn_being being = tn_being_at(world, slot);
    const tn_name *name = tn_name_at(world, slot);
    put(writer, !name ? TN_UNNAMED : name->is_child ? TN_NAMED_AS_CHILD : TN_NAMED_BY_SCENE);
    if (!name) return catalog->beings.items[being.id].row;
    put_text(writer, name->text);
    put_text(writer,
             name->is_child ? catalog->beings.items[name->owner.id].name : catalog->scenes.items[name->scene.id].name);
    const tn_placement_record *placement = tn_find_placement(writer->runtime, &writer->placements, *name);
    if (!placement || placement->being.id != being.id) {
        put(writer, 0);
        return catalog->beings.items[being.id].row;
    }
    bool has_designed_parent = tn_designed_parent(world, slot, placement) == tn_parent_at(world, slot);
    put(writer, TN_HAS_PLACEMENT | (has_designed_parent ? TN_HAS_DESIGNED_PARENT : 0U));
    put(writer, placement->row.layout);
    return placement->row;
}

static void put_behaviours(writing *writer) {
    writer->values.out.failed |= !tn_list_behaviours(writer->world, writer->slot, &writer->behaviours);
    put(writer, writer->behaviours.count);
    for (uint32_t i = 0; i < writer->behaviours.count; i++) {
        put_being(writer, (tn_being){writer->behaviours.items[i]});
        put(writer, writer->catalog->beings.items[writer->behaviours.items[i]].row.layout);
    }
}

static void put_entity(writing *writer, const tn_world *world, uint32_t slot) {
    writer->slot = slot;
    put(writer, slot);
    put(writer, tn_serial_at(world, slot));
    put_being(writer, tn_being_at(world, slot));
    put(writer, writer->catalog->beings.items[tn_being_at(world, slot).id].row.layout);
    const tn_being *state = writer->memory.id ? tn_value_at(world, slot, writer->memory) : NULL;
    tn_design design = {put_placement(writer, world, slot),
                        state && state->id < writer->catalog->beings.count ? *state : (tn_being){0}};
    put_behaviours(writer);
    put_grant_counts(writer, design.state);
    writer->shapes.count = 0;
    tn_visit_components(world, slot, note_shape, writer);
    put(writer, writer->shapes.count);
    for (uint32_t i = 0; i < writer->shapes.count; i++) put(writer, writer->shapes.items[i].id);
    for (uint32_t i = 0; i < writer->shapes.count; i++) {
        tn_shape shape = writer->shapes.items[i];
        if (!writer->values.for_reload) tn_warn_of_gaps(writer->runtime, shape, tn_value_at(world, slot, shape));
        put_component(writer, shape, tn_value_at(world, slot, shape),
                      tn_design_of_part(writer->catalog, design, &writer->behaviours, shape));
    }
    put_values_under_grants(writer, design);
}

// Rows keep their order, since systems that run after a load must meet entities as they would have.
static void put_entities(writing *writer, const tn_world *world) {
    put(writer, world->directory.record_count);
    for (uint32_t slot = 0; slot < world->directory.record_count; slot++)
        put(writer, tn_tag_at(world, slot) >> TN_MARK_BITS);
    put(writer, world->live_count);
    tn_cursor cursor = {0};
    const uint32_t *slots;
    for (uint32_t count; (count = tn_next_of_all(world, &cursor, &slots));) {
        for (uint32_t i = 0; i < count; i++) put_entity(writer, world, slots[i]);
    }
    uint32_t children = 0;
    for (uint32_t i = 0; i < world->families.slots.count; i++)
        children += tn_parent_at(world, world->families.slots.items[i]) != TN_NO_SLOT;
    put(writer, children);
    for (uint32_t slot = 0; children && slot < world->directory.record_count; slot++) {
        const tn_family *family = tn_family_at(world, slot);
        for (uint32_t child = family ? family->first_child : TN_NO_SLOT; child != TN_NO_SLOT;
             child = tn_family_at(world, child)->next) {
            put(writer, child);
            put(writer, slot);
        }
    }
    put(writer, world->loose_shapes.count);
    for (uint32_t i = 0; i < world->loose_shapes.count; i++) {
        const tn_indexes *order = &world->homes[world->loose_shapes.items[i]].set.slots;
        put(writer, world->loose_shapes.items[i]);
        put(writer, order->count);
        for (uint32_t at = 0; at < order->count; at++) put(writer, order->items[at]);
    }
}

void tn_save_messages(const tn_runtime *runtime, tn_value_saver *saver, const tn_message_queue *queue) {
    const tn_catalog *catalog = &runtime->knowledge->catalog;
    tn_encode(&saver->out, tn_count_messages(runtime, queue));
    for (tn_queued_message message = {0}; tn_next_message(runtime, queue, &message);) {
        tn_encode(&saver->out, message.shape.id);
        tn_range fields = catalog->shapes.items[message.shape.id].fields;
        for (uint32_t i = 0; i < fields.count; i++) {
            const tn_field_record *field = &catalog->fields.items[fields.first + i];
            tn_save_field(saver, field, (const uint8_t *)message.value + field->offset);
        }
    }
}

static bool is_saved_resource(const writing *writer, const tn_runner *runner, tn_shape shape) {
    return tn_is_resource(writer->runtime, shape) && (writer->values.for_reload || !tn_is_in_profile(runner, shape));
}

static void put_runner(writing *writer, tn_runner *runner) {
    writer->world = &runner->world;
    const tn_runtime *runtime = writer->runtime;
    uint64_t seconds;
    memcpy(&seconds, &runner->seconds, sizeof seconds);
    put(writer, (uint64_t)runner->tick);
    tn_encode_bits(&writer->values.out, seconds, sizeof seconds);
    put(writer, runner->world.next_serial);
    put(writer, runner->world.started);
    put_entities(writer, &runner->world);
    uint32_t resources = 0;
    for (tn_shape shape = {1}; shape.id < runtime->shape_count; shape.id++)
        resources += is_saved_resource(writer, runner, shape);
    put(writer, resources);
    for (tn_shape shape = {1}; shape.id < runtime->shape_count; shape.id++) {
        if (!is_saved_resource(writer, runner, shape)) continue;
        if (!writer->values.for_reload) tn_warn_of_gaps(writer->runtime, shape, tn_resource_in(runner, shape));
        put(writer, shape.id);
        put_plain_value(writer, shape, tn_resource_in(runner, shape), tn_shape_defaults(runtime->knowledge, shape));
    }
    tn_save_messages(runtime, &writer->values, &runner->later);
    tn_save_messages(runtime, &writer->values, &runner->posted);
}

// ---- The rest ----

static void put_game(writing *writer) {
    const tn_game_state *game_state = &writer->runtime->game_state;
    put(writer, (uint64_t)writer->runtime->tick_rate);
    put(writer, game_state->seed);
    put(writer, (game_state->scene_is_new ? TN_SCENE_IS_NEW : 0U) | (game_state->is_suspended ? TN_IS_SUSPENDED : 0U) |
                    (game_state->has_used_chance ? TN_HAS_USED_CHANCE : 0U) |
                    game_state->players << TN_FIRST_PLAYER_FLAG);
    put_text(writer, writer->catalog->scenes.items[game_state->scene.id].name);
    put(writer, writer->catalog->packages.count);
    for (uint32_t i = 0; i < writer->catalog->packages.count; i++) {
        put_text(writer, writer->catalog->packages.items[i].name);
        put_text(writer, writer->catalog->packages.items[i].version);
    }
}

static void put_input(writing *writer) {
    const tn_catalog *catalog = writer->catalog;
    put(writer, catalog->actions.count);
    for (uint32_t i = 0; i < catalog->actions.count; i++) {
        put_text(writer, catalog->actions.items[i]);
        for (size_t player = 0; player < TN_MOST_PLAYERS; player++)
            put(writer, writer->runtime->held.actions[player * catalog->actions.count + i]);
    }
    put(writer, catalog->axes.count);
    for (uint32_t i = 0; i < catalog->axes.count; i++) {
        put_text(writer, catalog->axes.items[i]);
        for (size_t player = 0; player < TN_MOST_PLAYERS; player++)
            tn_encode_float(&writer->values.out, writer->runtime->held.axes[player * catalog->axes.count + i]);
    }
}

static void put_worlds(writing *writer) {
    const tn_runtime *runtime = writer->runtime;
    bool is_whole = writer->values.for_reload;
    uint32_t count = 0;
    TN_EACH_RUNNER(runner, runtime, is_whole) count++;
    put(writer, count);
    TN_EACH_RUNNER(runner, runtime, is_whole) put_string(writer, runner->desc->name);
    TN_EACH_RUNNER(runner, runtime, is_whole) put_runner(writer, runner);
    count = 0;
    for (uint32_t i = 0; i < runtime->bridges.count; i++)
        count += is_whole || tn_is_state_bridge(&runtime->bridges.items[i]);
    put(writer, count);
    for (uint32_t i = 0; i < runtime->bridges.count; i++) {
        const tn_bridge *bridge = &runtime->bridges.items[i];
        if (!is_whole && !tn_is_state_bridge(bridge)) continue;
        put_string(writer, bridge->declared->desc.name);
        put(writer, bridge->pairs.slots.count);
        for (uint32_t at = 0; at < bridge->pairs.slots.count; at++) {
            const tn_counterpart_pair *pair = tn_set_value(&bridge->pairs, at);
            put(writer, pair->source.bits);
            put(writer, pair->counterpart.bits);
        }
    }
}

static tn_status put_libraries(writing *writer) {
    const tn_setup *setup = writer->runtime->setup;
    tn_encoder part = {.allocator = writer->runtime->allocator};
    tn_status status = TN_OK;
    put(writer, writer->values.for_reload ? 0 : setup->states.count);
    for (uint32_t i = 0; !writer->values.for_reload && !status && i < setup->states.count; i++) {
        const tn_state_desc *state = &setup->states.items[i];
        part.bytes.count = 0;
        if (state->save)
            status =
                state->save(state->user, &writer->runtime->runners[0].writer.step, (tn_output){tn_encode_bytes, &part});
        put_string(writer, state->name);
        tn_encode_block(&writer->values.out, part.bytes.items, part.bytes.count);
    }
    writer->values.out.failed |= part.failed;
    tn_array_free(part.allocator, &part.bytes);
    return status;
}

tn_status tn_write_image(tn_runtime *runtime, bool for_reload, tn_encoder *image) {
    writing writer = {.runtime = runtime,
                      .catalog = &runtime->knowledge->catalog,
                      .values = {.for_reload = for_reload,
                                 .dictionary = &runtime->pool.dictionary,
                                 .out.allocator = runtime->allocator}};
    writer.memory = tn_find_shape(runtime->knowledge, "BrainMemory");
    writer.values.out.failed = !tn_index_placements(runtime, &writer.placements);
    put_game(&writer);
    describe_content(&writer);
    tn_save_sections(runtime, &writer.values);
    put_input(&writer);
    put_worlds(&writer);
    tn_status status = put_libraries(&writer);
    tn_finish_saving(&writer.values, image);
    if (!status && image->failed)
        status = tn_fail(runtime->log, TN_OUT_OF_MEMORY, "memory ran out while the game's state was written");
    tn_value_saver_free(&writer.values);
    tn_array_free(runtime->allocator, &writer.shapes);
    tn_array_free(runtime->allocator, &writer.grants);
    tn_array_free(runtime->allocator, &writer.behaviours);
    tn_array_free(runtime->allocator, &writer.unwound);
    tn_map_free(runtime->allocator, &writer.placements);
    return status;
}

void tn_write_resource(tn_runtime *runtime, tn_shape shape, tn_encoder *out) {
    writing writer = {.runtime = runtime,
                      .catalog = &runtime->knowledge->catalog,
                      .values = {.dictionary = &runtime->pool.dictionary, .out.allocator = runtime->allocator}};
    put(&writer, 1);
    describe_shape(&writer, shape);
    put(&writer, 0); // designs
    put_plain_value(&writer, shape, tn_resource_in(runtime->runners, shape),
                    tn_shape_defaults(runtime->knowledge, shape));
    tn_finish_saving(&writer.values, out);
    tn_value_saver_free(&writer.values);
}

static tn_status save(tn_runtime *runtime, const tn_save_label *label, const char *path, tn_output output) {
    tn_status status = path || output.write ? tn_check_idle(runtime, "tn_save") : TN_BAD_ARGUMENT;
    if (status) return status;
    tn_encoder image = {.allocator = runtime->allocator};
    status = tn_write_image(runtime, false, &image);
    if (!status) status = tn_seal(runtime, TN_SAVE_FILE, &image, label, path, output);
    tn_array_free(runtime->allocator, &image.bytes);
    return status;
}

tn_status tn_save(tn_runtime *runtime, tn_output output) {
    return save(runtime, NULL, NULL, output);
}

tn_status tn_save_file(tn_runtime *runtime, const char *path) {
    return save(runtime, NULL, path, (tn_output){0});
}

tn_status tn_save_with_label(tn_runtime *runtime, const char *path, const tn_save_label *label) {
    return save(runtime, label, path, (tn_output){0});
}
