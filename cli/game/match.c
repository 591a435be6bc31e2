// From flags to a tn_match, and its frames when there is no window.
#include "match.h"

#include "base/clock.h"
#include "play/player.h"

#include <tenet/enet.h>

#include <time.h>

enum { USUAL_INPUT_DELAY = 2, HEADLESS_FRAMES_A_SECOND = 120 };

bool start_match(game *playing) {
    const options *given = playing->given;
    const tn_match_desc desc = {
        .transport = tn_enet_transport(),
        .host = given->host,
        .join = given->join,
        .spectates = given->spectate,
        .players = given->host ? (int)given->players.value : 0,
        .input_delay = given->input_delay.given ? (int)given->input_delay.value : USUAL_INPUT_DELAY,
        .last_tick = (int64_t)given->ticks.value,
    };
    playing->match = tn_match_new(playing->play, &desc);
    if (!playing->match) return false;
    if (given->host) note("invite: %s", playing->match->invite);
    playing->last_frame_at = tn_nanoseconds();
    return true;
}

void headless_match_frame(game *playing) {
    double length = 1 / (playing->given->fps > 1 ? playing->given->fps : HEADLESS_FRAMES_A_SECOND);
    double left = length - (double)(tn_nanoseconds() - playing->last_frame_at) / 1e9;
    if (left > 0) (void)nanosleep(&(struct timespec){.tv_nsec = (long)(left * 1e9)}, NULL);
    uint64_t now = tn_nanoseconds();
    tn_play_frame(playing->play, (double)(now - playing->last_frame_at) / 1e9);
    playing->last_frame_at = now;
}

void show_confirmed(game *playing) {
    tn_go_to_confirmed(tn_player_of(playing->play));
}

void end_match(game *playing) {
    tn_match_free(playing->match);
    playing->match = NULL;
}
