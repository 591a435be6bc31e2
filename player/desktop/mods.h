// The game in data/, with as many of the mods in mods/ as work.
#ifndef PLAYER_DESKTOP_MODS_H
#define PLAYER_DESKTOP_MODS_H

#include "own_folder.h"

#include "base/arena.h"
#include "base/buffer.h"
#include "input/settings.h"

#include <tenet/knowledge.h>

typedef TN_ARRAY(const char *) names;

// Set the allocators of `texts`, `left_out` and `folder.unzipped`, and `folder.path`. It must not move from then on,
// and must outlast the Knowledge that it gives, whose assets it holds.
typedef struct shipment {
    own_folder folder;
    tn_arena texts;
    names packages;     // the paths of those that were exported
    names mods;         // the entries of mods/, in order, whether they are on or off
    tn_buffer left_out; // which mods were, and why
} shipment;

// The game as it was exported. The caller frees it. NULL after reporting why not.
tn_knowledge *read_game(shipment *shipped, const tn_log *log);
// Takes over the game, and gives it back with its mods.
tn_knowledge *add_mods(shipment *shipped, tn_knowledge *game, const tn_player_settings *settings);
void free_shipment(shipment *shipped);

#endif
