#include "playing.h"

#include <tenet/decision.h>
#include <tenet/kit.h>

#include <stdlib.h>

static const char shapes[] = "aspects:\n"
                             "  Health: {max: integer, now: {type: integer, default: max}}\n"
                             "  Kit:\n"
                             "    speed: number = 1\n"
                             "    wide: {type: integer, default: 0, max: 9223372036854775807}\n"
                             "    word: text = hi\n"
                             "    edge: stop | wrap = stop\n"
                             "    way: {type: vector2, default: [0, 0]}\n"
                             "    prey: {type: ref Beast, default: none}\n"
                             "    aim: entity\n"
                             "    pack: list of entity\n"
                             "    loot: {type: list, of: {name: text, count: integer = 1}}\n"
                             "concepts: {Beast: [Health]}\n"
                             "resources: {Score: {points: integer = 0}}\n"
                             "signals: {Poke: {target: entity, force: integer}}\n"
                             "events: {DoorOpened: {n: integer}}\n"
                             "beings:\n"
                             "  rat: {$concepts: [Beast], Health: {max: 4}, Kit: {}}\n"
                             "  stone: {}\n";

void write_game(const char *script) {
    put_scratch_file("game/tenet.yaml", "name: game\ntick_rate: 10\ninput: {jump: [Space]}\n");
    put_scratch_file("game/content/shapes.yaml", shapes);
    put_scratch_file("game/scripts/main.lua", script);
}

static tn_knowledge *bake(playing *game) {
    const tn_format_reader *reader = tn_lua_reader();
    tn_bake_desc desc = {.paths = (const char *[]){"game"},
                         .path_count = 1,
                         .readers = &reader,
                         .reader_count = 1,
                         .log = log_into(&game->log)};
    desc.builtins = tn_kit_packages(&desc.builtin_count);
    return tn_bake(&desc);
}

static tn_setup *set_up(playing *game, const tn_knowledge *knowledge) {
    tn_setup *setup = tn_setup_new(&(tn_setup_desc){.knowledge = knowledge, .log = log_into(&game->log)});
    tn_add_kit(setup, NULL);
    tn_add_decisions(setup, NULL);
    tn_add_scripts(setup, game->scripts);
    if (game->add_systems) game->add_systems(setup);
    return setup;
}

playing *new_game(void) {
    playing *game = calloc(1, sizeof *game);
    assert_non_null(game);
    return game;
}

bool try_to_start(playing *game) {
    game->knowledge = bake(game);
    if (!game->knowledge) return false;
    game->scripts = tn_scripts_new(&(tn_scripts_desc){.print = output_into(&game->printed),
                                                      .most_instructions = 1000000,
                                                      .most_bytes = 32 << 20,
                                                      .allocator = game->allocator});
    tn_add_kit_helpers(game->scripts);
    if (game->add_functions) game->add_functions(game->scripts);
    game->runtime = tn_runtime_new(set_up(game, game->knowledge));
    return game->runtime != NULL;
}

playing *start_game(const char *script) {
    if (script) write_game(script);
    playing *game = new_game();
    bool has_started = try_to_start(game);
    assert_silent(&game->log);
    assert_true(has_started);
    return game;
}

void end_game(playing *game) {
    tn_runtime_free(game->runtime);
    tn_scripts_free(game->scripts);
    tn_knowledge_free(game->knowledge);
    free(game->printed.text);
    free(game);
}

void run_ticks(playing *game, int ticks) {
    for (int i = 0; i < ticks; i++) tn_single_step(game->runtime);
}

bool reload(playing *game) {
    tn_knowledge *fresh = bake(game);
    bool is_done = fresh && tn_reload(&game->runtime, set_up(game, fresh)) == TN_OK;
    tn_knowledge_free(is_done ? game->knowledge : fresh);
    if (is_done) game->knowledge = fresh;
    return is_done;
}

playing *fork_by_save(playing *game) {
    assert_int_equal(tn_save_file(game->runtime, "fork.save"), TN_OK);
    playing *fork = start_game(NULL);
    assert_int_equal(tn_load(fork->runtime, &(tn_load_desc){.path = "fork.save"}), TN_OK);
    return fork;
}

void check_printed(playing *game, const char *expected, const char *file, int line) {
    _assert_string_equal(game->printed.size ? game->printed.text : "", expected, file, line);
    game->printed.size = 0;
}

static playing *run_body(const char *body) {
    char script[4096];
    (void)snprintf(script, sizeof script, "function on_start() %s\nend", body);
    playing *game = start_game(script);
    run_ticks(game, 1);
    return game;
}

void expect_output(const char *body, const char *printed) {
    playing *game = run_body(body);
    assert_silent(&game->log);
    assert_printed(game, printed);
    end_game(game);
}

void expect_error(const char *body, tn_status status, const char *words) {
    playing *game = run_body(body);
    if (game->log.count != 1 || game->log.items[0].line != 1) print_error("in: %s\n", body);
    assert_int_equal(game->log.items[0].line, 1);
    assert_string_equal(game->log.items[0].file, "game/scripts/main.lua");
    assert_heard(&game->log, status, words);
    assert_printed(game, "");
    end_game(game);
}
