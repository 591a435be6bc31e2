// Writing a runtime's state as an image.
#include "image.h"
#include "world/family.h"
#include "world/materialize.h"
#include "world/names.h"

#include <string.h>

typedef struct writing {
    tn_runtime *runtime;
    const tn_catalog *catalog;
    bool for_reload;
    tn_encoder out;
    tn_interner strings;
    tn_map placements;
    tn_shape memory; // BrainMemory, whose first field is the state that an agent is in

    // The entity in hand.
    tn_world *world;
    uint32_t slot;
    TN_ARRAY(tn_shape) shapes;
    tn_indexes grants;
    tn_bytes unwound;
} writing;

static void put(writing *writer, uint64_t number) {
    tn_encode(&writer->out, number);
}

static void put_string(writing *writer, const char *text) {
    uint32_t id = text ? tn_intern(writer->out.allocator, &writer->strings, text, strlen(text)) : 0;
    writer->out.failed |= id == TN_NOT_INTERNED;
    put(writer, id);
}

static void put_text(writing *writer, tn_text text) {
    put_string(writer, tn_text_in(&writer->runtime->pool.dictionary, text));
}

static void put_being(writing *writer, tn_being being) {
    put_text(writer, writer->catalog->beings.items[being.id < writer->catalog->beings.count ? being.id : 0].name);
}

// ---- Shapes ----

static void describe_fields(writing *writer, tn_shape shape);

static void describe_field(writing *writer, const tn_field_record *field) {
    put_text(writer, field->name);
    put(writer, field->type);
    if (field->type == TN_VECTOR) put(writer, tn_axis_count(field));
    if (field->type == TN_LIST || field->type == TN_BOUNDED)
        describe_field(writer, &writer->catalog->fields.items[field->item]);
    if (field->type == TN_RECORD) describe_fields(writer, field->record);
}

static void describe_fields(writing *writer, tn_shape shape) {
    tn_range fields = writer->catalog->shapes.items[shape.id].fields;
    put(writer, fields.count);
    for (uint32_t i = 0; i < fields.count; i++)
        describe_field(writer, &writer->catalog->fields.items[fields.first + i]);
}

static void describe_content(writing *writer) {
    const tn_catalog *catalog = writer->catalog;
    put(writer, catalog->shapes.count);
    for (tn_shape shape = {0}; shape.id < catalog->shapes.count; shape.id++) {
        put_text(writer, catalog->shapes.items[shape.id].name);
        put(writer, catalog->shapes.items[shape.id].kind);
        describe_fields(writer, shape);
    }
    put(writer, catalog->layouts.count);
    for (uint32_t i = 0; i < catalog->layouts.count; i++) {
        tn_range parts = catalog->layouts.items[i].parts;
        put(writer, parts.count);
        for (uint32_t at = 0; at < parts.count; at++) put(writer, catalog->parts.items[parts.first + at].shape.id);
    }
}

// ---- Values ----

static void put_value(writing *writer, tn_shape shape, const uint8_t *value, const tn_design *design);

static void put_scalar(writing *writer, const tn_field_record *field, tn_value value) {
    const tn_catalog *catalog = writer->catalog;
    switch (field->type) {
    case TN_INTEGER: tn_encode_signed(&writer->out, value.integer); break;
    case TN_FLAG: put(writer, value.flag); break;
    case TN_TEXT: put_text(writer, value.text); break;
    case TN_WORD: put_string(writer, tn_word_in(catalog, field, value.word)); break;
    case TN_REF: put_being(writer, value.being); break;
    case TN_ENTITY: put(writer, value.entity.bits); break;
    case TN_ASSET: {
        tn_asset_record asset = catalog->assets.items[value.asset.id < catalog->assets.count ? value.asset.id : 0];
        put_text(writer, asset.path);
        put_text(writer, asset.path.id ? catalog->packages.items[asset.package].name : asset.path);
        break;
    }
    default:
        for (uint32_t i = 0; i < tn_axis_count(field); i++) tn_encode_float(&writer->out, value.axes[i]);
    }
}

