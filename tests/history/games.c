// Making, changing and looking into the tests' games.
#include "games.h"

#include "history/history.h"

#include <tenet/bake.h>
#include <tenet/decision.h>

static tn_knowledge *bake(played *game, const char *yaml) {
    const tn_memory_file file = {"game.yaml", yaml, yaml ? strlen(yaml) : 0};
    const char *const pond = HISTORY_TESTS "/pond";
    tn_knowledge *knowledge = tn_bake(&(tn_bake_desc){
        .paths = &pond, .path_count = !yaml, .files = &file, .file_count = !!yaml, .log = log_into(&game->said)});
    if (!knowledge) assert_silent(&game->said);
    return knowledge;
}

static tn_setup *set_up(played *game, const tn_knowledge *knowledge) {
    tn_setup_desc desc = game->desc;
    desc.knowledge = knowledge;
    desc.log = log_into(&game->said);
    desc.allocator = allocator_with(&game->account);
    tn_setup *setup = tn_setup_new(&desc);
    if (game->is_pond) add_pond(setup);
    if (!game->is_pond) tn_add_decisions(setup, NULL);
    return setup;
}

void begin(played *game, const char *yaml) {
    game->is_pond = !yaml;
    game->knowledge = bake(game, yaml);
    game->runtime = tn_runtime_new(set_up(game, game->knowledge));
    assert_silent(&game->said);
    assert_non_null(game->runtime);
}

tn_status reload_with(played *game, const char *yaml) {
    tn_knowledge *knowledge = bake(game, yaml);
    tn_status status = tn_reload(&game->runtime, set_up(game, knowledge));
    tn_knowledge_free(status ? knowledge : game->knowledge);
    if (!status) game->knowledge = knowledge;
    return status;
}

void end(played *game) {
    assert_silent(&game->said);
    tn_runtime_free(game->runtime);
    tn_knowledge_free(game->knowledge);
    assert_int_equal(game->account.live_bytes, 0);
    game->runtime = NULL;
    game->knowledge = NULL;
}

void run_ticks(played *game, int ticks) {
    if (game->is_pond) (void)play_pond(game->runtime, ticks);
    for (int i = 0; !game->is_pond && i < ticks; i++) tn_single_step(game->runtime);
    assert_silent(&game->said);
}

tn_step *writer_of(played *game) {
    return tn_writer(game->runtime, NULL);
}

static tn_entity child_named(const tn_step *step, tn_entity parent, const char *name) {
    tn_entity child = tn_first_child_of(step, parent);
    while (child.bits && !(tn_entity_name(step, child) && strcmp(tn_entity_name(step, child), name) == 0))
        child = tn_next_sibling_of(step, child);
    return child;
}

tn_entity entity_of(played *game, const char *path) {
    tn_entity entity = {0};
    for (const char *at = path;; at++) {
        char name[64];
        (void)snprintf(name, sizeof name, "%.*s", (int)strcspn(at, "/"), at);
        entity = at == path ? tn_find_entity(writer_of(game), name) : child_named(writer_of(game), entity, name);
        at += strlen(name);
        if (!*at) return entity;
    }
}

void *field_of(played *game, const char *path, const char *field) {
    tn_field_place place;
    assert_int_equal(tn_locate_field(game->knowledge, field, log_into(&game->said), &place), TN_OK);
    char *value = path ? tn_edit_by_shape(writer_of(game), entity_of(game, path), place.shape)
                       : tn_edit_resource_by_shape(writer_of(game), place.shape);
    assert_non_null(value);
    return value + place.offset;
}

void revoke_from(played *game, const char *path, const char *shape) {
    assert_int_equal(tn_revoke_by_shape(writer_of(game), entity_of(game, path), tn_find_shape(game->knowledge, shape)),
                     TN_OK);
}

static void put_entity_name(const tn_value_printer *printer, tn_entity entity) {
    const char *name = tn_entity_name(printer->user, entity);
    tn_put(printer->out, name ? name : "?");
}

void check_component(played *game, const char *path, const char *shape, const char *json, const char *file, int line) {
    _assert_true(entity_of(game, path).bits != 0, path, file, line);
    tn_shape id = tn_find_shape(game->knowledge, shape);
    const void *value = id.id ? tn_look_by_shape(writer_of(game), entity_of(game, path), id) : NULL;
    tn_buffer out = {.allocator = &(tn_allocator){0}};
    const tn_value_printer printer = {&out, &game->runtime->pool.dictionary, put_entity_name, writer_of(game), false};
    if (value) tn_put_json_shape(&printer, id, value);
    for (uint32_t i = 0; i < out.text.count; i++) {
        if (out.text.items[i] == '"') out.text.items[i] = '\'';
    }
    _assert_string_equal(tn_buffer_text(&out), json ? json : "", file, line);
    (void)tn_buffer_finish(&out);
}

void check_same_state(const played *one, const played *other, const char *file, int line) {
    char place[256];
    if (!tn_find_difference(one->runtime, other->runtime, place, sizeof place)) return;
    print_error("the games differ in %s\n", place);
    _fail(file, line);
}

gathered save_of(played *game) {
    gathered save = {0};
    assert_int_equal(tn_save(game->runtime, output_into(&save)), TN_OK);
    return save;
}

gathered recording_of(played *game) {
    gathered recording = {0};
    assert_int_equal(tn_write_recording(game->runtime, output_into(&recording)), TN_OK);
    return recording;
}

tn_status load_into(played *game, gathered save, bool drop_missing) {
    return tn_load(game->runtime, &(tn_load_desc){"old.save", save.text, save.size, drop_missing});
}

void check_among(const played *game, const char *words, const char *file, int line) {
    for (int i = 0; i < game->said.count; i++) {
        if (strstr(game->said.items[i].message, words)) return;
    }
    print_error("no diagnostic says \"%s\"\n", words);
    check_silent(&game->said, file, line);
    _fail(file, line);
}

void forget_diagnostics(played *game) {
    game->said.count = game->said.errors = game->said.warnings = 0;
}
