// The running game's source map, for the editor and the inspector.
#ifndef TN_EDIT_SOURCES_H
#define TN_EDIT_SOURCES_H

#include "bake/source_map/source_map.h"

#include <tenet/edit.h>

// A program may bake without `keep_sources`, and give only the bake's descriptor. A bake of the same files then stands
// in for the map that it lacks, until the game is reloaded or loaded. Set `content` and `allocator`.
typedef struct tn_stand_in {
    const tn_bake_desc *content; // may be NULL
    const tn_allocator *allocator;
    tn_knowledge *baked;
    const tn_knowledge *running; // when that was last tried
    uint64_t epoch;
} tn_stand_in;

// The runtime's own Knowledge if that has a map, or else the stand-in's. NULL after reporting why there is neither.
const tn_knowledge *tn_mapped_knowledge(tn_stand_in *stand_in, const tn_runtime *runtime, tn_log log);

// Bakes with `drafts` read in place of the files at their paths. The caller frees the result. `content.log` hears
// errors only, since the warnings were heard when the game started.
tn_knowledge *tn_bake_drafts(tn_bake_desc content, const tn_memory_file *drafts, int draft_count);

// The files and legends of the running game's scenes, good until it is reloaded. NULL after reporting why not.
const tn_scene_sources *tn_running_scenes(tn_editor *editor, tn_log log);

#endif
