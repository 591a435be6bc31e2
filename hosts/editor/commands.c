// Running lines of the edit API, and showing what came of them.
#include "level.h"

void tn_show_message(tn_level_editor *level, tn_tone tone, const char *text) {
    (void)snprintf(level->message, sizeof level->message, "%.*s", (int)strcspn(text, "\n"), text);
    level->tone = tone;
}

// The first says what is wrong, and any later one what came of that. The console gets them all, whole.
static void hear(void *user, const tn_diagnostic *diagnostic) {
    tn_level_editor *level = user;
    if (level->tone != TN_ERROR_TONE) {
        tn_show_message(level, diagnostic->severity == TN_ERROR ? TN_ERROR_TONE : TN_WARNING_TONE, diagnostic->message);
    }
    int unseen = level->window->console.unseen_errors;
    tn_report_to_console(&level->window->console, diagnostic);
    level->window->console.unseen_errors = unseen;
}

tn_buffer tn_start_line(const tn_level_editor *level, const char *verb) {
    tn_buffer line = {.allocator = &level->window->desc.allocator};
    tn_put_format(&line, "%s ", verb);
    return line;
}

bool tn_run_line(tn_level_editor *level, tn_buffer *line) {
    tn_buffer printed = {.allocator = line->allocator};
    tn_show_message(level, line->status ? TN_ERROR_TONE : TN_PLAIN_TONE, line->status ? "memory ran out" : "");
    if (level->has_edited) tn_join_next_edit(level->editor);
    bool is_done = !line->status &&
                   !tn_run_edit(level->editor, tn_buffer_text(line), tn_output_into(&printed), (tn_log){hear, level});
    if (is_done && level->tone == TN_PLAIN_TONE) tn_show_message(level, TN_PLAIN_TONE, tn_buffer_text(&printed));
    level->has_edited |= is_done && level->gesture != TN_NO_GESTURE;
    level->warned_at = 0;
    (void)tn_buffer_finish(&printed);
    (void)tn_buffer_finish(line);
    return is_done;
}
