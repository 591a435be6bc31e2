// A game's content, from its folders or its pack.
#ifndef TN_PLAY_CONTENT_H
#define TN_PLAY_CONTENT_H

#include "base/buffer.h"

#include <tenet/play.h>

// A copy with its defaults filled in. It points at `lua_reader`, which is room for its list of readers.
tn_play_desc tn_complete_play_desc(const tn_play_desc *desc, const tn_format_reader **lua_reader);
// The first of the paths that is a pack, or NULL.
const char *tn_find_pack(const tn_bake_desc *content);
// For a completed descriptor's content. The caller frees `*knowledge`, which is NULL after a failure.
tn_status tn_read_content(const tn_bake_desc *content, tn_knowledge **knowledge);

// The folder of the saves that scripts name, and of all else that is kept for the player.
void tn_put_saves_folder(tn_buffer *path, const tn_play_desc *desc, const tn_knowledge *knowledge);

// ---- In bake/, or in without_bake.c ----

const tn_format_reader *tn_default_reader(void);
tn_knowledge *tn_bake_content(const tn_bake_desc *content);

#endif
