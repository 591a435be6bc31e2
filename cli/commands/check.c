// `tenet check`: all of a run up to its first tick, with every asset opened.
#include "commands.h"
#include "game/game.h"

#include "base/json.h"

static void put_diagnostic(void *user, const tn_diagnostic *diagnostic) {
    tn_json *json = user;
    tn_json_begin_object(tn_json_line(json), NULL);
    tn_json_string(json, "file", diagnostic->file ? diagnostic->file : "");
    tn_json_integer(json, "line", diagnostic->line);
    tn_json_integer(json, "column", diagnostic->column);
    tn_json_string(json, "severity", diagnostic->severity == TN_ERROR ? "error" : "warning");
    tn_json_string(json, "code", tn_status_code(diagnostic->status));
    tn_json_string(json, "message", diagnostic->message);
    tn_json_end_object(json);
}

static void print_tally(const terminal *screen, bool strict) {
    if (!screen->errors && !screen->warnings) {
        puts("No errors or warnings.");
        return;
    }
    note("%d error%s and %d warning%s%s.", screen->errors, screen->errors == 1 ? "" : "s", screen->warnings,
         screen->warnings == 1 ? "" : "s", strict && !screen->errors ? ", which --strict does not allow" : "");
}

int command_check(const options *given, terminal *screen) {
    tn_buffer out = {.allocator = &heap, .output = tn_output_to(stdout)};
    tn_json json = {.out = &out};
    if (given->json) {
        tn_json_begin_array(&json, NULL);
        screen->instead = (tn_log){put_diagnostic, &json};
    }

    game checked = game_to_examine(given, screen);
    checked.checks = CHECK_ASSETS_TOO;
    bool sound = load_game(&checked) && start_game(&checked);
    end_game(&checked);

    screen->instead = (tn_log){0};
    if (given->json) {
        if (json.has_items) tn_json_last_line(&json);
        tn_json_end_array(&json);
        tn_put(&out, "\n");
    } else {
        print_tally(screen, given->strict);
    }
    if (tn_buffer_finish(&out) != TN_OK) sound = false;
    return sound && !(given->strict && screen->warnings) ? EXIT_SUCCESS : EXIT_FAILURE;
}
