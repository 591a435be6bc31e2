// Playing in a window. A build without SDL3 has no_window.c in this file's place.
#include "play.h"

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

tn_status open_window(game *playing) {
    tn_window_desc desc = {.knowledge = playing->knowledge, .user = playing, .log = playing->log};
    tn_status status = tn_open_window(&desc, &playing->window);
    if (status == TN_NO_DISPLAY) note("There is no display, so the game runs headless.");
    if (status) return status;

    playing->presentation = true;
    playing->print = (tn_output){print_to_both, playing};
    playing->screen->also = tn_console_log(playing->window);
    if (!playing->given->seed.given) {
        playing->seed = random_seed();
        note("seed: %" PRIu64, playing->seed);
    }
    return TN_OK;
}

void play_in_window(game *playing, int64_t ticks) {
    int64_t last_tick = stop_after(playing, ticks);
    double seconds = 0;
    while (goes_on(playing, last_tick) && tn_poll_window(playing->window, playing->runtime, &seconds)) {
        tn_frame frame = tn_tick(playing->runtime, seconds);
        tn_present(playing->window, playing->runtime, frame.fraction);
        after_frame(playing, frame);
        (void)fflush(stdout);
    }
}

void close_window(game *playing) {
    playing->screen->also = (tn_log){0};
    tn_close_window(playing->window);
    playing->window = NULL;
}
