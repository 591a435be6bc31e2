#include "playing.h"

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

void write_format(int format) {
    char manifest[128];
    (void)snprintf(manifest, sizeof manifest, "name: game\ntick_rate: 10\ninput: {jump: [Space]}\nformat: %d\n",
                   format);
    put_scratch_file("game/tenet.yaml", manifest);
}

void write_game(const char *script) {
    put_scratch_file("game/tenet.yaml", "name: game\ntick_rate: 10\ninput: {jump: [Space]}\n");
    put_scratch_file("game/content/shapes.yaml", shapes);
    put_scratch_file("game/scripts/main.lua", script);
}

static void add_functions(tn_scripts *scripts, void *user) {
    const playing *game = user;
    if (game->add_functions) game->add_functions(scripts);
}

static void add_systems(tn_setup *setup, void *user) {
    const playing *game = user;
    if (game->add_systems) game->add_systems(setup);
}

static void follow_play(playing *game) {
    game->knowledge = game->play->knowledge;
    game->scripts = game->play->scripts;
    game->runtime = game->play->runtime;
}

playing *new_game(void) {
    playing *game = calloc(1, sizeof *game);
    assert_non_null(game);
    return game;
}

bool try_to_start(playing *game) {
    static const char *const folder = "game";
    game->play = tn_play_new(&(tn_play_desc){
        .content = {.paths = &folder, .path_count = 1},
        .scripts = {.print = output_into(&game->printed),
                    .most_instructions = 1000000,
                    .most_bytes = 32 << 20,
                    .allocator = game->allocator},
        .add_functions = add_functions,
        .add_systems = add_systems,
        .user = game,
        .log = log_into(&game->log),
    });
    if (game->play) follow_play(game);
    return game->play != NULL;
}

playing *start_game(const char *script) {
    if (script) write_game(script);
    playing *game = new_game();
    bool has_started = try_to_start(game);
    assert_silent(&game->log);
    assert_true(has_started);
    return game;
}

playing *start_in_format(int format, const char *script) {
    write_game(script);
    write_format(format);
    return start_game(NULL);
}

void end_game(playing *game) {
    tn_play_free(game->play);
    free(game->printed.text);
    free(game);
}

void run_ticks(playing *game, int ticks) {
    for (int i = 0; i < ticks; i++) tn_single_step(game->runtime);
}

bool reload(playing *game) {
    bool is_done = tn_play_reload(game->play, NULL) == TN_OK;
    follow_play(game);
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

static playing *run_body(int format, const char *body) {
    char script[4096];
    (void)snprintf(script, sizeof script, "function on_start() %s\nend", body);
    playing *game = start_in_format(format, script);
    run_ticks(game, 1);
    return game;
}

void expect_output(const char *body, const char *printed) {
    playing *game = run_body(1, body);
    assert_silent(&game->log);
    assert_printed(game, printed);
    end_game(game);
}

void expect_error(const char *body, tn_status status, const char *words) {
    expect_error_in_format(1, body, status, words);
}

void expect_error_in_format(int format, const char *body, tn_status status, const char *words) {
    playing *game = run_body(format, body);
    if (game->log.count != 1 || game->log.items[0].line != 1) print_error("in: %s\n", body);
    assert_int_equal(game->log.items[0].line, 1);
    assert_string_equal(game->log.items[0].file, "game/scripts/main.lua");
    assert_heard(&game->log, status, words);
    assert_printed(game, "");
    end_game(game);
}
