// An editor from the inside.
//
// An edit has two sides. Its deed is what it did to the running game: a line that does it, and a line that takes it
// back. Its revisions are what it means for the level as designed. Both speak in names, so they outlive a reload.
#ifndef TN_EDIT_EDITOR_H
#define TN_EDIT_EDITOR_H

#include "origins.h"
#include "words.h"

#include "bake/read/source.h"
#include "base/map.h"

#include <tenet/edit.h>

typedef enum tn_revision_kind { TN_PLACE, TN_OVERRIDE_FIELD, TN_UNPLACE, TN_PAINT } tn_revision_kind;

typedef struct tn_revision {
    tn_revision_kind kind;
    const char *scene;
    const char *name; // of a placement, or of a layer
    const char *shape, *field;
    const char *value; // the being's name, the field's value as JSON, or the tile's character
    int column, row;
} tn_revision;

typedef struct tn_deed {
    const char *forward, *backward;
    uint32_t revision_end; // how many revisions there are, up to and with its own
    bool is_joined;        // it is undone and redone with the one before
} tn_deed;

// Each write starts again from `before`, so that an edit which was written and then undone leaves no trace.
typedef struct tn_written_file {
    const char *path;
    tn_piece before, after;
} tn_written_file;

struct tn_editor {
    tn_editor_desc desc;
    tn_arena texts;

    TN_ARRAY(tn_deed) deeds;
    uint32_t done; // the rest have been undone
    bool joins_next;
    TN_ARRAY(tn_revision) revisions;

    // An entity that is brought back has a new handle, and earlier deeds still name the old one.
    TN_ARRAY(tn_entity) successors;
    tn_map successors_by_handle; // 1 + an index

    TN_ARRAY(tn_written_file) files;
    uint32_t settled_revisions; // those that are in each file's `before` already, and so cannot be undone
    uint32_t written_revisions;
    bool wrote_abandoned; // the files hold revisions that were undone, and then replaced by others

    tn_origins origins; // of the Knowledge that was running when they were last needed
    uint64_t origins_epoch;
    const tn_knowledge *origins_knowledge;
};

static inline uint32_t tn_standing_revisions(const tn_editor *editor) {
    return editor->done ? editor->deeds.items[editor->done - 1].revision_end : 0;
}

#endif
