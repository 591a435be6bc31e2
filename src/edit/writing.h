// One `write` in progress. Revisions are made to drafts of the files, and the drafts are baked and checked, before
// anything is written.
#ifndef TN_EDIT_WRITING_H
#define TN_EDIT_WRITING_H

#include "editing.h"
#include "yaml/manuscript.h"

typedef struct tn_file_draft {
    const char *path;
    tn_piece before, on_disk; // `before` is the file without this editor's revisions
    tn_manuscript manuscript;
    bool is_beside_lone_file;
} tn_file_draft;

typedef struct tn_writing {
    tn_editing *edit;
    tn_origins origins;
    tn_knowledge *before; // the content without the revisions
    TN_ARRAY(tn_file_draft *) drafts;
} tn_writing;

// Reads the file the first time. One that is missing is empty. NULL after reporting a failure.
tn_file_draft *tn_draft_of(tn_writing *write, const char *path);

// ---- revise.c ----

// Makes one revision to the drafts. False after reporting a failure.
bool tn_draft_revision(tn_writing *write, const tn_revision *revision);

// ---- designs.c: what some Knowledge says of a revision's subject ----

// NULL when there is none.
const tn_placement_record *tn_revised_placement(const tn_knowledge *knowledge, const tn_revision *revision);
// Whether the row has the revision's aspect, with its value in its field.
bool tn_row_agrees(const tn_writing *write, const tn_knowledge *knowledge, tn_row row, const tn_revision *revision);
// Whether the level is as the revision wants it.
bool tn_design_agrees(const tn_writing *write, const tn_knowledge *knowledge, const tn_revision *revision);

#endif
