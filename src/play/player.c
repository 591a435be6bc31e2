// What the parts of a play share.
#include "player.h"

#include "history/history.h"

tn_status tn_check_between_frames(tn_play *play, const char *function) {
    return play && tn_is_shared(play->runtime) ? tn_check_idle(play->runtime, function)
                                               : tn_check_alone(play, function);
}

tn_status tn_check_alone(tn_play *play, const char *function) {
    return play ? tn_check_may_replace(play->runtime, function) : TN_BAD_ARGUMENT;
}

void tn_forget_earlier_game(tn_player *player) {
    tn_forget_past(&player->past);
    player->play.past_ticks = 0;
    player->failures.count = 0;
    player->start_tick = tn_player_tick(player);
    player->play.follows_replay = player->play.follows_replay && tn_is_replaying(player->play.runtime);
    tn_forget_lists(player);
    (void)tn_list_slots(player); // at worst the list stays as it was
}
