// In place of lobby.c, where there are no sockets. The play itself then tells scripts that no match can be had.
#include "lobby.h"

#include "play/player.h"

bool tn_open_lobby(tn_lobby *lobby) {
    return (!lobby->flags.host && !lobby->flags.join) ||
           !tn_fail(&tn_player_of(lobby->play)->desc.log, TN_HOST_FAILURE, "this build has no online play");
}

void tn_run_paced_frame(tn_lobby *lobby, double frames_a_second) {
    (void)lobby;
    (void)frames_a_second;
}

void tn_tend_lobby(tn_lobby *lobby) {
    (void)lobby;
}

bool tn_close_lobby(tn_lobby *lobby) {
    (void)lobby;
    return true;
}
