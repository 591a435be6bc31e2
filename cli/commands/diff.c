// `tenet diff`: lists how two saves differ, one place to a line.
#include "commands.h"

#include "play/diff/compare.h"

typedef struct listing {
    tn_buffer line;
    size_t count;
} listing;

static bool print_difference(void *user, const char *place, const char *first, const char *second) {
    listing *list = user;
    tn_buffer_clear(&list->line);
    tn_put_as_text(&list->line, place);
    tn_put(&list->line, ": ");
    tn_put_as_text(&list->line, first ? first : "absent");
    tn_put(&list->line, " -> ");
    tn_put_as_text(&list->line, second ? second : "absent");
    list->count++;
    return puts(tn_buffer_text(&list->line)) >= 0;
}

int command_diff(const options *given, terminal *screen) {
    if (given->paths.count != 2) return wrong_call("diff", "it takes two saves: tenet diff SAVE SAVE");
    listing list = {.line.allocator = &heap};
    tn_log log = log_of(screen);
    tn_status status = tn_compare_saves(&(tn_comparison){
        .saves = {{.path = given->paths.items[0]}, {.path = given->paths.items[1]}},
        .allocator = &heap,
        .log = &log,
        .file_system = &(tn_file_system){0},
        .differs = print_difference,
        .user = &list,
    });
    if (tn_buffer_finish(&list.line))
        status = tn_fail(&log, TN_OUT_OF_MEMORY, "memory ran out, so the list is not whole");
    if (!status && !list.count) note("The two saves hold the same state.");
    return status || list.count ? EXIT_FAILURE : EXIT_SUCCESS;
}
