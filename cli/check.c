// `tenet check`: all of a run up to its first tick.
#include "commands.h"
#include "game.h"

typedef struct json_list {
    tn_buffer out;
    bool has_items;
} json_list;

static void put_diagnostic(void *user, const tn_diagnostic *diagnostic) {
    json_list *list = user;
    tn_buffer *out = &list->out;
    tn_put(out, list->has_items ? ",\n  {\"file\": " : "[\n  {\"file\": ");
    list->has_items = true;
    tn_put_json_string(out, diagnostic->file ? diagnostic->file : "");
    tn_put_format(
        out, ", \"line\": %d, \"column\": %d, \"severity\": \"%s\", \"code\": \"%s\", \"message\": ", diagnostic->line,
        diagnostic->column, diagnostic->severity == TN_ERROR ? "error" : "warning", tn_status_code(diagnostic->status));
    tn_put_json_string(out, diagnostic->message);
    tn_put(out, "}");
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
    json_list list = {.out = {.allocator = &heap, .output = tn_output_to(stdout)}};
    if (given->json) screen->instead = (tn_log){put_diagnostic, &list};

    game checked = game_to_examine(given, screen);
    bool sound = load_game(&checked) && start_game(&checked);
    end_game(&checked);

    screen->instead = (tn_log){0};
    if (given->json) {
        tn_put(&list.out, list.has_items ? "\n]\n" : "[]\n");
    } else {
        print_tally(screen, given->strict);
    }
    if (tn_buffer_finish(&list.out) != TN_OK) sound = false;
    return sound && !(given->strict && screen->warnings) ? EXIT_SUCCESS : EXIT_FAILURE;
}
