// A lobby's words and clipboard, in SDL's window.
#include "screen.h"

#include "sdl/window.h"

void tn_show_on_screen(tn_window *window, const char *text, double seconds, bool can_be_cancelled) {
    if (!window) return;
    window->banner =
        (tn_banner){.until = (double)SDL_GetTicksNS() / 1e9 + seconds, .can_be_cancelled = can_be_cancelled};
    SDL_utf8strlcpy(window->banner.text, text, sizeof window->banner.text);
    window->input_is_stale = true; // the game may be another now
}

bool tn_was_cancelled_on_screen(const tn_window *window) {
    return window && window->banner.is_cancelled;
}

void tn_copy_on_screen(const tn_window *window, const char *text) {
    if (window) SDL_SetClipboardText(text);
}

void tn_paste_on_screen(const tn_window *window, char *text, size_t size) {
    char *held = window ? SDL_GetClipboardText() : NULL;
    if (!held || SDL_strlcpy(text, held, size) >= size) *text = '\0';
    SDL_free(held);
}
