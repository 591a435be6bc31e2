// Carrying out a line, and the history of deeds that undo and redo walk along.
#include "editing.h"

#include <tenet/history.h>

tn_editor *tn_editor_new(const tn_editor_desc *desc) {
    tn_editor *editor = desc && desc->runtime ? tn_allocate(&desc->allocator, sizeof *editor) : NULL;
    if (!editor) return NULL;
    editor->desc = *desc;
    editor->texts.allocator = &editor->desc.allocator;
    return editor;
}

void tn_editor_free(tn_editor *editor) {
    if (!editor) return;
    tn_allocator allocator = editor->desc.allocator;
    tn_free_origins(&editor->origins);
    tn_arena_free(&editor->texts);
    tn_array_free(&allocator, &editor->deeds);
    tn_array_free(&allocator, &editor->revisions);
    tn_array_free(&allocator, &editor->successors);
    tn_array_free(&allocator, &editor->files);
    tn_map_free(&allocator, &editor->successors_by_handle);
    tn_release(&allocator, editor, sizeof *editor);
}

void tn_join_next_edit(tn_editor *editor) {
    if (editor) editor->joins_next = true;
}

bool tn_has_unwritten_edits(const tn_editor *editor) {
    return editor && (editor->wrote_abandoned || tn_standing_revisions(editor) != editor->written_revisions);
}

const tn_origins *tn_current_origins(tn_editor *editor, tn_log log) {
    const tn_runtime *runtime = *editor->desc.runtime;
    if (editor->origins_knowledge == runtime->knowledge && editor->origins_epoch == runtime->epoch) {
        return &editor->origins;
    }
    tn_free_origins(&editor->origins);
    editor->origins_knowledge = NULL;
    tn_origins_desc desc = {.content = editor->desc.content, .allocator = &editor->desc.allocator, .log = log};
    tn_knowledge *knowledge = tn_find_origins(&desc, &editor->origins);
    if (!knowledge) return NULL;
    tn_knowledge_free(knowledge);
    editor->origins_knowledge = runtime->knowledge;
    editor->origins_epoch = runtime->epoch;
    return &editor->origins;
}

// ---- Failures ----

bool tn_refuse_edit(tn_editing *edit, tn_status status, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    if (!edit->status) edit->status = tn_report_list(&edit->log, (tn_diagnostic){.status = status}, format, arguments);
    va_end(arguments);
    return false;
}

bool tn_edit_exhausted(tn_editing *edit) {
    return tn_refuse_edit(edit, TN_OUT_OF_MEMORY, "memory ran out during an edit");
}

bool tn_show_usage(tn_editing *edit) {
    return tn_refuse_edit(edit, TN_BAD_ARGUMENT, "write this as: %s", edit->usage);
}

// A value that was typed lies in no file, so only the message counts.
static void hear_reader(void *user, const tn_diagnostic *diagnostic) {
    if (diagnostic->severity == TN_ERROR) tn_refuse_edit(user, diagnostic->status, "%s", diagnostic->message);
}

// ---- Remembering ----

static bool keep_text(tn_editing *edit, const char **text) {
    if (!*text) return true;
    *text = tn_arena_string(&edit->editor->texts, *text, strlen(*text));
    return *text || tn_edit_exhausted(edit);
}

bool tn_revise(tn_editing *edit, tn_revision revision) {
    if (!edit->is_new || !revision.scene) return true;
    return keep_text(edit, &revision.scene) && keep_text(edit, &revision.name) && keep_text(edit, &revision.shape) &&
           keep_text(edit, &revision.field) && keep_text(edit, &revision.value) &&
           (tn_array_push(&edit->editor->desc.allocator, &edit->revisions, revision) || tn_edit_exhausted(edit));
}

bool tn_prepare_deed(tn_editing *edit) {
    if (!edit->is_new) return true;
    tn_editor *editor = edit->editor;
    const tn_allocator *allocator = &editor->desc.allocator;
    edit->deed = (tn_deed){tn_buffer_text(&edit->forward), tn_buffer_text(&edit->backward),
                           tn_standing_revisions(editor) + edit->revisions.count, editor->joins_next && editor->done};
    bool has_room = !edit->forward.status && !edit->backward.status &&
                    tn_array_reserve(allocator, &editor->deeds, editor->done + 1) &&
                    tn_array_reserve(allocator, &editor->revisions, edit->deed.revision_end);
    return (has_room || tn_edit_exhausted(edit)) && keep_text(edit, &edit->deed.forward) &&
           keep_text(edit, &edit->deed.backward);
}

static void remember_deed(tn_editing *edit) {
    tn_editor *editor = edit->editor;
    editor->revisions.count = tn_standing_revisions(editor);
    if (editor->revisions.count < editor->written_revisions) {
        editor->written_revisions = editor->revisions.count;
        editor->wrote_abandoned = true;
    }
    for (uint32_t i = 0; i < edit->revisions.count; i++) {
        editor->revisions.items[editor->revisions.count++] = edit->revisions.items[i];
    }
    editor->deeds.items[editor->done++] = edit->deed;
    editor->deeds.count = editor->done;
    (void)tn_record_edit(edit->runtime, edit->deed.forward);
}

// ---- Undo and redo ----

static tn_status run_line(tn_editor *editor, const char *line, tn_output output, tn_log log, bool is_new);

// Play may have ended what the deed names. The level as designed still follows, so that is no failure.
static bool repeat(tn_editing *edit, const char *line) {
    tn_status status = run_line(edit->editor, line, (tn_output){0}, tn_log_nowhere(), false);
    if (!status) (void)tn_record_edit(edit->runtime, line);
    return status != TN_OUT_OF_MEMORY || tn_edit_exhausted(edit);
}

