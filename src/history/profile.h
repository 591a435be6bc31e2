// The profile: the main world's `$profile` resources, which belong to the player and to no one game.
//
// Written out, it is a block for each resource, to the end. Each block is whole in itself, as tn_write_resource writes
// it, so that one whose mod is off can be passed on unread.
#ifndef TN_HISTORY_PROFILE_H
#define TN_HISTORY_PROFILE_H

#include "envelope.h"

bool tn_has_profile(const tn_runtime *runtime);
uint64_t tn_hash_profile(const tn_runtime *runtime);
// Gives each of its resources its defaults.
void tn_reset_profile(tn_runtime *runtime);
// Adds its blocks to `out`, where a failure sticks.
void tn_write_profile(tn_runtime *runtime, tn_encoder *out);

typedef struct tn_profile_reading {
    tn_decoder bytes;
    const char *path;    // for diagnostics
    tn_encoder *unknown; // gets the blocks of resources that the profile does not have now, or is NULL
    bool has_lost;       // a value had no place, and was dropped with a warning
} tn_profile_reading;

// Fits the values to the present content, as a load does. A resource that has no block stays as it is.
tn_status tn_read_profile(tn_runtime *runtime, tn_profile_reading *profile);

#endif
