#include "arena.h"

#include <stdlib.h>
#include <string.h>

static tn_knowledge *bake_game(const char *game, const char *change, heard *diagnostics) {
    tn_memory_file file = {"change.yaml", change, strlen(change)};
    tn_bake_desc desc = {.paths = (const char *[]){game},
                         .path_count = 1,
                         .files = &file,
                         .file_count = 1,
                         .log = log_into(diagnostics)};
    desc.builtins = tn_kit_packages(&desc.builtin_count);
    return tn_bake(&desc);
}

tn_knowledge *bake_arena(const char *change, heard *diagnostics) {
    return bake_game(ARENA, change, diagnostics);
}

arena *open_arena_with(arena_desc desc) {
    arena *played = present(calloc(1, sizeof *played));
    played->knowledge = bake_game(desc.game ? desc.game : ARENA, desc.change, &played->diagnostics);
    assert_silent(&played->diagnostics);
    tn_setup *setup = tn_setup_new(&(tn_setup_desc){.knowledge = played->knowledge,
                                                    .omit_presentation = desc.omit_presentation,
                                                    .threads = desc.threads,
                                                    .always_thread = true,
                                                    .allocator = desc.allocator,
                                                    .log = log_into(&played->diagnostics)});
    tn_add_kit(setup, &(tn_kit_desc){.all_pairs = desc.all_pairs, .no_avx2 = desc.no_avx2});
    if (desc.system) tn_add_system(setup, desc.system);
    played->runtime = tn_runtime_new(setup);
    assert_silent(&played->diagnostics);
    played->game = tn_writer(played->runtime, NULL);
    return played;
}

void close_arena(arena *played) {
    assert_silent(&played->diagnostics);
    tn_runtime_free(played->runtime);
    tn_knowledge_free(played->knowledge);
    free(played);
}

void play(arena *played, int ticks) {
    for (int i = 0; i < ticks; i++) tn_single_step(played->runtime);
    assert_silent(&played->diagnostics);
}

void tilt_stick(arena *played, float x, float y) {
    tn_push_axis(played->runtime, 0, tn_find_axis(played->knowledge, "move_x"), x);
    tn_push_axis(played->runtime, 0, tn_find_axis(played->knowledge, "move_y"), y);
}

int count_of(const arena *played, const char *being) {
    tn_query query;
    assert_int_equal(
        tn_make_query(played->knowledge, &(tn_query_desc){.with = TN_TYPES(Position)}, tn_log_nowhere(), &query),
        TN_OK);
    int count = 0;
    for (tn_batch batch = {0}; tn_next_in(played->game, &query, &batch);) {
        for (int i = 0; i < batch.count; i++)
            count +=
                tn_being_of(played->game, tn_entity_at(&batch, i)).id == tn_find_being(played->knowledge, being).id;
    }
    return count;
}

tn_entity spawn_at(arena *played, const char *being, float x, float y) {
    tn_entity entity = tn_spawn(played->game, tn_find_being(played->knowledge, being));
    tn_grant(played->game, entity, Position, &(Position){x, y});
    return entity;
}

void *present(void *component) {
    assert_non_null(component);
    return component;
}

bool is_there(const arena *played, const char *name) {
    return tn_alive(played->game, tn_find_entity(played->game, name));
}
