// Carrying out a line, and the stack that undo and redo walk along.
#include "editing.h"

#include <tenet/history.h>

tn_editor *tn_editor_new(const tn_editor_desc *desc) {
    tn_editor *editor = desc && desc->runtime ? tn_allocate(&desc->allocator, sizeof *editor) : NULL;
    if (!editor) return NULL;
    editor->desc = *desc;
    editor->texts.allocator = &editor->desc.allocator;
    editor->stand_in = (tn_stand_in){.content = desc->content, .allocator = &editor->desc.allocator};
    return editor;
}

void tn_editor_free(tn_editor *editor) {
    if (!editor) return;
    tn_allocator allocator = editor->desc.allocator;
    tn_knowledge_free(editor->stand_in.baked);
    tn_arena_free(&editor->texts);
    tn_array_free(&allocator, &editor->undo_stack);
    tn_array_free(&allocator, &editor->level_edits);
    tn_array_free(&allocator, &editor->new_handles);
    tn_array_free(&allocator, &editor->files);
    tn_map_free(&allocator, &editor->new_handles_by_old);
    tn_release(&allocator, editor, sizeof *editor);
}

void tn_join_next_edit(tn_editor *editor) {
    if (editor) editor->joins_next = true;
}

bool tn_has_unwritten_edits(const tn_editor *editor) {
    return editor && (editor->wrote_abandoned || tn_applied_level_edits(editor) != editor->written_level_edits);
}

const tn_scene_sources *tn_running_scenes(tn_editor *editor, tn_log log) {
    const tn_knowledge *mapped = tn_mapped_knowledge(&editor->stand_in, *editor->desc.runtime, log);
    return mapped ? tn_scene_sources_in(mapped->sources) : NULL;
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

bool tn_add_level_edit(tn_editing *edit, tn_level_edit level_edit) {
    if (!edit->is_new || !level_edit.scene) return true;
    for (int i = 0; i < level_edit.part.count; i++) {
        if (!keep_text(edit, &level_edit.part.names[i])) return false;
    }
    return keep_text(edit, &level_edit.scene) && keep_text(edit, &level_edit.name) &&
           keep_text(edit, &level_edit.shape) && keep_text(edit, &level_edit.field) &&
           keep_text(edit, &level_edit.value) &&
           (tn_array_push(&edit->editor->desc.allocator, &edit->level_edits, level_edit) || tn_edit_exhausted(edit));
}

bool tn_prepare_undo(tn_editing *edit) {
    if (!edit->is_new) return true;
    tn_editor *editor = edit->editor;
    const tn_allocator *allocator = &editor->desc.allocator;
    edit->undo =
        (tn_undo_entry){tn_buffer_text(&edit->forward), tn_buffer_text(&edit->backward),
                        tn_applied_level_edits(editor) + edit->level_edits.count, editor->joins_next && editor->done};
    bool has_room = !edit->forward.status && !edit->backward.status &&
                    tn_array_reserve(allocator, &editor->undo_stack, editor->done + 1) &&
                    tn_array_reserve(allocator, &editor->level_edits, edit->undo.level_edit_end);
    return (has_room || tn_edit_exhausted(edit)) && keep_text(edit, &edit->undo.forward) &&
           keep_text(edit, &edit->undo.backward);
}

static void push_undo(tn_editing *edit) {
    tn_editor *editor = edit->editor;
    editor->level_edits.count = tn_applied_level_edits(editor);
    if (editor->level_edits.count < editor->written_level_edits) {
        editor->written_level_edits = editor->level_edits.count;
        editor->wrote_abandoned = true;
    }
    for (uint32_t i = 0; i < edit->level_edits.count; i++) {
        editor->level_edits.items[editor->level_edits.count++] = edit->level_edits.items[i];
    }
    editor->undo_stack.items[editor->done++] = edit->undo;
    editor->undo_stack.count = editor->done;
    (void)tn_record_edit(edit->runtime, edit->undo.forward);
}

// ---- Undo and redo ----

static tn_status run_line(tn_editor *editor, const char *line, tn_output output, tn_log log, bool is_new);

// Play may have ended what the undo entry names. The level as designed still follows, so that is no failure.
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
    while (editor->undo_stack.items[first].is_joined) first--;
    if ((first ? editor->undo_stack.items[first - 1].level_edit_end : 0) < editor->settled_level_edits) {
        return tn_refuse_edit(edit, TN_BAD_ARGUMENT,
                              "that edit cannot be undone: it is in a file that someone has changed since");
    }
    for (; editor->done > first; editor->done--) {
        if (!repeat(edit, editor->undo_stack.items[editor->done - 1].backward)) return false;
    }
    return true;
}

