// A guest's own game, put by while it plays the host's.
#ifndef TN_LOBBY_OWN_GAME_H
#define TN_LOBBY_OWN_GAME_H

#include "knowledge/encoder.h"

#include <tenet/play.h>

// The zero value holds none.
typedef struct tn_own_game {
    tn_encoder save, profile;
    uint64_t hash;
    bool is_the_players, is_kept; // as the play's profile was
} tn_own_game;

// These return false after reporting why not. The second does nothing if no game is kept, and forgets one that is.
bool tn_keep_own_game(tn_own_game *own, tn_play *play);
bool tn_return_to_own_game(tn_own_game *own, tn_play *play);
void tn_forget_own_game(tn_own_game *own);

#endif