static bool undo_command(tn_editing *edit) {
    tn_editor *editor = edit->editor;
    if (!tn_expect_end(edit)) return false;
    if (!editor->done) return tn_refuse_edit(edit, TN_BAD_ARGUMENT, "there is nothing to undo");
    uint32_t first = editor->done - 1;
    while (editor->deeds.items[first].is_joined) first--;
    if ((first ? editor->deeds.items[first - 1].revision_end : 0) < editor->settled_revisions) {
        return tn_refuse_edit(edit, TN_BAD_ARGUMENT,
                              "that edit cannot be undone: it is in a file that someone has changed since");
    }
    for (; editor->done > first; editor->done--) {
        if (!repeat(edit, editor->deeds.items[editor->done - 1].backward)) return false;
    }
    return true;
}

static bool redo_command(tn_editing *edit) {
    tn_editor *editor = edit->editor;
    if (!tn_expect_end(edit)) return false;
    if (editor->done == editor->deeds.count) return tn_refuse_edit(edit, TN_BAD_ARGUMENT, "there is nothing to redo");
    do {
        if (!repeat(edit, editor->deeds.items[editor->done].forward)) return false;
    } while (++editor->done < editor->deeds.count && editor->deeds.items[editor->done].is_joined);
    return true;
}

// ---- Lines ----

typedef enum reach {
    LOOKS,
    CHANGES, // the game, and is recorded
    STEERS,  // the editor's history, or the files
    REPEATS, // for recordings and undo alone
} reach;

typedef struct command {
    const char *usage; // starts with its word
    bool (*run)(tn_editing *edit);
    reach reach;
} command;

static command command_for(const char *line) {
    const command commands[] = {
        {"list [TEXT]", tn_list_command, LOOKS},
        {"get ENTITY [Aspect[.field]]", tn_get_command, LOOKS},
        {"explain ENTITY", tn_explain_command, LOOKS},
        {"set ENTITY Aspect.field VALUE", tn_set_command, CHANGES},
        {"spawn BEING [X Y] [as NAME]", tn_spawn_command, CHANGES},
        {"move ENTITY X Y", tn_move_command, CHANGES},
        {"delete ENTITY", tn_delete_command, CHANGES},
        {"paint LAYER COLUMN ROW TILE", tn_paint_command, CHANGES},
        {"undo", undo_command, STEERS},
        {"redo", redo_command, STEERS},
        {"write", tn_write_command, STEERS},
        {"restore REMAINS", tn_restore_command, REPEATS},
    };
    size_t length = strcspn(line, " \t\r\n");
    for (size_t i = 0; i < TN_COUNT_OF(commands); i++) {
        const char *usage = commands[i].usage;
        if (strcspn(usage, " ") == length && strncmp(usage, line, length) == 0) return commands[i];
    }
    return (command){.reach = REPEATS};
}

static const char *past_spaces(const char *line) {
    return line + strspn(line, " \t");
}

bool tn_is_edit(const char *line) {
    return line && command_for(past_spaces(line)).reach != REPEATS;
}

static tn_status run_line(tn_editor *editor, const char *line, tn_output output, tn_log log, bool is_new) {
    const tn_allocator *allocator = &editor->desc.allocator;
    command chosen = command_for(line);
    if (!chosen.run) return tn_fail(&log, TN_UNKNOWN_NAME, "'%.80s' is not an edit", line);
    tn_editing edit = {.editor = editor,
                       .runtime = *editor->desc.runtime,
                       .knowledge = (*editor->desc.runtime)->knowledge,
                       .log = log,
                       .out = {.allocator = allocator, .output = output},
                       .usage = chosen.usage,
                       .rest = line + strcspn(line, " \t\r\n"),
                       .document = {.allocator = allocator, .log = {hear_reader, &edit}, .arena.allocator = allocator},
                       .is_new = is_new,
                       .forward.allocator = allocator,
                       .backward.allocator = allocator};
    if (chosen.run(&edit) && edit.deed.forward) remember_deed(&edit);
    tn_status written = tn_buffer_finish(&edit.out);
    if (written && chosen.reach == LOOKS) tn_refuse_edit(&edit, written, "the answer could not be written");
    (void)tn_buffer_finish(&edit.forward);
    (void)tn_buffer_finish(&edit.backward);
    tn_array_free(allocator, &edit.revisions);
    tn_document_free(&edit.document);
    return edit.status;
}

tn_status tn_run_edit(tn_editor *editor, const char *line, tn_output output, tn_log log) {
    if (!editor || !line || !*editor->desc.runtime) {
        return tn_fail(&log, TN_BAD_ARGUMENT, "tn_run_edit needs an editor, its runtime and a line");
    }
    const tn_runtime *runtime = *editor->desc.runtime;
    line = past_spaces(line);
    tn_status status;
    if (runtime->is_busy) {
        status = tn_fail(&log, TN_WRONG_PLACE, "edits are made between ticks");
    } else if (!tn_is_edit(line)) {
        status = tn_fail(&log, TN_UNKNOWN_NAME, "'%.80s' is not an edit", line);
    } else if (command_for(line).reach != LOOKS && tn_is_replaying(runtime)) {
        status = tn_fail(&log, TN_WRONG_PLACE, "a replay cannot be edited");
    } else {
        status = run_line(editor, line, output, log, true);
    }
    editor->joins_next = false;
    return status;
}

bool tn_replay_edit(tn_editor *editor, const char *line) {
    command chosen = editor && line && *editor->desc.runtime ? command_for(line) : (command){0};
    // A recording may come from anyone, and must not make this program write a file.
    if (!chosen.run || chosen.reach == LOOKS || chosen.reach == STEERS) return false;
    (void)run_line(editor, line, (tn_output){0}, *(*editor->desc.runtime)->log, false);
    return true;
}
