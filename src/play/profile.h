// The profile's file, in the saves folder.
#ifndef TN_PLAY_PROFILE_H
#define TN_PLAY_PROFILE_H

#include "knowledge/encoder.h"

struct tn_player;

typedef struct tn_kept_profile {
    bool is_the_players; // the values are not a recording's, or anyone else's, so the file may be read and written
    bool is_kept;        // and the game has such resources, and the file may be replaced
    bool has_failed;     // the last write did, and said so
    uint64_t written;    // the hash of the values that the file stands for
    int64_t debt;        // ticks that recent writes have yet to be paid for with
    tn_encoder unknown;  // what the file holds for resources that the game lacks now
} tn_kept_profile;

// Gives the game the file's values. It fails only when memory runs out: a file that cannot be used is a warning.
tn_status tn_open_profile(struct tn_player *player);
// After a frame of this many ticks. It writes what has changed, but only once a second if that keeps changing.
void tn_keep_profile(struct tn_player *player, int64_t ticks);
// Writes what has changed, now.
tn_status tn_flush_profile(struct tn_player *player);
// Flushes it and frees it.
void tn_close_profile(struct tn_player *player);

#endif
