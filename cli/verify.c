// `tenet verify`: plays one game by several roads side by side, and compares their states after every tick.
#include "commands.h"
#include "play.h"

#include <inttypes.h>

enum { USUAL_TICKS = 600, MANY_THREADS = 4 };

typedef enum road { PLAIN, AGAIN, THREADED, ROLLED_BACK, SAVED, ROAD_COUNT } road;

static const struct {
    const char *how, *likely_cause;
} roads[ROAD_COUNT] = {
    [AGAIN] = {"in a second run", "the game depends on a C static, an address or the clock"},
    [THREADED] = {"on several threads", "systems share something that they have not declared"},
    [ROLLED_BACK] = {"after a rollback", "state is hidden where a snapshot cannot see it, as in a C static"},
    [SAVED] = {"after a save and a load", "state is hidden where a save cannot see it, as in a Lua local or a global "
                                          "other than 'state'"},
};

typedef struct trial {
    game games[ROAD_COUNT];
    terminal *screen;
    tn_snapshot *snapshot;
    tn_buffer save;
    uint64_t hash; // of the plain game
    bool is_saving;
} trial;

// The plain game reports what the game does wrong. Of the others, only what a save or a load says is news.
static void report_if_saving(void *user, const tn_diagnostic *diagnostic) {
    trial *test = user;
    tn_log log = log_of(test->screen);
    if (test->is_saving) log.report(log.user, diagnostic);
}

static bool start_roads(trial *test, const options *given) {
    for (road each = PLAIN; each < ROAD_COUNT; each++) {
        game *playing = &test->games[each];
        *playing = game_from(given, test->screen);
        playing->print = (tn_output){0};
        playing->is_rehearsal = true;
        playing->threads = each == THREADED ? MANY_THREADS : 1;
        playing->always_thread = each == THREADED;
        if (each != PLAIN) playing->log = (tn_log){report_if_saving, test};
        playing->knowledge = each == PLAIN ? read_knowledge(playing) : test->games[PLAIN].knowledge;
        if (playing->knowledge && start_game(playing) && resume_game(playing)) continue;
        return each != PLAIN &&
               !tn_fail(&test->games[PLAIN].log, TN_DIVERGED, "the game did not start %s", roads[each].how);
    }
    return true;
}

static bool agrees(trial *test, road other) {
    const game *plain = &test->games[PLAIN];
    char place[512];
    if (tn_hash(test->games[other].runtime) == test->hash) return true;
    tn_find_difference(plain->runtime, test->games[other].runtime, place, sizeof place);
    return !tn_report(&plain->log, (tn_diagnostic){.status = TN_DIVERGED, .file = plain->given->paths.items[0]},
                      "at tick %" PRId64 ", %s differs %s; most likely %s", tick_of(plain), place, roads[other].how,
                      roads[other].likely_cause);
}

static bool tick_twice(trial *test, game *playing) {
    if (tn_take_snapshot(playing->runtime, &test->snapshot) != TN_OK) return false;
    play_tick(playing);
    playing->over = false;
    if (tn_restore(playing->runtime, test->snapshot) != TN_OK) return false;
    play_tick(playing);
    return true;
}

static bool save_and_load(trial *test, game *playing) {
    int errors = test->screen->errors;
    tn_buffer_clear(&test->save);
    test->is_saving = true;
    bool sound = tn_save(playing->runtime, tn_output_into(&test->save)) == TN_OK &&
                 tn_load(playing->runtime, &(tn_load_desc){.path = playing->given->paths.items[0],
                                                           .bytes = test->save.text.items,
                                                           .size = test->save.text.count}) == TN_OK;
    test->is_saving = false;
    return sound && test->screen->errors == errors;
}

static bool tick_all(trial *test) {
    for (road each = PLAIN; each < ROAD_COUNT; each++) {
        game *playing = &test->games[each];
        if (each != ROLLED_BACK) play_tick(playing);
        if (each == PLAIN) test->hash = tn_hash(playing->runtime);
        // What the tick got wrong is named first, as the load after it would only hide that.
        if (each == SAVED && !interrupted() && !agrees(test, each)) return false;
        if ((each == ROLLED_BACK && !tick_twice(test, playing)) || (each == SAVED && !save_and_load(test, playing))) {
            return !tn_fail(&test->games[PLAIN].log, TN_DIVERGED, "at tick %" PRId64 ", the game is not whole %s",
                            tick_of(&test->games[PLAIN]), roads[each].how);
        }
        if (interrupted() || (each != PLAIN && !agrees(test, each))) return false;
    }
    return true;
}

// As long as the input lasts, and a second more for it to take effect.
static int64_t ticks_to_verify(const game *plain) {
    if (plain->given->ticks.given) return (int64_t)plain->given->ticks.value;
    if (plain->given->replay) return ENDLESS;
    int64_t ticks = last_scripted_tick(&plain->input) + tick_rate_of(plain);
    return plain->given->input && ticks > USUAL_TICKS ? ticks : USUAL_TICKS;
}

static bool verify(trial *test) {
    game *plain = &test->games[PLAIN];
    int64_t ticks = plain->ticks_left = ticks_to_verify(plain);
    tn_progress progress = progress_of(test->screen);
    bool same = true;
    catch_interrupts();
    while (same && goes_on(plain)) {
        same = tick_all(test);
        if (progress.report && ticks != ENDLESS)
            progress.report(progress.user, "verifying", (size_t)(ticks - plain->ticks_left), (size_t)ticks);
    }
    clear_progress(test->screen);
    if (interrupted()) note("Stopped at tick %" PRId64 ", with no difference so far.", tick_of(plain));
    if (!same || interrupted() || test->screen->errors) return false;
    printf("%" PRId64 " ticks are the same in a second run, on %d threads, after a rollback, and after a save and a "
           "load.\nhash: %016" PRIx64 "\n",
           ticks - plain->ticks_left, MANY_THREADS, tn_hash(plain->runtime));
    return true;
}

int command_verify(const options *given, terminal *screen) {
    if (given->replay && given->input)
        return wrong_call("verify", "--replay has its own input, so it takes no --input");
    trial test = {.screen = screen, .save.allocator = &heap};
    bool sound = start_roads(&test, given) && verify(&test);
    tn_snapshot_free(test.snapshot);
    (void)tn_buffer_finish(&test.save);
    for (road each = AGAIN; each < ROAD_COUNT; each++) {
        test.games[each].knowledge = NULL; // it is the plain game's
        end_game(&test.games[each]);
    }
    end_game(&test.games[PLAIN]);
    return sound ? EXIT_SUCCESS : EXIT_FAILURE;
}
