// A match gives a guest the host's state, profile and list of saves. This gives it its own again.
#include "own_game.h"

#include "history/profile.h"
#include "play/player.h"

bool tn_keep_own_game(tn_own_game *own, tn_play *play) {
    tn_player *player = tn_player_of(play);
    *own = (tn_own_game){.save.allocator = &player->desc.allocator,
                         .profile.allocator = &player->desc.allocator,
                         .hash = tn_hash(play->runtime),
                         .is_the_players = player->profile.is_the_players,
                         .is_kept = player->profile.is_kept};
    tn_write_profile(play->runtime, &own->profile);
    if (own->profile.failed) tn_fail(&player->desc.log, TN_OUT_OF_MEMORY, "memory ran out while a match was joined");
    if (!own->profile.failed && tn_save(play->runtime, (tn_output){tn_encode_bytes, &own->save}) == TN_OK) return true;
    tn_forget_own_game(own);
    return false;
}

bool tn_return_to_own_game(tn_own_game *own, tn_play *play) {
    if (!own->save.bytes.count) return true;
    tn_player *player = tn_player_of(play);
    const tn_bytes *profile = &own->profile.bytes;
    tn_profile_reading reading = {.path = "the profile"};
    if (profile->count) reading.bytes = (tn_decoder){profile->items, profile->items + profile->count, false};
    tn_reset_profile(play->runtime);
    tn_status status = tn_read_profile(play->runtime, &reading);
    if (!status && tn_hash(play->runtime) != own->hash)
        status = tn_play_load(
            play, &(tn_load_desc){"the game before the match", own->save.bytes.items, own->save.bytes.count, false});
    if (!status) {
        player->profile.is_the_players = own->is_the_players;
        player->profile.is_kept = own->is_kept;
        (void)tn_list_slots(player); // at worst the list stays as it was
    }
    tn_forget_own_game(own);
    return !status;
}

void tn_forget_own_game(tn_own_game *own) {
    if (!own->save.allocator) return;
    tn_array_free(own->save.allocator, &own->save.bytes);
    tn_array_free(own->profile.allocator, &own->profile.bytes);
    *own = (tn_own_game){0};
}
