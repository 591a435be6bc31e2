// The edit API: looks at and changes a running game, with undo and redo, and writes a scene back to its files. The
// console, the level editor and the inspector all go through it. Link tenet::edit.
//
// An edit is one line of text, so that a person can type it and a recording can keep it. The thread that ticks makes
// every call, between ticks.
#ifndef TENET_EDIT_H
#define TENET_EDIT_H

#include "bake.h"
#include "runtime.h"

// The edits, as a console shows them. An ENTITY is a placement's name, or # and a handle. A name that holds a space
// goes in double quotes.
#define TN_EDIT_HELP                                                                                 \
    "list [TEXT]                   List the entities whose name, being or component is like TEXT.\n" \
    "get ENTITY [Aspect[.field]]   Print its values.\n"                                              \
    "explain ENTITY                Say why an agent is in its state.\n"                              \
    "set ENTITY Aspect.field VALUE Change a field.\n"                                                \
    "spawn BEING [X Y] [as NAME]   Place a being, and print its name.\n"                             \
    "move ENTITY X Y               Change its Position.\n"                                           \
    "delete ENTITY                 Remove it and its children.\n"                                    \
    "paint LAYER COLUMN ROW TILE   Put a character of the legend in a cell, or none.\n"              \
    "undo                          Take the last edit back.\n"                                       \
    "redo                          Make it again.\n"                                                 \
    "write                         Put the edits in the scene's files.\n"

typedef struct tn_editor tn_editor;

// What these point at must outlive the editor.
typedef struct tn_editor_desc {
    tn_runtime *const *runtime; // where the program keeps its runtime, so that edits follow a reload
    // How the game was baked. `write` needs it, and so does `paint` unless the bake had `keep_sources`.
    const tn_bake_desc *content;

    // For `paint`. A game on the stage gives tn_live_cell and tn_set_cell.
    uint32_t (*cell_at)(const tn_step *step, int layer, int column, int row);
    tn_status (*set_cell)(tn_step *step, int layer, int column, int row, uint32_t cell);

    tn_allocator allocator;
} tn_editor_desc;

// An editor with no history, which the caller frees. NULL when memory runs out, or `desc` has no `runtime`.
TN_API tn_editor *tn_editor_new(const tn_editor_desc *desc);
// The game keeps the edits that were made. NULL is allowed.
TN_API void tn_editor_free(tn_editor *editor);

// Whether the line starts with one of the words above.
TN_API bool tn_is_edit(const char *line);
// Carries out one line. Results go to `output`, which may be zero. An edit that is refused changes nothing, and `log`
// hears the status that is returned, and why. One that is made joins the runtime's recording.
TN_API tn_status tn_run_edit(tn_editor *editor, const char *line, tn_output output, tn_log log);
// Makes the next edit part of the one before, so that a drag or a stroke is undone as a whole.
TN_API void tn_join_next_edit(tn_editor *editor);
// Whether the level as designed differs from what was last written.
TN_API bool tn_has_unwritten_edits(const tn_editor *editor);

// Repeats a recorded edit, for a tn_replay_desc's `edit`. It cannot be undone, and the runtime's log hears if it fails.
// False when the line is not one that an editor records; then it does nothing.
TN_API bool tn_replay_edit(tn_editor *editor, const char *line);

#endif
