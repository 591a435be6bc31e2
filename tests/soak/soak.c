// Plays a game for a long time with random input, rewinds, saves, loads and reloads, and fails if its memory grows.
//
//     soak PACKAGE TICKS
#include <tenet/bake.h>
#include <tenet/kit.h>
#include <tenet/script.h>
#include <tenet/tenet.h>

#include <stdio.h>
#include <stdlib.h>

enum { PARTS = 10, REWIND_EVERY = 997, REWIND_BY = 30, SAVE_EVERY = 5003, RELOAD_EVERY = 20011 };

typedef struct soaking {
    const char *package;
    size_t live_bytes, most_bytes;
    int errors;
    tn_random random;
    tn_knowledge *knowledge;
    tn_scripts *scripts;
    tn_runtime *runtime;
    tn_snapshot *snapshot;
    char *save;
    size_t save_size;
} soaking;

static void *resize(void *user, void *block, size_t old_size, size_t new_size) {
    soaking *game = user;
    game->live_bytes += new_size - old_size;
    if (new_size) return realloc(block, new_size);
    free(block);
    return NULL;
}

static void hear(void *user, const tn_diagnostic *diagnostic) {
    ((soaking *)user)->errors++;
    (void)fprintf(stderr, "%s\n", diagnostic->message);
}

static bool keep_bytes(void *user, const void *bytes, size_t size) {
    soaking *game = user;
    char *longer = realloc(game->save, game->save_size + size);
    if (!longer) return false;
    memcpy(longer + game->save_size, bytes, size);
    game->save = longer;
    game->save_size += size;
    return true;
}

// Bakes the package anew. Each time, the bats' speed is a little different.
static tn_setup *set_up(soaking *game) {
    char tuning[64];
    (void)snprintf(tuning, sizeof tuning, "bat.MovementProfile.speed=%u", 50 + tn_random_below(&game->random, 20));
    tn_bake_desc content = {.paths = &game->package,
                            .path_count = 1,
                            .sets = (const char *[]){tuning},
                            .set_count = 1,
                            .readers = (const tn_format_reader *[]){tn_lua_reader()},
                            .reader_count = 1,
                            .allocator = {resize, game},
                            .log = {hear, game}};
    content.builtins = tn_kit_packages(&content.builtin_count);
    game->knowledge = tn_bake(&content);
    tn_setup *setup = tn_setup_new(
        &(tn_setup_desc){.knowledge = game->knowledge, .allocator = content.allocator, .log = content.log});
    tn_add_kit(setup, NULL);
    tn_add_scripts(setup, game->scripts);
    return setup;
}

static void push_random_input(soaking *game) {
    if (tn_random_below(&game->random, 12)) return;
    tn_action action = {1 + tn_random_below(&game->random, 4)};
    bool is_pause = action.id == tn_find_action(game->knowledge, "pause").id;
    tn_push_action(game->runtime, 0, action, tn_random_below(&game->random, is_pause ? 40 : 2) == 0);
    const char *axis = tn_random_below(&game->random, 2) ? "move_x" : "move_y";
    tn_push_axis(game->runtime, 0, tn_find_axis(game->knowledge, axis), (float)tn_random_below(&game->random, 3) - 1);
}

static void play_tick(soaking *game, long tick) {
    push_random_input(game);
    tn_single_step(game->runtime);
    while (tn_next_request(game->scripts).kind) continue;
    if (tick % REWIND_EVERY == 0) tn_take_snapshot(game->runtime, &game->snapshot);
    if (tick % REWIND_EVERY == REWIND_BY && game->snapshot) tn_restore(game->runtime, game->snapshot);
    if (tick % REWIND_EVERY <= REWIND_BY) return; // a load or a reload would end the snapshot
    if (tick % SAVE_EVERY == 0) {
        game->save_size = 0;
        tn_save(game->runtime, (tn_output){keep_bytes, game});
        tn_load(game->runtime, &(tn_load_desc){.bytes = game->save, .size = game->save_size});
    }
    if (tick % RELOAD_EVERY == 0) {
        tn_knowledge *earlier = game->knowledge;
        if (tn_reload(&game->runtime, set_up(game)) == TN_OK) tn_knowledge_free(earlier);
    }
}

int main(int count, char **arguments) {
    if (count != 3) return 2;
    soaking game = {.package = arguments[1], .random = {1}};
    // Lua takes its whole heap at once, so it is not counted. A small one makes a leak there an error.
    game.scripts = tn_scripts_new(&(tn_scripts_desc){.most_bytes = (size_t)4 << 20});
    tn_add_kit_helpers(game.scripts);
    game.runtime = tn_runtime_new(set_up(&game));
    long ticks = strtol(arguments[2], NULL, 10);
    size_t early = 0;
    for (long tick = 1; tick <= ticks && game.runtime && !game.errors; tick++) {
        play_tick(&game, tick);
        if (game.live_bytes > game.most_bytes) game.most_bytes = game.live_bytes;
        if (tick % (ticks / PARTS + 1) != 0 && tick != ticks) continue;
        printf("to tick %7ld, at most %zu KiB\n", tick, game.most_bytes / 1024);
        if (!early) early = game.most_bytes;
    }
    bool is_flat = early && game.most_bytes <= early + early / 10;
    tn_snapshot_free(game.snapshot);
    tn_runtime_free(game.runtime);
    tn_scripts_free(game.scripts);
    tn_knowledge_free(game.knowledge);
    free(game.save);
    if (!is_flat || game.live_bytes) (void)fprintf(stderr, "memory grew, or %zu bytes of it leaked\n", game.live_bytes);
    return is_flat && !game.live_bytes && !game.errors ? EXIT_SUCCESS : EXIT_FAILURE;
}
