// Playing in a window. A build without SDL3 has no_window.c in this file's place.
#include "window.h"

#include "console.h"
#include "inspecting.h"
#include "loop.h"

#include "input/settings.h"
#include "play/content.h"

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
    tn_output output = tn_script_output();
    return output.write(output.user, bytes, size);
}

// A line may reload the game, which a callback must not do, so it waits until the window has been polled.
static void on_line(void *user, const char *line) {
    game *playing = user;
    tn_put_bytes(&playing->typed, line, strlen(line) + 1);
}

static void run_typed_lines(game *playing) {
    tn_buffer *typed = &playing->typed;
    for (size_t at = 0; at < typed->text.count; at += strlen(typed->text.items + at) + 1) {
        run_line(playing, typed->text.items + at);
    }
    tn_buffer_clear(typed);
}

static void on_hotkey(void *user, tn_hotkey key) {
    game *playing = user;
    if (playing->from_pack) return;
    // A stray key must not fail the run.
    if (playing->lobby.match && (key == TN_QUICK_LOAD || playing->lobby.is_guest)) {
        tn_report(&playing->desc.log, (tn_diagnostic){.severity = TN_WARNING, .status = TN_WRONG_PLACE}, "%s",
                  key == TN_QUICK_LOAD ? "F9 does nothing in a match, since the other peers do not have the save"
                                       : "F5 does nothing for a guest, since a match uses the host's saves");
        return;
    }
    const tn_request quick = {.kind = key == TN_QUICK_SAVE ? TN_SAVE_REQUEST : TN_LOAD_REQUEST, .name = "quick"};
    if (tn_play_request(playing->play, &quick) != TN_OK) return;
    note("%s", key == TN_QUICK_SAVE ? "Saved. F9 comes back here." : "Loaded.");
}

tn_status open_window(game *playing) {
    tn_put_saves_folder(&playing->settings, &playing->desc, playing->knowledge);
    tn_put(&playing->settings, "/" TN_SETTINGS_FILE);
    if (playing->settings.status) return tn_fail(&playing->desc.log, playing->settings.status, "memory ran out");
    tn_window_desc desc = {.knowledge = playing->knowledge,
                           .on_line = on_line,
                           .on_hotkey = on_hotkey,
                           .user = playing,
                           .log = playing->desc.log,
                           .is_checked = true,
                           .options.file = tn_buffer_text(&playing->settings)};
    bool is_headless;
    playing->window = tn_window_new(&desc, &is_headless);
    if (is_headless) note("There is no display, so the game runs headless.");
    if (!playing->window) (void)tn_buffer_finish(&playing->settings);
    if (!playing->window) return is_headless ? TN_NO_DISPLAY : TN_HOST_FAILURE;

    playing->desc.setup.omit_presentation = false;
    playing->desc.ignore_profile = false;
    playing->desc.scripts.print = (tn_output){print_to_both, playing};
    playing->screen->also = tn_console_log(playing->window);
    if (!playing->given->seed.given && !playing->given->load && !playing->given->replay && !playing->given->join) {
        playing->desc.setup.seed = random_seed();
        note("seed: %" PRIu64, playing->desc.setup.seed);
    }
    return TN_OK;
}

static void window_frame(game *playing) {
    double seconds = 0;
    if (!tn_poll_window(playing->window, playing->runtime, &seconds)) {
        playing->play->has_quit = true;
        return;
    }
    run_typed_lines(playing);
    serve_inspector(playing);
    if (!goes_on(playing)) return;
    keep_past(playing, !playing->from_pack);
    tn_frame frame = tn_play_frame(playing->play, seconds);
    tn_tend_lobby(&playing->lobby);
    tn_present_window(playing->window, playing->runtime, frame.fraction);
}

void play_in_window(game *playing) {
    if (!playing->from_pack) tn_add_level_editor(playing->window, playing->editor);
    play_to_end(playing, window_frame);
}

void reload_window(game *playing) {
    if (playing->window) tn_reload_window(playing->window, playing->knowledge);
}

void close_window(game *playing) {
    playing->screen->also = (tn_log){0};
    tn_window_free(playing->window);
    playing->window = NULL;
    (void)tn_buffer_finish(&playing->typed);
    (void)tn_buffer_finish(&playing->settings);
}
