// In place of screen.c, where SDL3 was not found. There is never a window then.
#include "screen.h"

void tn_show_on_screen(struct tn_window *window, const char *text, double seconds, bool can_be_cancelled) {
    (void)window, (void)text, (void)seconds, (void)can_be_cancelled;
}

bool tn_was_cancelled_on_screen(const struct tn_window *window) {
    (void)window;
    return false;
}

void tn_copy_on_screen(const struct tn_window *window, const char *text) {
    (void)window, (void)text;
}

void tn_paste_on_screen(const struct tn_window *window, char *text, size_t size) {
    (void)window, (void)size;
    *text = '\0';
}
