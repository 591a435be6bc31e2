// Plays a game for a long time with random input, rewinds, saves, loads and reloads, and fails if its memory grows.
//
//     soak PACKAGE TICKS FOLDER_FOR_SAVES
#include <tenet/play.h>
#include <tenet/tenet.h>

#include <stdio.h>
#include <stdlib.h>

enum { PARTS = 10, REWIND_EVERY = 997, REWIND_BY = 30, SAVE_EVERY = 5003, RELOAD_EVERY = 20011 };

typedef struct soaking {
    size_t live_bytes, most_bytes;
    int errors;
    tn_random random;
    char tuning[64];
    tn_play *play;
} soaking;

static void *resize(void *user, void *block, size_t old_size, size_t new_size) {
    soaking *game = user;
    if (game) game->live_bytes += new_size - old_size;
    if (new_size) return realloc(block, new_size);
    free(block);
    return NULL;
}

static void hear(void *user, const tn_diagnostic *diagnostic) {
    ((soaking *)user)->errors++;
    (void)fprintf(stderr, "%s\n", diagnostic->message);
}

// At each bake, the bats' speed is a little different.
static void retune(soaking *game) {
    (void)snprintf(game->tuning, sizeof game->tuning, "bat.MovementProfile.speed=%u",
                   50 + tn_random_below(&game->random, 20));
}

// Mostly the first entry, which plays on.
static void push_random_choice(soaking *game) {
    tn_menu menu = tn_open_menu(game->play->runtime, 0);
    if (!menu.count || tn_random_below(&game->random, 12)) return;
    uint32_t entry = tn_random_below(&game->random, 2) ? 0 : tn_random_below(&game->random, (uint32_t)menu.count);
    if (!menu.entries[entry].is_greyed) tn_push_choice(game->play->runtime, 0, (int)entry + 1);
}

static void push_random_input(soaking *game) {
    if (tn_random_below(&game->random, 12)) return;
    tn_action action = {1 + tn_random_below(&game->random, 4)};
    bool is_pause = action.id == tn_find_action(game->play->knowledge, "pause").id;
    tn_push_action(game->play->runtime, 0, action, tn_random_below(&game->random, is_pause ? 40 : 2) == 0);
    const char *axis = tn_random_below(&game->random, 2) ? "move_x" : "move_y";
    tn_push_axis(game->play->runtime, 0, tn_find_axis(game->play->knowledge, axis),
                 (float)tn_random_below(&game->random, 3) - 1);
}

// Only the tick that a rewind goes back to is kept. A long past would take so much memory as to hide a small leak.
static void play_tick(soaking *game, long tick) {
    tn_play *play = game->play;
    long until_rewind = REWIND_EVERY - 1 - tick % REWIND_EVERY;
    push_random_input(game);
    if (until_rewind >= REWIND_BY) push_random_choice(game); // Continue is a load
    play->past_bytes = until_rewind == REWIND_BY - 1 ? SIZE_MAX : 0;
    tn_play_tick(play, 1.0 / (30 + tn_random_below(&game->random, 100)));
    play->has_quit = false; // the random player may choose to leave
    if (until_rewind == 0) tn_play_rewind(play, REWIND_BY);
    if (until_rewind < REWIND_BY) return; // a load or a reload would empty the past
    if (tick % SAVE_EVERY == 0) {
        tn_play_request(play, &(tn_request){.kind = TN_SAVE_REQUEST, .name = "soak"});
        tn_play_request(play, &(tn_request){.kind = TN_LOAD_REQUEST, .name = "soak"});
    }
    if (tick % RELOAD_EVERY == 0) {
        retune(game);
        tn_play_reload(play, NULL);
    }
}

int main(int count, char **arguments) {
    if (count != 4) return 2;
    soaking game = {.random = {1}};
    retune(&game);
    game.play = tn_play_new(&(tn_play_desc){
        .content = {.paths = (const char *[]){arguments[1]},
                    .path_count = 1,
                    .sets = (const char *[]){game.tuning},
                    .set_count = 1},
        // Lua takes its whole heap at once, so it is not counted. A small one makes a leak there an error.
        .scripts = {.most_bytes = (size_t)4 << 20, .allocator = {resize, NULL}},
        .saves = arguments[3],
        .allocator = {resize, &game},
        .log = {hear, &game},
    });
    long ticks = strtol(arguments[2], NULL, 10);
    size_t early = 0;
    for (long tick = 1; tick <= ticks && game.play && !game.errors; tick++) {
        play_tick(&game, tick);
        if (game.live_bytes > game.most_bytes) game.most_bytes = game.live_bytes;
        if (tick % (ticks / PARTS + 1) != 0 && tick != ticks) continue;
        printf("to tick %7ld, at most %zu KiB\n", tick, game.most_bytes / 1024);
        if (!early) early = game.most_bytes;
    }
    bool is_flat = early && game.most_bytes <= early + early / 10;
    tn_play_free(game.play);
    if (!is_flat || game.live_bytes) (void)fprintf(stderr, "memory grew, or %zu bytes of it leaked\n", game.live_bytes);
    return is_flat && !game.live_bytes && !game.errors ? EXIT_SUCCESS : EXIT_FAILURE;
}
