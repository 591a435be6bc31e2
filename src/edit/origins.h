// Where scenes are written. Knowledge keeps final values only, so this bakes the files again and watches.
#ifndef TN_EDIT_ORIGINS_H
#define TN_EDIT_ORIGINS_H

#include "base/arena.h"
#include "base/array.h"

#include <tenet/edit.h>

// A scene's definition, or one of its patches.
typedef struct tn_scene_origin {
    const char *scene, *path;
    bool is_patch;
    bool is_on_disk;
    bool is_given_alone; // it is in no package, so a file beside it would not be read
} tn_scene_origin;

// Each layer that is written as rows has an entry for no tile, whose cell is 0.
typedef struct tn_legend_entry {
    const char *scene, *layer, *character;
    uint32_t cell;
} tn_legend_entry;

// The zero value is empty.
typedef struct tn_origins {
    tn_arena arena;
    TN_ARRAY(tn_scene_origin) scenes; // each scene's in load order
    TN_ARRAY(tn_legend_entry) legend;
    TN_ARRAY(const char *) paths; // of every file that was read
    bool is_incomplete;
} tn_origins;

typedef struct tn_origins_desc {
    const tn_bake_desc *content;
    const tn_memory_file *drafts; // read in place of the files at those paths
    int draft_count;
    const tn_allocator *allocator;
    tn_log log; // hears errors only, since the warnings were heard when the game started
} tn_origins_desc;

// Returns what was baked, which the caller frees, or NULL after reporting. Free `origins` either way.
tn_knowledge *tn_find_origins(const tn_origins_desc *desc, tn_origins *origins);
void tn_free_origins(tn_origins *origins);

// Those of the running game. They are good until it is reloaded. NULL after reporting why they cannot be told.
const tn_origins *tn_current_origins(tn_editor *editor, tn_log log);

#endif
