// `tenet test`: each file in tests/, as a sequence in a fresh game with no window.
#include "commands.h"
#include "game/game.h"

enum { MOST_SECONDS = 600 };

typedef struct test_counts {
    int passed, failed;
} test_counts;

// False when the game cannot start, which would be the same for every test.
static bool run_test(game *tested, int index, test_counts *results) {
    int errors_before = tested->screen->errors;
    if (!start_game(tested)) return false;
    int64_t most_ticks = (int64_t)MOST_SECONDS * tick_rate_of(tested);
    tn_status status = tn_run_lua_test(tested->play->scripts, tested->runtime, index, most_ticks);
    stop_game(tested);
    bool has_passed = status == TN_OK && tested->screen->errors == errors_before;
    ++*(has_passed ? &results->passed : &results->failed);

    tn_buffer line = {.allocator = &heap, .output = tn_output_to(stdout)};
    tn_put(&line, has_passed ? "passed  " : "FAILED  ");
    tn_put_as_text(&line, tn_lua_test_path(tested->knowledge, index));
    tn_put(&line, "\n");
    (void)tn_buffer_finish(&line);
    (void)fflush(stdout);
    return true;
}

int command_test(const options *given, terminal *screen) {
    game tested = game_from(given, screen);
    test_counts results = {0};
    bool is_sound = load_game(&tested);
    if (is_sound && !tn_lua_test_path(tested.knowledge, 0)) {
        is_sound = start_game(&tested);
        note("There are no tests. A test is a .lua file in a package's tests/ folder.");
    }
    for (int i = 0; is_sound && tn_lua_test_path(tested.knowledge, i); i++) is_sound = run_test(&tested, i, &results);
    end_game(&tested);
    if (results.passed + results.failed) printf("%d passed, %d failed.\n", results.passed, results.failed);
    return is_sound && !results.failed ? EXIT_SUCCESS : EXIT_FAILURE;
}
