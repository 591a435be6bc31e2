// Playing in a window. A build without SDL3 has no_window.c in this file's place.
#include "play.h"

#include "console.h"
#include "inspecting.h"
#include "requests.h"

#include <tenet/math.h>
#include <tenet/window.h>

#include <inttypes.h>
#include <time.h>

// Short enough to type again.
static uint64_t random_seed(void) {
    struct timespec now = {0};
    (void)timespec_get(&now, TIME_UTC);
    tn_random chance = {(uint64_t)now.tv_sec * 1000000000U + (uint64_t)now.tv_nsec};
    return tn_random_below(&chance, 1000000000U);
}

static bool print_to_both(void *user, const void *bytes, size_t size) {
    const game *playing = user;
    if (playing->window) {
        tn_output console = tn_console_output(playing->window);
        (void)console.write(console.user, bytes, size);
    }
    return fwrite(bytes, 1, size, stdout) == size;
}

// A line may reload the game, which a callback must not do, so it waits until the window has been polled.
static void on_line(void *user, const char *line) {
    game *playing = user;
    tn_put_bytes(&playing->typed, line, strlen(line) + 1);
}

static void obey_typed_lines(game *playing) {
    tn_buffer *typed = &playing->typed;
    for (size_t at = 0; at < typed->text.count; at += strlen(typed->text.items + at) + 1) {
        obey(playing, typed->text.items + at);
    }
    tn_buffer_clear(typed);
}

static void on_hotkey(void *user, tn_hotkey key) {
    game *playing = user;
    if (playing->from_pack) return;
    if (key == TN_QUICK_SAVE && save_named(playing, "quick")) note("Saved. F9 comes back here.");
    if (key == TN_QUICK_LOAD && load_named(playing, "quick")) note("Loaded.");
}

static void on_reload(game *playing) {
    tn_reload_window(playing->window, playing->knowledge);
}

tn_status open_window(game *playing) {
    tn_window_desc desc = {.knowledge = playing->knowledge,
                           .on_line = on_line,
                           .on_hotkey = on_hotkey,
                           .user = playing,
                           .log = playing->log};
    bool is_headless;
    playing->window = tn_window_new(&desc, &is_headless);
    if (is_headless) note("There is no display, so the game runs headless.");
    if (!playing->window) return is_headless ? TN_NO_DISPLAY : TN_HOST_FAILURE;

    playing->presentation = true;
    playing->print = (tn_output){print_to_both, playing};
    playing->screen->also = tn_console_log(playing->window);
    playing->on_reload = on_reload;
    if (!playing->given->seed.given && !playing->given->load && !playing->given->replay) {
        playing->seed = random_seed();
        note("seed: %" PRIu64, playing->seed);
    }
    return TN_OK;
}

void play_in_window(game *playing) {
    if (!playing->from_pack) tn_add_level_editor(playing->window, playing->editor);
    double seconds = 0;
    while (goes_on(playing) && tn_poll_window(playing->window, playing->runtime, &seconds)) {
        obey_typed_lines(playing);
        serve_inspector(playing);
        reload_if_edited(playing);
        if (!goes_on(playing)) break;
        if (!playing->from_pack) remember_present(playing);
        tn_frame frame = play_frame(playing, seconds);
        tn_present_window(playing->window, playing->runtime, frame.fraction);
        (void)fflush(stdout);
    }
}

void close_window(game *playing) {
    playing->screen->also = (tn_log){0};
    tn_window_free(playing->window);
    playing->window = NULL;
    playing->on_reload = NULL;
    (void)tn_buffer_finish(&playing->typed);
}