static bool redo_command(tn_editing *edit) {
    tn_editor *editor = edit->editor;
    if (!tn_expect_end(edit)) return false;
    if (editor->done == editor->undo_stack.count)
        return tn_refuse_edit(edit, TN_BAD_ARGUMENT, "there is nothing to redo");
    do {
        if (!repeat(edit, editor->undo_stack.items[editor->done].forward)) return false;
    } while (++editor->done < editor->undo_stack.count && editor->undo_stack.items[editor->done].is_joined);
    return true;
}

// ---- Lines ----

typedef enum command_kind {
    READS,
    CHANGES,  // the game, and is recorded
    MANAGES,  // the editor's history, or the files
    INTERNAL, // for recordings and undo alone
} command_kind;

typedef struct command {
    const char *usage; // starts with its word
    bool (*run)(tn_editing *edit);
    command_kind kind;
} command;

static command command_for(const char *line) {
    const command commands[] = {
        {"list [TEXT]", tn_list_command, READS},
        {"get ENTITY [Aspect[.field]]", tn_get_command, READS},
        {"explain ENTITY", tn_explain_command, READS},
        {"set ENTITY Aspect.field VALUE", tn_set_command, CHANGES},
        {"spawn BEING [X Y] [as NAME]", tn_spawn_command, CHANGES},
        {"move ENTITY X Y", tn_move_command, CHANGES},
        {"delete ENTITY", tn_delete_command, CHANGES},
        {"paint LAYER COLUMN ROW TILE", tn_paint_command, CHANGES},
        {"undo", undo_command, MANAGES},
        {"redo", redo_command, MANAGES},
        {"write", tn_write_command, MANAGES},
        {"restore SNAPSHOT", tn_restore_command, INTERNAL},
    };
    size_t length = strcspn(line, " \t\r\n");
    for (size_t i = 0; i < TN_COUNT_OF(commands); i++) {
        const char *usage = commands[i].usage;
        if (strcspn(usage, " ") == length && strncmp(usage, line, length) == 0) return commands[i];
    }
    return (command){.kind = INTERNAL};
}

static const char *past_spaces(const char *line) {
    return line + strspn(line, " \t");
}

bool tn_is_edit(const char *line) {
    return line && command_for(past_spaces(line)).kind != INTERNAL;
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
    if (chosen.run(&edit) && edit.undo.forward) push_undo(&edit);
    tn_status written = tn_buffer_finish(&edit.out);
    if (written && chosen.kind == READS) tn_refuse_edit(&edit, written, "the answer could not be written");
    (void)tn_buffer_finish(&edit.forward);
    (void)tn_buffer_finish(&edit.backward);
    tn_array_free(allocator, &edit.level_edits);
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
    } else if (command_for(line).kind != READS && tn_is_replaying(runtime)) {
        status = tn_fail(&log, TN_WRONG_PLACE, "a replay cannot be edited");
    } else if (command_for(line).kind != READS && tn_is_shared(runtime)) {
        status = tn_fail(&log, TN_WRONG_PLACE, "a match cannot be edited, since only this peer would have the edit");
    } else {
        status = run_line(editor, line, output, log, true);
    }
    editor->joins_next = false;
    return status;
}

bool tn_replay_edit(tn_editor *editor, const char *line) {
    command chosen = editor && line && *editor->desc.runtime ? command_for(line) : (command){0};
    // A recording may come from anyone, and must not make this program write a file.
    if (!chosen.run || chosen.kind == READS || chosen.kind == MANAGES) return false;
    (void)run_line(editor, line, (tn_output){0}, *(*editor->desc.runtime)->log, false);
    return true;
}
