// In place of window.c, where SDL3 was not found. Every game then plays headless.
#include "window.h"

#include "loop.h"

tn_status open_window(game *playing) {
    (void)playing;
    note("This tenet was built without SDL3 and has no display, so the game runs headless.");
    return TN_NO_DISPLAY;
}

void play_in_window(game *playing) {
    play_to_end(playing, headless_frame);
}

void reload_window(game *playing) {
    (void)playing;
}

void close_window(game *playing) {
    (void)playing;
}
