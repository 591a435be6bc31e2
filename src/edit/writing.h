// One `write` in progress. Level edits are made to pending copies of the files, which are baked and checked before
// anything is written.
#ifndef TN_EDIT_WRITING_H
#define TN_EDIT_WRITING_H

#include "editing.h"
#include "yaml/file.h"

typedef struct tn_pending_file {
    const char *path;
    tn_piece before, on_disk; // `before` is the file without this editor's level edits
    tn_yaml_file yaml;
    bool is_beside_lone_file;
} tn_pending_file;

typedef struct tn_writing {
    tn_editing *edit;
    const tn_scene_sources *scenes; // of `before`
    tn_knowledge *before;           // the content without the level edits
    TN_ARRAY(tn_pending_file *) files;
} tn_writing;

// Reads the file the first time. One that is missing is empty. NULL after reporting a failure.
tn_pending_file *tn_pending_file_at(tn_writing *write, const char *path);

static inline bool tn_drops_entry(const tn_level_edit *level_edit) {
    return strcmp(level_edit->value, "$remove") == 0;
}

// ---- write_edits.c ----

// Makes one level edit to the pending files. False after reporting a failure.
bool tn_write_level_edit(tn_writing *write, const tn_level_edit *level_edit);

// ---- verify.c: what some Knowledge says of a level edit's subject ----

// NULL when there is none.
const tn_placement_record *tn_edited_placement(const tn_knowledge *knowledge, const tn_level_edit *level_edit);
// Whether what it sets has a default that names another field.
bool tn_sets_follower(const tn_knowledge *knowledge, const tn_level_edit *level_edit);
// Whether the row has the level edit's aspect, with its value in its field.
bool tn_row_has_edit(const tn_writing *write, const tn_knowledge *knowledge, tn_row row,
                     const tn_level_edit *level_edit);
// Whether the level is as the level edit wants it.
bool tn_level_has_edit(const tn_writing *write, const tn_knowledge *knowledge, const tn_level_edit *level_edit);

#endif
