// How two saves differ. A save describes itself, so this needs neither the game nor its content.
#ifndef TN_PLAY_DIFF_COMPARE_H
#define TN_PLAY_DIFF_COMPARE_H

#include <tenet/history.h>

typedef struct tn_comparison {
    tn_load_desc saves[2];
    const tn_allocator *allocator;
    const tn_log *log;
    const tn_file_system *file_system;
    // Called for each difference until it returns false, with entities, resources and scripts' `state` first. A place
    // reads as "Pawn.score of pawn #536870912". A value is NULL where that save has no such thing, and the parts of
    // the thing are then left out. The texts are users' own, and last only for the call.
    bool (*differs)(void *user, const char *place, const char *first, const char *second);
    void *user;
} tn_comparison;

// Fails, and says why, only if a save cannot be read.
tn_status tn_compare_saves(const tn_comparison *comparison);

#endif
