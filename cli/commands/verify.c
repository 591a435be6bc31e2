// `tenet verify`: plays one game in several ways side by side, and compares their states after every tick.
#include "commands.h"
#include "game/loop.h"

#include <inttypes.h>

enum { USUAL_TICKS = 600, MANY_THREADS = 4 };

typedef enum variant { PLAIN, AGAIN, THREADED, ROLLED_BACK, SAVED, VARIANT_COUNT } variant;

static const struct {
    const char *how, *likely_cause;
} variants[VARIANT_COUNT] = {
    [AGAIN] = {"in a second run", "the game depends on a C static, an address or the clock"},
    [THREADED] = {"on several threads", "systems share something that they have not declared"},
    [ROLLED_BACK] = {"after a rollback", "state is hidden where a snapshot cannot see it, as in a C static"},
    [SAVED] = {"after a save and a load", "state is hidden where a save cannot see it, as in a Lua local or a global "
                                          "other than 'state'"},
};

typedef struct comparison {
    game games[VARIANT_COUNT];
    terminal *screen;
    tn_snapshot *snapshot;
    tn_buffer save;
    uint64_t hash; // of the plain game
    bool is_saving;
    bool has_own_error; // one of the others has had an error that the plain game has not
} comparison;

// The plain game reports what the game does wrong. Of the others, only what a save or a load says is news, and
// an error where the plain game has had none.
static void report_if_saving(void *user, const tn_diagnostic *diagnostic) {
    comparison *test = user;
    tn_log log = log_of(test->screen);
    bool is_own_error = !test->is_saving && diagnostic->severity == TN_ERROR && !test->screen->errors;
    test->has_own_error |= is_own_error;
    if (test->is_saving || is_own_error) log.report(log.user, diagnostic);
}

static bool start_variants(comparison *test, const options *given) {
    for (variant each = PLAIN; each < VARIANT_COUNT; each++) {
        game *playing = &test->games[each];
        *playing = game_from(given, test->screen);
        playing->desc.scripts.print = (tn_output){0};
        playing->desc.ignore_saves = true;
        playing->desc.setup.threads = each == THREADED ? MANY_THREADS : 1;
        playing->desc.setup.always_thread = each == THREADED;
        if (each != PLAIN) {
            playing->desc.log = (tn_log){report_if_saving, test};
            playing->knowledge = test->games[PLAIN].knowledge;
        }
        if ((playing->knowledge || load_game(playing)) && start_game(playing)) continue;
        return each != PLAIN &&
               !tn_fail(&test->games[PLAIN].desc.log, TN_DIVERGED, "the game did not start %s", variants[each].how);
    }
    return true;
}

static bool agrees(comparison *test, variant other) {
    const game *plain = &test->games[PLAIN];
    char place[512];
    if (test->has_own_error) {
        return !tn_report(&plain->desc.log,
                          (tn_diagnostic){.status = TN_DIVERGED, .file = plain->given->paths.items[0]},
                          "at tick %" PRId64 ", the error above comes only %s; most likely %s", tick_of(plain),
                          variants[other].how, variants[other].likely_cause);
    }
    if (tn_hash(test->games[other].runtime) == test->hash) return true;
    tn_find_difference(plain->runtime, test->games[other].runtime, place, sizeof place);
    return !tn_report(&plain->desc.log, (tn_diagnostic){.status = TN_DIVERGED, .file = plain->given->paths.items[0]},
                      "at tick %" PRId64 ", %s differs %s; most likely %s", tick_of(plain), place, variants[other].how,
                      variants[other].likely_cause);
}

static bool tick_twice(comparison *test, game *playing) {
    if (tn_take_snapshot(playing->runtime, &test->snapshot) != TN_OK) return false;
    play_tick(playing);
    playing->play->has_quit = false;
    if (tn_restore(playing->runtime, test->snapshot) != TN_OK) return false;
    play_tick(playing);
    return true;
}

static bool save_and_load(comparison *test, game *playing) {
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

static bool tick_all(comparison *test) {
    for (variant each = PLAIN; each < VARIANT_COUNT; each++) {
        game *playing = &test->games[each];
        if (each != ROLLED_BACK) play_tick(playing);
        if (each == PLAIN) test->hash = tn_hash(playing->runtime);
        // What the tick got wrong is named first, as the load after it would only hide that.
        if (each == SAVED && !interrupted() && !agrees(test, each)) return false;
        if ((each == ROLLED_BACK && !tick_twice(test, playing)) || (each == SAVED && !save_and_load(test, playing))) {
            return !tn_fail(&test->games[PLAIN].desc.log, TN_DIVERGED, "at tick %" PRId64 ", the game is not whole %s",
                            tick_of(&test->games[PLAIN]), variants[each].how);
        }
        if (interrupted() || (each != PLAIN && !agrees(test, each))) return false;
    }
    return true;
}

// As long as the input lasts, and a second more for it to take effect.
static int64_t ticks_to_verify(const game *plain) {
    if (plain->given->ticks.given) return (int64_t)plain->given->ticks.value;
    if (plain->given->replay) return plain->play->ticks_left;
    int64_t ticks = plain->play->last_input_tick + tick_rate_of(plain);
    return plain->given->input && ticks > USUAL_TICKS ? ticks : USUAL_TICKS;
}

static bool verify(comparison *test) {
    game *plain = &test->games[PLAIN];
    int64_t ticks = plain->play->ticks_left = ticks_to_verify(plain);
    tn_progress progress = progress_of(test->screen);
    bool has_known_end = plain->given->ticks.given || !plain->given->replay;
    bool same = true;
    catch_interrupts();
    while (same && goes_on(plain)) {
        same = tick_all(test);
        if (progress.report && has_known_end)
            progress.report(progress.user, "verifying", (size_t)(ticks - plain->play->ticks_left), (size_t)ticks);
    }
    clear_progress(test->screen);
    if (interrupted()) note("Stopped at tick %" PRId64 ", with no difference so far.", tick_of(plain));
    if (!same || interrupted() || test->screen->errors) return false;
    printf("%" PRId64 " ticks are the same in a second run, on %d threads, after a rollback, and after a save and a "
           "load.\nhash: %016" PRIx64 "\n",
           ticks - plain->play->ticks_left, MANY_THREADS, tn_hash(plain->runtime));
    return true;
}

int command_verify(const options *given, terminal *screen) {
    if (given->replay && given->input)
        return wrong_call("verify", "--replay has its own input, so it takes no --input");
    comparison test = {.screen = screen, .save.allocator = &heap};
    bool sound = start_variants(&test, given) && verify(&test);
    tn_snapshot_free(test.snapshot);
    (void)tn_buffer_finish(&test.save);
    for (variant each = AGAIN; each < VARIANT_COUNT; each++) {
        test.games[each].knowledge = NULL; // it is the plain game's
        end_game(&test.games[each]);
    }
    end_game(&test.games[PLAIN]);
    return sound ? EXIT_SUCCESS : EXIT_FAILURE;
}
