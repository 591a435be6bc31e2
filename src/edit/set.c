// The commands that set fields and place beings: set, move and spawn.
#include "editing.h"

#include "world/materialize.h"
#include "world/names.h"

// Some fields of one component, and the texts that were typed for them.
typedef struct assignment {
    tn_editing *edit;
    tn_level_edit placement; // names it, and no field; it has no scene for an entity that is in no file
    tn_shape shape;
    uint32_t count;
    const char *typed[2];
    const tn_node *nodes[2]; // those texts, read
    const tn_field_record *fields[2];
    const char *part;   // the path into the one field, or NULL
    const uint8_t *old; // the whole component as it was
    uint8_t *value;     // and as it will be
} assignment;

static bool read_assignment(tn_editing *edit, tn_runner *runner, const void *old, assignment *change) {
    change->edit = edit;
    change->old = old;
    change->value = tn_arena_copy(&edit->document.arena, old, tn_shape_record_of(edit->knowledge, change->shape)->size);
    if (!change->value) return tn_edit_exhausted(edit);
    for (uint32_t i = 0; i < change->count; i++) {
        const tn_node *node = change->nodes[i] = tn_read_typed(edit, change->typed[i]);
        tn_site site = {&edit->knowledge->catalog, change->shape, change->fields[i]};
        if (!node || !tn_read_part(edit, runner, site, change->part, node, change->value + site.field->offset))
            return false;
    }
    return true;
}

static bool is_typed(const assignment *change, const tn_field_record *field) {
    return field == change->fields[0] || field == change->fields[1];
}

// A field that an earlier edit set stays, as it will when the scene's file holds both.
static bool is_set_by_hand(void *user, const tn_field_record *field) {
    const assignment *change = user;
    const tn_editing *edit = change->edit;
    if (is_typed(change, field)) return true;
    for (uint32_t i = 0; change->placement.scene && i < tn_applied_level_edits(edit->editor); i++) {
        const tn_level_edit *earlier = &edit->editor->level_edits.items[i];
        if (earlier->kind == TN_OVERRIDE_FIELD && strcmp(earlier->field, tn_field_name(edit, field)) == 0 &&
            strcmp(earlier->shape, tn_shape_name(edit->knowledge, change->shape)) == 0 &&
            strcmp(earlier->name, change->placement.name) == 0 && strcmp(earlier->scene, change->placement.scene) == 0)
            return true;
    }
    return false;
}

static void refuse_follower(void *user, const tn_refusal *refusal) {
    const assignment *change = user;
    tn_refuse_edit(change->edit, refusal->status, "%s", refusal->objection.message);
}

static bool fill_defaults(assignment *change, const void *old, tn_row_id row) {
    return tn_fill_defaults(&(tn_assignment){.catalog = &change->edit->knowledge->catalog,
                                             .shape = change->shape,
                                             .value = change->value,
                                             .before = old,
                                             .row = row,
                                             .is_bounded = true,
                                             .is_given = is_set_by_hand,
                                             .refuse = refuse_follower,
                                             .user = change});
}

// Content cannot hold a component.
static bool add_field_edits(tn_editing *edit, tn_runner *runner, tn_level_edit like, const assignment *change) {
    if (tn_shape_record_of(edit->knowledge, change->shape)->kind != TN_ASPECT || !like.scene) return true;
    like.kind = TN_OVERRIDE_FIELD;
    like.shape = tn_shape_name(edit->knowledge, change->shape);
    for (uint32_t i = 0; i < change->count; i++) {
        tn_site site = {&edit->knowledge->catalog, change->shape, change->fields[i]};
        tn_set_field set = {site.field, change->old + site.field->offset, change->value + site.field->offset,
                            change->nodes[i]};
        like.field = tn_field_name(edit, site.field);
        if (!tn_name_parts(edit, runner, site, change->part, set.after, &like.part) ||
            !tn_add_overrides(edit, runner, like, set))
            return false;
    }
    return true;
}

typedef struct field_list {
    const tn_field_record **items;
    uint32_t count;
} field_list;

