// The frame loop, and a frame with no window.
#include "loop.h"

bool goes_on(const game *playing) {
    return tn_is_playing(playing->play) && !interrupted();
}

// The console promises its 600 ticks to a program, so it may spend more on them than a game that a person watches.
void keep_past(game *playing, bool keeps) {
    size_t most_bytes = playing->given->console ? (size_t)2 << 30 : (size_t)256 << 20;
    playing->play->past_bytes = keeps ? most_bytes : 0;
}

// 0 for one tick a frame.
static double headless_seconds(const game *playing) {
    return playing->given->fps > 0 && !playing->window ? 1 / playing->given->fps : 0;
}

void play_tick(game *playing) {
    if (playing->lobby.match && !playing->window) {
        int64_t tick = playing->lobby.match->confirmed_tick;
        while (goes_on(playing) && playing->lobby.match && playing->lobby.match->confirmed_tick == tick)
            headless_frame(playing);
        return;
    }
    if (!interrupted()) tn_play_tick(playing->play, headless_seconds(playing));
    tn_tend_lobby(&playing->lobby);
}

void headless_frame(game *playing) {
    double seconds = headless_seconds(playing);
    if (playing->lobby.match) {
        tn_run_paced_frame(&playing->lobby, playing->given->fps);
    } else if (seconds > 0) {
        tn_play_frame(playing->play, seconds);
    } else {
        tn_play_tick(playing->play, 0);
    }
    tn_tend_lobby(&playing->lobby);
}

void play_to_end(game *playing, void (*frame)(game *playing)) {
    while (goes_on(playing)) {
        frame(playing);
        (void)fflush(stdout); // whoever reads a pipe sees what scripts print as it happens
        reload_if_edited(playing);
    }
}