static void put_field(writing *writer, const tn_field_record *field, const uint8_t *at) {
    if (field->type == TN_RECORD) {
        put(writer, 0); // so that even an empty record takes a byte, and a count of them can be checked
        put_value(writer, field->record, at, NULL);
    } else if (field->type == TN_LIST || field->type == TN_BOUNDED) {
        tn_slice items = tn_items_in(&writer->runtime->pool.dictionary, field, at);
        put(writer, items.count);
        for (size_t i = 0; i < items.count; i++)
            put_field(writer, &writer->catalog->fields.items[field->item],
                      (const uint8_t *)items.items + i * items.item_size);
    } else {
        put_scalar(writer, field, tn_read_value(field, at));
    }
}

static bool is_as_designed(writing *writer, tn_design design, tn_shape shape, const tn_field_record *field,
                           const uint8_t *at) {
    const tn_runtime *runtime = writer->runtime;
    const uint8_t *designed = (const uint8_t *)tn_shape_defaults(runtime->knowledge, shape) + field->offset;
    if (!tn_is_resource(runtime, shape)) {
        designed = tn_designed_field(runtime->knowledge, design, shape, field);
        if (designed && tn_holds_entities(runtime->knowledge, field)) {
            designed = tn_linked_field(writer->world, writer->slot, shape, field, designed);
            writer->out.failed |= !designed;
        }
    }
    const tn_dictionary *dictionary = &runtime->pool.dictionary;
    return designed && tn_hash_field(dictionary, field, designed) == tn_hash_field(dictionary, field, at);
}

// `design` is NULL but for a component or a resource in a reload.
static void put_value(writing *writer, tn_shape shape, const uint8_t *value, const tn_design *design) {
    tn_range fields = writer->catalog->shapes.items[shape.id].fields;
    for (uint32_t i = 0; i < fields.count; i++) {
        const tn_field_record *field = &writer->catalog->fields.items[fields.first + i];
        if (design) put(writer, is_as_designed(writer, *design, shape, field, value + field->offset));
        put_field(writer, field, value + field->offset);
    }
}

// ---- What an agent's state has granted it ----

static void put_grant_counts(writing *writer, tn_being state) {
    writer->grants.count = 0;
    put_being(writer, state);
    if (!state.id) return;
    writer->out.failed |= !tn_list_grants(writer->runtime, state, &writer->grants);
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
    writer->out.failed |=
        !tn_array_append(writer->out.allocator, &writer->unwound, live, writer->catalog->shapes.items[aspect.id].size);
    tn_granters granters;
    tn_find_granters(writer->catalog, state, aspect, &granters);
    for (uint32_t level = granters.count; level && !writer->out.failed; level--) {
        tn_shape shape = tn_held_shape(writer->runtime->knowledge, aspect, level);
        const uint8_t *held = shape.id ? tn_value_at(writer->world, writer->slot, shape) : NULL;
        if (!held) return NULL;
        tn_copy_granted(writer->catalog, granters.items[level - 1], aspect, writer->unwound.items, held);
    }
    return writer->out.failed ? NULL : writer->unwound.items;
}

static void put_values_under_grants(writing *writer, tn_design design) {
    for (uint32_t i = 0; i < writer->grants.count; i++) {
        tn_shape aspect = {writer->grants.items[i]};
        const uint8_t *own = unwind(writer, design.state, aspect);
        put(writer, own != NULL);
        if (own) put_value(writer, aspect, own, writer->for_reload ? &(tn_design){.row = design.row} : NULL);
    }
}

// ---- Worlds ----

static void note_shape(void *user, tn_shape shape, void *value) {
    writing *writer = user;
    (void)value;
    writer->out.failed |= !tn_array_push(writer->out.allocator, &writer->shapes, shape);
}

