// Time: a frame, a tick, and the way back.
#include "player.h"

#include <inttypes.h>
#include <math.h>

// Frames that are shorter would take too long to add up to a tick.
static const double shortest_frame = 1e-7;

bool tn_is_playing(const tn_play *play) {
    return play && play->ticks_left > 0 && !play->has_quit && (!play->follows_replay || tn_is_replaying(play->runtime));
}

static void begin_frames(tn_player *player) {
    tn_knowledge_free(player->old_knowledge);
    player->old_knowledge = NULL;
    if (player->play.past_bytes) tn_keep_present(&player->past, player->play.runtime, player->play.past_bytes);
}

// With no `seconds` it is a single step. Ticks are counted as they run, since a load or a rewind changes their numbers.
static tn_frame run_frame(tn_player *player, const double *seconds, int64_t most_ticks) {
    tn_play *play = &player->play;
    int64_t first_tick = tn_player_tick(player);
    tn_pace pace = tn_pace_of(play->runtime);
    pace.last_tick = most_ticks < INT64_MAX - first_tick ? first_tick + most_ticks : INT64_MAX;
    tn_set_pace(play->runtime, pace);

    tn_frame frame = seconds ? tn_tick(play->runtime, *seconds) : tn_single_step(play->runtime);

    play->ticks_left -= tn_player_tick(player) - first_tick;
    play->past_ticks = tn_ticks_kept(&player->past, play->runtime);
    // Any other error stops one call only. After this one the state is not what it should be.
    if (frame.status == TN_OUT_OF_MEMORY) play->has_quit = true;
    tn_keep_profile(player, tn_player_tick(player) - first_tick);
    (void)tn_serve_requests(player); // the scripts hear of a failure
    return frame;
}

tn_frame tn_play_frame(tn_play *play, double seconds) {
    tn_status status = tn_check_between_frames(play, "tn_play_frame");
    if (status || !tn_is_playing(play)) return (tn_frame){.status = status};
    const tn_driver *driver = &tn_player_of(play)->driver;
    if (driver->run_frame) return driver->run_frame(driver->user, seconds);
    begin_frames(tn_player_of(play));
    return run_frame(tn_player_of(play), &seconds, play->ticks_left);
}

// Returns whether it was paused.
static bool set_paused(tn_runtime *runtime, bool paused) {
    tn_pace pace = tn_pace_of(runtime);
    bool was_paused = pace.paused;
    pace.paused = paused;
    tn_set_pace(runtime, pace);
    return was_paused;
}

tn_status tn_play_tick(tn_play *play, double frame_seconds) {
    tn_status status = tn_check_alone(play, "tn_play_tick");
    if (status || !tn_is_playing(play)) return status;
    tn_player *player = tn_player_of(play);
    double scaled = frame_seconds * tn_pace_of(play->runtime).time_scale;
    if (!(frame_seconds >= 0 && isfinite((float)scaled))) {
        return tn_fail(&player->desc.log, TN_BAD_ARGUMENT,
                       "tn_play_tick takes a finite time that is not negative, not %g seconds", frame_seconds);
    }
    begin_frames(player);
    if (scaled < shortest_frame) return run_frame(player, NULL, 1).status;

    bool was_paused = set_paused(play->runtime, false);
    for (int64_t before = play->ticks_left; play->ticks_left == before && tn_is_playing(play);) {
        tn_frame frame = run_frame(player, &frame_seconds, 1);
        if (!status) status = frame.status;
    }
    set_paused(play->runtime, was_paused);
    return status;
}

tn_status tn_play_rewind(tn_play *play, int64_t ticks) {
    tn_status status = tn_check_alone(play, "tn_play_rewind");
    if (status || ticks == 0) return status;
    tn_player *player = tn_player_of(play);
    int64_t most = tn_ticks_kept(&player->past, play->runtime);
    if (ticks < 0 || ticks > most) {
        return tn_fail(&player->desc.log, TN_OUT_OF_RANGE,
                       "the game can go back %" PRId64 " ticks, and not %" PRId64
                       "; it keeps at most %d, and none from before a load or a reload",
                       most, ticks, TN_MOST_PAST_TICKS);
    }
    status = tn_return_to(&player->past, play->runtime, tn_player_tick(player) - ticks);
    play->past_ticks = tn_ticks_kept(&player->past, play->runtime);
    return status;
}
