// The commands that set fields and place beings: set, move and spawn.
#include "editing.h"

#include "world/materialize.h"
#include "world/names.h"

// Some fields of one component, and the texts that were typed for them.
typedef struct assignment {
    tn_shape shape;
    uint32_t count;
    const char *typed[2];
    const tn_field_record *fields[2];
    uint8_t *value; // the whole component as it will be
} assignment;

static bool read_assignment(tn_editing *edit, tn_realm *realm, const void *old, assignment *change) {
    change->value = tn_arena_copy(&edit->document.arena, old, tn_shape_record_of(edit->knowledge, change->shape)->size);
    if (!change->value) return tn_edit_exhausted(edit);
    for (uint32_t i = 0; i < change->count; i++) {
        const tn_node *node = tn_read_typed(edit, change->typed[i]);
        tn_site site = {&edit->knowledge->catalog, change->shape, change->fields[i]};
        if (!node || !tn_read_field(edit, realm, site, node, change->value + site.field->offset)) return false;
    }
    return true;
}

// Content cannot hold a component, nor the handle of an entity that no scene placed.
static bool revise_fields(tn_editing *edit, const tn_realm *realm, tn_revision revision, const assignment *change) {
    if (tn_shape_record_of(edit->knowledge, change->shape)->kind != TN_ASPECT) return true;
    bool holds_entities = edit->knowledge->shape_holds[change->shape.id] & 1U << TN_ENTITY;
    tn_buffer text = {.allocator = edit->out.allocator};
    tn_json_writer writer = tn_value_writer(&text, realm);
    revision.kind = TN_OVERRIDE_FIELD;
    revision.shape = tn_shape_name(edit->knowledge, change->shape);
    for (uint32_t i = 0; i < change->count; i++) {
        tn_buffer_clear(&text);
        tn_put_json_field(&writer, change->fields[i], change->value + change->fields[i]->offset);
        revision.field = tn_field_name(edit, change->fields[i]);
        revision.value = tn_buffer_text(&text);
        if (text.status) tn_edit_exhausted(edit);
        if (!holds_entities || !strstr(revision.value, "\"#")) tn_revise(edit, revision);
    }
    (void)tn_buffer_finish(&text);
    return !edit->status;
}

static void put_old_fields(tn_editing *edit, tn_target target, const assignment *change, const uint8_t *old) {
    tn_buffer *out = &edit->backward;
    tn_json_writer writer = tn_value_writer(out, target.realm);
    tn_put(out, "restore [");
    tn_open_remains(out, target);
    tn_put_format(out, "\"%s\": {", tn_shape_name(edit->knowledge, change->shape));
    for (uint32_t i = 0; i < change->count; i++) {
        tn_put_format(out, "%s\"%s\": ", i ? ", " : "", tn_field_name(edit, change->fields[i]));
        tn_put_json_field(&writer, change->fields[i], old + change->fields[i]->offset);
    }
    tn_put(out, "}}}]");
}

// `words` are those of the line that follow the entity.
static bool assign(tn_editing *edit, const char *verb, tn_target target, const char *words, assignment *change) {
    const tn_step *step = &target.realm->reader.step;
    uint8_t *live = tn_need_component(edit, target, change->shape);
    if (!live || !read_assignment(edit, target.realm, live, change)) return false;
    tn_put_format(&edit->forward, "%s ", verb);
    tn_put_entity_word(&edit->forward, step, target.entity);
    tn_put(&edit->forward, words);
    put_old_fields(edit, target, change, live);
    tn_revision revision = {.scene = tn_placing_scene(target), .name = tn_entity_name(step, target.entity)};
    if (!revise_fields(edit, target.realm, revision, change) || !tn_prepare_deed(edit)) return false;
    memcpy(live, change->value, tn_shape_record_of(edit->knowledge, change->shape)->size);
    return true;
}

bool tn_set_command(tn_editing *edit) {
    tn_target target;
    if (!tn_take_target(edit, &target)) return false;
    const char *words = edit->rest;
    const char *path = tn_take_word(edit);
    const char *field = path ? tn_split_path(edit, &path) : NULL;
    if (!field || tn_at_end(edit)) return tn_show_usage(edit);
    assignment change = {.count = 1, .typed = {edit->rest}};
    if (!tn_need_shape(edit, path, &change.shape)) return false;
    change.fields[0] = tn_need_field(edit, change.shape, field);
    return change.fields[0] && assign(edit, "set", target, words, &change);
}

static bool take_position(tn_editing *edit, assignment *change) {
    if (!tn_need_shape(edit, "Position", &change->shape)) return false;
    for (change->count = 0; change->count < 2; change->count++) {
        change->typed[change->count] = tn_take_word(edit);
        change->fields[change->count] = tn_need_field(edit, change->shape, change->count ? "y" : "x");
    }
    return !edit->status;
}

bool tn_move_command(tn_editing *edit) {
    tn_target target;
    if (!tn_take_target(edit, &target)) return false;
    const char *words = edit->rest;
    assignment change = {0};
    return take_position(edit, &change) && tn_expect_end(edit) && assign(edit, "move", target, words, &change);
}

// ---- Spawning ----

typedef struct placing {
    tn_being being;
    const char *name;
    assignment position; // of no fields when none was given
} placing;

