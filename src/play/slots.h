// The saves in the player's folder, as list_saves gives them.
#ifndef TN_PLAY_SLOTS_H
#define TN_PLAY_SLOTS_H

#include "base/array.h"
#include "base/buffer.h"

#include <tenet/play.h>

struct tn_player;

// The list is input, so a tick that is run again gets the one that it had.
typedef struct tn_due_list {
    int64_t tick; // the first to see it
    tn_bytes list;
} tn_due_list;

typedef struct tn_slots {
    TN_ARRAY(tn_due_list) due; // in order of tick
    uint64_t highest_rank;
} tn_slots;

bool tn_is_slot_name(const char *name, size_t length);
// Adds to the path of the saves folder the file that the slot has, or would be given.
void tn_put_slot_file(tn_buffer *folder, const tn_file_system *files, const char *name);
// Saves the game, with its label and the time.
tn_status tn_write_slot(struct tn_player *player, const char *path, const char *label);
// Looks in the folder, and gives the game what it finds. It fails only when memory runs out.
tn_status tn_list_slots(struct tn_player *player);
void tn_push_due_list(const struct tn_player *player, int64_t tick);
// Frees the lists that are kept for a rewind.
void tn_forget_lists(struct tn_player *player);

#endif
