// The players who are there from the start, on one machine.
#include "player.h"

#include "knowledge/catalog.h"

bool tn_check_player_count(const tn_play_desc *desc, const tn_knowledge *knowledge) {
    int most = tn_describe_game(knowledge).players;
    if (desc->players >= 0 && desc->players <= (most ? most : 1)) return true;
    if (!most)
        return !tn_fail(&desc->log, TN_OUT_OF_RANGE, "%d players cannot start, since " TN_LACKS_PLAYERS, desc->players);
    return !tn_fail(&desc->log, TN_OUT_OF_RANGE, "%d players cannot start, since the manifest has `players: %d`",
                    desc->players, most);
}

void tn_push_starting_players(const tn_player *player, int64_t tick) {
    if (tick != player->start_tick + 1) return;
    tn_runtime *runtime = player->play.runtime;
    int most = tn_describe_game(player->play.knowledge).players;
    // A save has its own players, so the usual one joins only a game that has none.
    bool has_any = false;
    for (int i = 0; i < most; i++) has_any |= tn_has_player(tn_reader(runtime, NULL), i);
    int count = player->desc.players ? player->desc.players : !has_any;
    for (int i = 0; most && i < TN_MOST_PLAYERS; i++) {
        if (i < count || i >= most) tn_push_player(runtime, i, i < most);
    }
}
