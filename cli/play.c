// The headless frame loop, and what it shares with the window's.
#include "play.h"

#include "requests.h"

static const double one_step = -1;

bool goes_on(const game *playing) {
    bool replay_has_ended = playing->follows_replay && !tn_is_replaying(playing->runtime);
    return playing->ticks_left > 0 && !playing->over && !replay_has_ended && !interrupted();
}

// The console promises its 600 ticks to a program, so it may spend more on them than a game that a person watches.
void remember_present(game *playing) {
    remember(&playing->earlier, playing->runtime, playing->given->console ? (size_t)2 << 30 : (size_t)256 << 20);
}

// Ticks are counted as they run, since a load or a rewind changes their numbers.
static tn_frame advance(game *playing, double seconds, int64_t most_ticks) {
    int64_t first_tick = tick_of(playing);
    tn_pace pace = tn_pace_of(playing->runtime);
    pace.last_tick = first_tick + most_ticks;
    tn_set_pace(playing->runtime, pace);
    tn_frame frame = seconds < 0 ? tn_single_step(playing->runtime) : tn_tick(playing->runtime, seconds);
    playing->ticks_left -= tick_of(playing) - first_tick;
    // Any other error stops one call only. After this one the state is not what it should be.
    if (frame.status == TN_OUT_OF_MEMORY) playing->over = true;
    serve_requests(playing);
    return frame;
}

tn_frame play_frame(game *playing, double seconds) {
    return advance(playing, seconds, playing->ticks_left);
}

static double headless_frame(const game *playing) {
    return playing->given->fps > 0 && !playing->window ? 1 / playing->given->fps : one_step;
}

void play_tick(game *playing) {
    for (int64_t before = playing->ticks_left; playing->ticks_left == before && goes_on(playing);) {
        advance(playing, headless_frame(playing), 1);
    }
}

void play_headless(game *playing) {
    while (goes_on(playing)) {
        play_frame(playing, headless_frame(playing));
        (void)fflush(stdout); // whoever reads a pipe sees what scripts print as it happens
        reload_if_edited(playing);
    }
}