static void put_entity(writing *writer, const tn_world *world, uint32_t slot) {
    writer->slot = slot;
    const tn_name *name = tn_name_at(world, slot);
    const tn_placement_record *placement =
        name && writer->for_reload ? tn_find_placement(writer->runtime, &writer->placements, *name) : NULL;
    const tn_being *state = writer->memory.id ? tn_value_at(world, slot, writer->memory) : NULL;
    tn_design design = {placement ? placement->row : writer->catalog->beings.items[tn_being_at(world, slot).id].row,
                        state && state->id < writer->catalog->beings.count ? *state : (tn_being){0}};
    put(writer, slot);
    put(writer, tn_serial_at(world, slot));
    put_being(writer, tn_being_at(world, slot));
    put(writer, design.row.layout);
    put(writer, !name ? TN_UNNAMED : name->is_child ? TN_NAMED_AS_CHILD : TN_NAMED_BY_SCENE);
    if (name) put_text(writer, name->text);
    if (name)
        put_text(writer, name->is_child ? writer->catalog->beings.items[name->owner.id].name
                                        : writer->catalog->scenes.items[name->scene.id].name);
    if (writer->for_reload) put(writer, placement && placement->being.id == tn_being_at(world, slot).id);
    put_grant_counts(writer, design.state);
    writer->shapes.count = 0;
    tn_visit_components(world, slot, note_shape, writer);
    put(writer, writer->shapes.count);
    for (uint32_t i = 0; i < writer->shapes.count; i++) put(writer, writer->shapes.items[i].id);
    for (uint32_t i = 0; i < writer->shapes.count; i++) {
        put_value(writer, writer->shapes.items[i], tn_value_at(world, slot, writer->shapes.items[i]),
                  writer->for_reload ? &design : NULL);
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
    for (uint32_t count; (count = tn_next_run(world, &(tn_selection){0}, &cursor, &slots));) {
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

static void put_mailbag(writing *writer, const tn_mailbag *bag) {
    put(writer, tn_count_letters(writer->runtime, bag));
    for (tn_letter letter = {0}; tn_next_letter(writer->runtime, bag, &letter);) {
        put(writer, letter.shape.id);
        put_value(writer, letter.shape, letter.value, NULL);
    }
}

static void put_realm(writing *writer, tn_realm *realm) {
    writer->world = &realm->world;
    const tn_runtime *runtime = writer->runtime;
    uint64_t seconds;
    memcpy(&seconds, &realm->seconds, sizeof seconds);
    put(writer, (uint64_t)realm->tick);
    tn_encode_bits(&writer->out, seconds, sizeof seconds);
    put(writer, realm->world.next_serial);
    put(writer, realm->world.started);
    put_entities(writer, &realm->world);
    uint32_t resources = 0;
    for (tn_shape shape = {1}; shape.id < runtime->shape_count; shape.id++) resources += tn_is_resource(runtime, shape);
    put(writer, resources);
    for (tn_shape shape = {1}; shape.id < runtime->shape_count; shape.id++) {
        if (!tn_is_resource(runtime, shape)) continue;
        put(writer, shape.id);
        put_value(writer, shape, tn_resource_in(realm, shape), writer->for_reload ? &(tn_design){0} : NULL);
    }
    put_mailbag(writer, &realm->later);
    put_mailbag(writer, &realm->posted);
}

// ---- The rest ----

static void put_game(writing *writer) {
    const tn_course *course = &writer->runtime->course;
    put(writer, (uint64_t)writer->runtime->tick_rate);
    put(writer, course->seed);
    put(writer, (course->scene_is_new ? TN_SCENE_IS_NEW : 0U) | (course->is_suspended ? TN_IS_SUSPENDED : 0U) |
                    (course->has_used_chance ? TN_HAS_USED_CHANCE : 0U));
    put_text(writer, writer->catalog->scenes.items[course->scene.id].name);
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
            tn_encode_float(&writer->out, writer->runtime->held.axes[player * catalog->axes.count + i]);
    }
}

static void put_worlds(writing *writer) {
    const tn_runtime *runtime = writer->runtime;
    uint32_t count = 0;
    TN_EACH_STATE_REALM(realm, runtime) count++;
    put(writer, count);
    TN_EACH_STATE_REALM(realm, runtime) put_string(writer, realm->desc->name);
    TN_EACH_STATE_REALM(realm, runtime) put_realm(writer, realm);
    count = 0;
    for (uint32_t i = 0; i < runtime->bridges.count; i++) count += tn_is_state_bridge(&runtime->bridges.items[i]);
    put(writer, count);
    for (uint32_t i = 0; i < runtime->bridges.count; i++) {
        const tn_bridge *bridge = &runtime->bridges.items[i];
        if (!tn_is_state_bridge(bridge)) continue;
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
    tn_encoder part = {.allocator = writer->out.allocator};
    tn_status status = TN_OK;
    put(writer, writer->for_reload ? 0 : setup->states.count);
    for (uint32_t i = 0; !writer->for_reload && !status && i < setup->states.count; i++) {
        const tn_state_desc *state = &setup->states.items[i];
        part.bytes.count = 0;
        status = state->save(state->user, &writer->runtime->realms[0].writer.step, (tn_output){tn_encode_bytes, &part});
        put_string(writer, state->name);
        tn_encode_block(&writer->out, part.bytes.items, part.bytes.count);
    }
    writer->out.failed |= part.failed;
    tn_array_free(part.allocator, &part.bytes);
    return status;
}

tn_status tn_write_image(tn_runtime *runtime, bool for_reload, tn_encoder *image) {
    writing writer = {.runtime = runtime,
                      .catalog = &runtime->knowledge->catalog,
                      .for_reload = for_reload,
                      .out.allocator = runtime->allocator};
    writer.memory = tn_find_shape(runtime->knowledge, "BrainMemory");
    writer.out.failed = for_reload && !tn_index_placements(runtime, &writer.placements);
    put_game(&writer);
    describe_content(&writer);
    put_input(&writer);
    put_worlds(&writer);
    tn_status status = put_libraries(&writer);
    tn_encode(image, tn_interner_count(&writer.strings));
    for (uint32_t id = 0; id < tn_interner_count(&writer.strings); id++)
        tn_encode_string(image, tn_interned(&writer.strings, id));
    tn_encode_bytes(image, writer.out.bytes.items, writer.out.bytes.count);
    if (!status && (image->failed || writer.out.failed))
        status = tn_fail(runtime->log, TN_OUT_OF_MEMORY, "memory ran out while the game's state was written");
    tn_array_free(runtime->allocator, &writer.out.bytes);
    tn_array_free(runtime->allocator, &writer.shapes);
    tn_array_free(runtime->allocator, &writer.grants);
    tn_array_free(runtime->allocator, &writer.unwound);
    tn_map_free(runtime->allocator, &writer.placements);
    tn_interner_free(runtime->allocator, &writer.strings);
    return status;
}

static tn_status save(tn_runtime *runtime, const char *path, tn_output output) {
    tn_status status = path || output.write ? tn_check_idle(runtime, "tn_save") : TN_BAD_ARGUMENT;
    if (status) return status;
    tn_encoder image = {.allocator = runtime->allocator};
    status = tn_write_image(runtime, false, &image);
    if (!status) status = tn_seal(runtime, TN_SAVE_FILE, &image, path, output);
    tn_array_free(runtime->allocator, &image.bytes);
    return status;
}

tn_status tn_save(tn_runtime *runtime, tn_output output) {
    return save(runtime, NULL, output);
}

tn_status tn_save_file(tn_runtime *runtime, const char *path) {
    return save(runtime, path, (tn_output){0});
}
