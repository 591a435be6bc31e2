// An editor from the inside.
//
// An edit has two sides. Its undo entry is what it did to the running game: a line that does it, and a line that takes
// it back. Its level edits are what it means for the scene's files. Both speak in names, so they outlive a reload.
#ifndef TN_EDIT_EDITOR_H
#define TN_EDIT_EDITOR_H

#include "sources.h"
#include "words.h"

#include "bake/read/source.h"
#include "base/map.h"

#include <tenet/edit.h>

typedef enum tn_level_edit_kind {
    TN_ADD_PLACEMENT,
    TN_OVERRIDE_FIELD,
    TN_REMOVE_PLACEMENT,
    TN_PAINT
} tn_level_edit_kind;

// The names that lead into a field, through records and as far as a map's entry. What lies deeper is one value.
enum { TN_MOST_PART_NAMES = 6 };
typedef struct tn_part_path {
    const char *names[TN_MOST_PART_NAMES];
    int count;
    bool ends_in_text; // the last is a key whose case counts
} tn_part_path;

typedef struct tn_level_edit {
    tn_level_edit_kind kind;
    const char *scene;
    const char *name; // of a placement, or of a layer
    const char *shape, *field;
    tn_part_path part;
    const char *value; // the being's name, the tile's character, or the value as JSON; `$remove` for no entry
    int column, row;
} tn_level_edit;

typedef struct tn_undo_entry {
    const char *forward, *backward;
    uint32_t level_edit_end; // how many level edits there are, up to and with its own
    bool is_joined;          // it is undone and redone with the one before
} tn_undo_entry;

// Each write starts again from `before`, so that an edit which was written and then undone leaves no trace.
typedef struct tn_written_file {
    const char *path;
    tn_piece before, after;
} tn_written_file;

struct tn_editor {
    tn_editor_desc desc;
    tn_arena texts;

    TN_ARRAY(tn_undo_entry) undo_stack;
    uint32_t done; // the rest have been undone
    bool joins_next;
    TN_ARRAY(tn_level_edit) level_edits;

    // An entity that is brought back has a new handle, and earlier undo entries still name the old one.
    TN_ARRAY(tn_entity) new_handles;
    tn_map new_handles_by_old; // 1 + an index

    TN_ARRAY(tn_written_file) files;
    uint32_t settled_level_edits; // those that are in each file's `before` already, and so cannot be undone
    uint32_t written_level_edits;
    bool wrote_abandoned; // the files hold level edits that were undone, and then replaced by others

    tn_stand_in stand_in;
};

static inline uint32_t tn_applied_level_edits(const tn_editor *editor) {
    return editor->done ? editor->undo_stack.items[editor->done - 1].level_edit_end : 0;
}

#endif