static bool is_same_name(const char *one, const char *other) {
    return tn_same_but_case(one, strlen(one), other);
}

// A placement that has died in play, or that an edit removed, still holds its name.
static bool is_name_taken(const tn_editing *edit, const char *name) {
    const tn_catalog *catalog = &edit->knowledge->catalog;
    if (tn_find_entity(tn_reader(edit->runtime, NULL), name).bits) return true;
    if (!edit->is_new) return false;
    tn_range placements = catalog->scenes.items[edit->runtime->course.scene.id].placements;
    for (uint32_t i = placements.first; i < placements.first + placements.count; i++) {
        if (is_same_name(name, tn_catalog_text(catalog, catalog->placements.items[i].name))) return true;
    }
    for (uint32_t i = 0; i < tn_standing_revisions(edit->editor); i++) {
        const tn_revision *revision = &edit->editor->revisions.items[i];
        if (revision->kind != TN_PAINT && is_same_name(name, revision->name)) return true;
    }
    return false;
}

static const char *invent_name(tn_editing *edit, const char *being) {
    size_t size = strlen(being) + sizeof "_4294967295";
    char *name = tn_arena_allocate(&edit->document.arena, size);
    if (!name) tn_edit_exhausted(edit);
    for (unsigned number = 1; name; number++) {
        (void)snprintf(name, size, "%s_%u", being, number);
        if (!is_name_taken(edit, name)) break;
    }
    return name;
}

static bool take_name(tn_editing *edit, placing *place) {
    if (tn_at_end(edit)) {
        place->name = invent_name(edit, tn_being_name(edit->knowledge, place->being));
        return place->name != NULL;
    }
    const char *as = tn_take_word(edit);
    if (!as || strcmp(as, "as") != 0) return tn_show_usage(edit);
    const char *name = place->name = tn_take_word(edit);
    if (!name || !tn_expect_end(edit)) return false;
    if (!*name || *name == '$' || is_same_name(name, "none")) {
        return tn_refuse_edit(edit, TN_BAD_NAME, "a placement's name may not be empty, be 'none' or start with $");
    }
    return !is_name_taken(edit, name) ||
           tn_refuse_edit(edit, TN_DUPLICATE_NAME, "this scene already has a placement named '%.80s'", name);
}

static bool take_placing(tn_editing *edit, placing *place) {
    const char *being = tn_take_word(edit);
    if (!being) return false;
    place->being = tn_find_being(edit->knowledge, being);
    if (!place->being.id) {
        tn_suggestion suggestion = {.typed = being};
        return tn_refuse_edit(edit, TN_UNKNOWN_NAME, "there is no being '%.80s'%s", being,
                              tn_suggest_name(edit->knowledge, TN_BEING_NAMES, &suggestion));
    }
    if (tn_at_end(edit) || strncmp(edit->rest, "as ", strlen("as ")) == 0) return take_name(edit, place);
    if (!take_position(edit, &place->position)) return false;
    const void *start = tn_being_aspect(edit->knowledge, place->being, place->position.shape);
    if (!start) start = tn_shape_defaults(edit->knowledge, place->position.shape);
    return read_assignment(edit, edit->runtime->realms, start, &place->position) && take_name(edit, place);
}

static bool note_placing(tn_editing *edit, const placing *place) {
    const char *being = tn_being_name(edit->knowledge, place->being);
    tn_put(&edit->forward, "spawn ");
    tn_put_word(&edit->forward, being);
    for (uint32_t i = 0; i < place->position.count; i++) {
        tn_put(&edit->forward, " ");
        tn_put_word(&edit->forward, place->position.typed[i]);
    }
    tn_put(&edit->forward, " as ");
    tn_put_word(&edit->forward, place->name);
    tn_put(&edit->backward, "delete ");
    tn_put_word(&edit->backward, place->name);
    const char *scene = tn_scene_name(edit->knowledge, edit->runtime->course.scene);
    tn_revision revision = {.kind = TN_PLACE, .scene = scene, .name = place->name, .value = being};
    return tn_revise(edit, revision) &&
           (!place->position.count || revise_fields(edit, edit->runtime->realms, revision, &place->position)) &&
           tn_prepare_deed(edit);
}

bool tn_spawn_command(tn_editing *edit) {
    placing place = {0};
    if (!take_placing(edit, &place) || !note_placing(edit, &place)) return false;
    tn_realm *realm = edit->runtime->realms;
    tn_world *world = &realm->world;
    tn_name name = {.scene = edit->runtime->course.scene};
    if (!tn_pool_text(world->pool, place.name, &name.text)) return tn_edit_exhausted(edit);
    tn_entity entity = tn_materialize(world, place.being);
    uint32_t slot = tn_slot_of(entity);
    bool is_whole =
        entity.bits && tn_give_name(world, slot, name) &&
        (!place.position.count || tn_add_component(world, slot, place.position.shape, place.position.value));
    if (entity.bits && !is_whole) tn_remove_entity(world, slot, TN_NO_GRAVES);
    tn_tell_caches(realm);
    if (!is_whole) return tn_edit_exhausted(edit);
    tn_put_word(&edit->out, place.name);
    tn_put(&edit->out, "\n");
    return true;
}
