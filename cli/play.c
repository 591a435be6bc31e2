// The headless frame loop, and what it shares with the window's.
#include "play.h"

int64_t stop_after(game *playing, int64_t ticks) {
    int64_t last_tick = ticks == UNTIL_STOPPED ? INT64_MAX : tick_of(playing) + ticks;
    tn_pace pace = tn_pace_of(playing->runtime);
    pace.last_tick = last_tick;
    tn_set_pace(playing->runtime, pace);
    return last_tick;
}

bool goes_on(const game *playing, int64_t last_tick) {
    return !playing->over && !interrupted() && tick_of(playing) < last_tick;
}

void after_frame(game *playing, tn_frame frame) {
    // Any other error stops one call only. After this one the state is not what it should be.
    if (frame.status == TN_OUT_OF_MEMORY) playing->over = true;
}

void play_headless(game *playing, int64_t ticks) {
    double fps = playing->given->fps;
    for (int64_t last_tick = stop_after(playing, ticks); goes_on(playing, last_tick);) {
        after_frame(playing, fps > 0 ? tn_tick(playing->runtime, 1 / fps) : tn_single_step(playing->runtime));
    }
}