// Those that were typed, and then those that followed.
static bool list_changed(const assignment *change, const uint8_t *old, field_list *changed) {
    const tn_catalog *catalog = &change->edit->knowledge->catalog;
    tn_range followers = tn_followers_of(catalog, change->shape);
    changed->items = tn_arena_allocate(&change->edit->document.arena,
                                       sizeof(const tn_field_record *) * (change->count + followers.count));
    if (!changed->items) return tn_edit_exhausted(change->edit);
    for (uint32_t i = 0; i < change->count; i++) changed->items[changed->count++] = change->fields[i];
    for (uint32_t i = followers.first; i < followers.first + followers.count; i++) {
        const tn_field_record *field = &catalog->fields.items[catalog->followers.items[i].field];
        if (!is_typed(change, field) && memcmp(old + field->offset, change->value + field->offset, field->size) != 0)
            changed->items[changed->count++] = field;
    }
    return true;
}

static void put_restore(tn_buffer *out, tn_target target, tn_shape shape, field_list fields, const uint8_t *value) {
    tn_json json = {.out = out};
    tn_put(out, "restore ");
    tn_json_begin_array(&json, NULL);
    tn_put_snapshot_fields(&json, target, shape, fields.items, fields.count, value);
    tn_json_end_array(&json);
}

// `words` are those of the line that follow the entity.
//
// In a redo or a recording this line sets its own fields and no others, since the editor that made it knew what had
// been set by hand. So an edit that other fields followed is remembered as all of their values.
static bool assign(tn_editing *edit, const char *verb, tn_target target, const char *words, assignment *change) {
    const tn_step *step = &target.runner->reader.step;
    uint8_t *live = tn_need_component(edit, target, change->shape);
    if (!live || !read_assignment(edit, target.runner, live, change)) return false;
    change->placement = (tn_level_edit){.scene = tn_placing_scene(target), .name = tn_entity_name(step, target.entity)};
    if (edit->is_new && !fill_defaults(change, live, tn_row_id_of(step, target.entity))) return false;
    field_list changed = {0};
    if (!list_changed(change, live, &changed)) return false;
    put_restore(&edit->backward, target, change->shape, changed, live);
    if (changed.count > change->count) {
        put_restore(&edit->forward, target, change->shape, changed, change->value);
    } else {
        tn_put_format(&edit->forward, "%s ", verb);
        tn_put_entity_word(&edit->forward, step, target.entity);
        tn_put(&edit->forward, words);
    }
    if (!add_field_edits(edit, target.runner, change->placement, change) || !tn_prepare_undo(edit)) return false;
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
    change.part = tn_split_path(edit, &field);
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
    tn_range placements = catalog->scenes.items[edit->runtime->game_state.scene.id].placements;
    for (uint32_t i = placements.first; i < placements.first + placements.count; i++) {
        if (is_same_name(name, tn_catalog_text(catalog, catalog->placements.items[i].name))) return true;
    }
    for (uint32_t i = 0; i < tn_applied_level_edits(edit->editor); i++) {
        const tn_level_edit *level_edit = &edit->editor->level_edits.items[i];
        if (level_edit->kind != TN_PAINT && is_same_name(name, level_edit->name)) return true;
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
    return read_assignment(edit, edit->runtime->runners, start, &place->position) &&
           fill_defaults(&place->position, start, (tn_row_id){.being = place->being}) && take_name(edit, place);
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
    const char *scene = tn_scene_name(edit->knowledge, edit->runtime->game_state.scene);
    tn_level_edit level_edit = {.kind = TN_ADD_PLACEMENT, .scene = scene, .name = place->name, .value = being};
    return tn_add_level_edit(edit, level_edit) &&
           (!place->position.count || add_field_edits(edit, edit->runtime->runners, level_edit, &place->position)) &&
           tn_prepare_undo(edit);
}

bool tn_spawn_command(tn_editing *edit) {
    placing place = {0};
    if (!take_placing(edit, &place) || !note_placing(edit, &place)) return false;
    tn_runner *runner = edit->runtime->runners;
    tn_world *world = &runner->world;
    tn_name name = {.scene = edit->runtime->game_state.scene};
    if (!tn_pool_text(world->pool, place.name, &name.text)) return tn_edit_exhausted(edit);
    tn_entity entity = tn_materialize(world, place.being);
    uint32_t slot = tn_slot_of(entity);
    bool is_whole =
        entity.bits && tn_give_name(world, slot, name) &&
        (!place.position.count || tn_add_component(world, slot, place.position.shape, place.position.value));
    if (entity.bits && !is_whole) tn_remove_entity(world, slot, TN_NO_GRAVES);
    tn_tell_caches(runner);
    if (!is_whole) return tn_edit_exhausted(edit);
    tn_put_word(&edit->out, place.name);
    tn_put(&edit->out, "\n");
    return true;
}
