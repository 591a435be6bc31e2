// A window with its console. Only this file joins the two, so a program that calls nothing here does not link that.
#include "window.h"

tn_window *tn_window_new(const tn_window_desc *desc, bool *is_headless) {
    static const tn_console_calls calls = {tn_watch_console_key, tn_take_console_key, tn_toggle_console,
                                           tn_handle_console_event, tn_paint_console};
    return tn_make_window(desc, desc && !desc->no_console ? &calls : NULL, is_headless);
}

static bool write_to_console(void *user, const void *bytes, size_t size) {
    tn_write_to_console(user, bytes, size, TN_PLAIN_TONE);
    return true;
}

static void report_to_console(void *user, const tn_diagnostic *diagnostic) {
    tn_report_to_console(user, diagnostic);
}

tn_output tn_console_output(tn_window *window) {
    return (tn_output){write_to_console, &window->console};
}

tn_log tn_console_log(tn_window *window) {
    return (tn_log){report_to_console, &window->console};
}
