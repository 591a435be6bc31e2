// Writing the level as designed back to its files. The files are read afresh, so what others wrote in them is kept.
#include "writing.h"

#include "base/file.h"
#include "base/hash.h"

typedef TN_ARRAY(const tn_revision *) revision_list;
typedef TN_ARRAY(tn_memory_file) file_list;

static bool same_bytes(tn_piece one, tn_piece other) {
    return tn_piece_length(one) == tn_piece_length(other) && memcmp(one.start, other.start, tn_piece_length(one)) == 0;
}

static tn_piece text_of(const tn_file_draft *draft) {
    const char *text = tn_buffer_text(&draft->manuscript.text);
    return (tn_piece){text, text + draft->manuscript.text.text.count};
}

static bool copy_into(tn_arena *arena, tn_piece *piece) {
    const char *copy = tn_arena_string(arena, piece->start, tn_piece_length(*piece));
    if (copy) *piece = (tn_piece){copy, copy + tn_piece_length(*piece)};
    return copy != NULL;
}

// ---- Drafts ----

static bool read_disk(tn_editing *edit, const char *path, tn_piece *contents) {
    *contents = tn_piece_of("");
    if (tn_path_kind_of(path) == TN_PATH_MISSING) return true;
    tn_bytes bytes = {0};
    tn_status status = tn_read_file(edit->out.allocator, &edit->log, path, TN_MOST_FILE_BYTES, &bytes);
    if (!status && bytes.count)
        *contents = (tn_piece){(const char *)bytes.items, (const char *)bytes.items + bytes.count};
    if (!status && !copy_into(&edit->document.arena, contents)) tn_edit_exhausted(edit);
    if (status) edit->status = status;
    tn_array_free(edit->out.allocator, &bytes);
    return !edit->status;
}

tn_file_draft *tn_draft_of(tn_writing *write, const char *path) {
    tn_editing *edit = write->edit;
    for (uint32_t i = 0; i < write->drafts.count; i++) {
        if (strcmp(write->drafts.items[i]->path, path) == 0) return write->drafts.items[i];
    }
    const tn_allocator *allocator = edit->out.allocator;
    tn_file_draft *draft = tn_arena_allocate(&edit->document.arena, sizeof *draft);
    if (draft) draft->path = tn_arena_string(&edit->document.arena, path, strlen(path));
    if (!draft || !draft->path) tn_edit_exhausted(edit);
    if (!draft || edit->status || !read_disk(edit, path, &draft->on_disk)) return NULL;
    draft->before = draft->on_disk;
    for (uint32_t i = 0; i < edit->editor->files.count; i++) {
        if (strcmp(edit->editor->files.items[i].path, path) == 0) draft->before = edit->editor->files.items[i].before;
    }
    if (!tn_array_push(allocator, &write->drafts, draft)) {
        tn_edit_exhausted(edit);
        return NULL;
    }
    draft->manuscript = (tn_manuscript){.text.allocator = allocator, .arena.allocator = allocator};
    tn_put_bytes(&draft->manuscript.text, draft->before.start, tn_piece_length(draft->before));
    return draft;
}

// Once someone has changed a file that this editor wrote, what was written is theirs, and writing starts from there.
static bool settle_changed_files(tn_editing *edit) {
    tn_editor *editor = edit->editor;
    for (uint32_t i = 0; i < editor->files.count; i++) {
        const tn_written_file *file = &editor->files.items[i];
        tn_piece now;
        if (!read_disk(edit, file->path, &now)) return false;
        if (same_bytes(now, file->after)) continue;
        uint32_t standing = tn_standing_revisions(editor);
        if (editor->wrote_abandoned || standing < editor->written_revisions) {
            tn_report(&edit->log,
                      (tn_diagnostic){.severity = TN_WARNING, .status = TN_CANNOT_WRITE, .file = file->path},
                      "someone has changed this file, so the edits that were written and then undone stay in it");
        }
        if (standing < editor->written_revisions) editor->written_revisions = standing;
        editor->settled_revisions = editor->written_revisions;
        editor->wrote_abandoned = false;
        editor->files.count = 0;
    }
    return true;
}

static bool was_read(const tn_writing *write, const char *path) {
    for (uint32_t i = 0; i < write->origins.paths.count; i++) {
        if (strcmp(write->origins.paths.items[i], path) == 0) return true;
    }
    return false;
}

// With `adds_unread`, a draft that no package holds yet is baked as a file given alone. NULL after reporting.
static tn_knowledge *bake_drafts(tn_writing *write, bool adds_unread, tn_origins *origins) {
    tn_editing *edit = write->edit;
    const tn_allocator *allocator = edit->out.allocator;
    tn_bake_desc content = *edit->editor->desc.content;
    file_list drafts = {0};
    file_list alone = {0};
    bool has_room =
        !content.file_count || tn_array_append(allocator, &alone, content.files, (size_t)content.file_count);
    for (uint32_t i = 0; has_room && i < write->drafts.count; i++) {
        const tn_file_draft *draft = write->drafts.items[i];
        tn_memory_file file = {draft->path, text_of(draft).start, tn_piece_length(text_of(draft))};
        file_list *list = adds_unread && file.size && !was_read(write, file.path) ? &alone : &drafts;
        has_room = !draft->manuscript.text.status && tn_array_push(allocator, list, file);
    }
    content.files = alone.items;
    content.file_count = (int)alone.count;
    tn_origins_desc desc = {&content, drafts.items, (int)drafts.count, allocator, edit->log};
    tn_knowledge *knowledge = has_room || tn_edit_exhausted(edit) ? tn_find_origins(&desc, origins) : NULL;
    tn_array_free(allocator, &drafts);
    tn_array_free(allocator, &alone);
    return knowledge;
}

// ---- The revisions that count ----

static uint64_t subject_of(const tn_revision *revision) {
    uint64_t key = tn_hash_mix(tn_hash_string(revision->scene), tn_hash_string(revision->name));
    if (revision->kind == TN_PAINT) {
        return tn_hash_mix(~key, tn_pair_key((uint32_t)revision->column, (uint32_t)revision->row));
    }
    if (revision->kind != TN_OVERRIDE_FIELD) return key;
    return tn_hash_mix(tn_hash_mix(key, tn_hash_string(revision->shape)), tn_hash_string(revision->field));
}

// A field counts only on a placement that is still there, and in an aspect that play did not grant.
static bool has_place(const tn_writing *write, const tn_revision *revision, const tn_revision *placing) {
    if (placing) return placing->kind == TN_PLACE;
    const tn_placement_record *placement = tn_revised_placement(write->before, revision);
    tn_shape shape = tn_find_shape(write->before, revision->shape);
    if (placement && tn_layout_part(&write->before->catalog, placement->row.layout, shape)) return true;
    tn_report(&write->edit->log, (tn_diagnostic){.severity = TN_WARNING, .status = TN_NO_PLACE},
              "%s.%s was not written: the scene's files have no '%.80s' with that aspect", revision->shape,
              revision->field, revision->name);
    return false;
}

// The last revision of each subject, unless the files agree with it already.
static bool choose_revisions(tn_writing *write, revision_list *chosen) {
    const tn_editor *editor = write->edit->editor;
    const tn_allocator *allocator = &editor->desc.allocator;
    const tn_revision *revisions = editor->revisions.items;
    uint32_t end = tn_standing_revisions(editor);
    tn_map latest = {0};
    bool has_room = true;
    for (uint32_t i = editor->settled_revisions; has_room && i < end; i++) {
        has_room = tn_map_put(allocator, &latest, subject_of(&revisions[i]), i + 1);
    }
    for (uint32_t i = editor->settled_revisions; has_room && i < end; i++) {
        const tn_revision *revision = &revisions[i];
        if (tn_map_get(&latest, subject_of(revision)) != i + 1) continue;
        if (revision->kind != TN_PLACE && tn_design_agrees(write, write->before, revision)) continue;
        uint32_t placing =
            tn_map_get(&latest, subject_of(&(tn_revision){.scene = revision->scene, .name = revision->name}));
        if (revision->kind == TN_OVERRIDE_FIELD &&
            !has_place(write, revision, placing ? &revisions[placing - 1] : NULL)) {
            continue;
        }
        has_room = tn_array_push(allocator, chosen, revision);
    }
    tn_map_free(allocator, &latest);
    return has_room || tn_edit_exhausted(write->edit);
}

static bool check_drafts(tn_writing *write, const revision_list *revisions) {
    tn_origins unused = {0};
    tn_knowledge *after = bake_drafts(write, true, &unused);
    tn_free_origins(&unused);
    if (!after) return tn_refuse_edit(write->edit, TN_CANNOT_WRITE, "nothing was written: the level would not bake");
    for (uint32_t i = 0; i < revisions->count && !write->edit->status; i++) {
        if (tn_design_agrees(write, after, revisions->items[i])) continue;
        tn_refuse_edit(write->edit, TN_CANNOT_WRITE, "nothing was written: another file overrides the edit of '%.80s'",
                       revisions->items[i]->name);
    }
    tn_knowledge_free(after);
    return !write->edit->status;
}

// ---- The disk ----

// NULL when memory runs out.
static tn_written_file *record_of(tn_editor *editor, const tn_file_draft *draft) {
    for (uint32_t i = 0; i < editor->files.count; i++) {
        if (strcmp(editor->files.items[i].path, draft->path) == 0) return &editor->files.items[i];
    }
    tn_written_file file = {tn_arena_string(&editor->texts, draft->path, strlen(draft->path)), draft->before, {0}};
    if (!file.path || !copy_into(&editor->texts, &file.before)) return NULL;
    file.after = file.before;
    return tn_array_push(&editor->desc.allocator, &editor->files, file) ? &editor->files.items[editor->files.count - 1]
                                                                        : NULL;
}

static bool write_draft(tn_writing *write, const tn_file_draft *draft) {
    tn_editing *edit = write->edit;
    tn_piece text = text_of(draft);
    tn_written_file *record = record_of(edit->editor, draft);
    if (!record || !copy_into(&edit->editor->texts, &text)) return tn_edit_exhausted(edit);
    edit->status = tn_write_file(edit->out.allocator, &edit->log, draft->path, text.start, tn_piece_length(text));
    if (edit->status) return false;
    record->after = text;
    tn_put_format(&edit->out, "wrote %s\n", draft->path);
    if (draft->is_beside_lone_file && !was_read(write, draft->path)) {
        tn_report(&edit->log, (tn_diagnostic){.severity = TN_WARNING, .status = TN_NO_PLACE, .file = draft->path},
                  "this file is in no package, so give it to the command along with the scene's own");
    }
    return true;
}

static bool write_drafts(tn_writing *write) {
    bool has_written = false;
    for (uint32_t i = 0; i < write->drafts.count; i++) {
        const tn_file_draft *draft = write->drafts.items[i];
        if (same_bytes(text_of(draft), draft->on_disk)) continue;
        if (!write_draft(write, draft)) return false;
        has_written = true;
    }
    if (!has_written) tn_put(&write->edit->out, "nothing has changed\n");
    write->edit->editor->written_revisions = tn_standing_revisions(write->edit->editor);
    write->edit->editor->wrote_abandoned = false;
    return true;
}

static bool write_level(tn_writing *write, revision_list *revisions) {
    const tn_editor *editor = write->edit->editor;
    for (uint32_t i = 0; i < editor->files.count; i++) {
        if (!tn_draft_of(write, editor->files.items[i].path)) return false;
    }
    write->before = bake_drafts(write, false, &write->origins);
    if (!write->before)
        return tn_refuse_edit(write->edit, TN_CANNOT_WRITE, "nothing was written: mend the files first");
    if (!choose_revisions(write, revisions)) return false;
    for (uint32_t i = 0; i < revisions->count; i++) {
        if (!tn_draft_revision(write, revisions->items[i]) || write->edit->status) return false;
    }
    return check_drafts(write, revisions) && write_drafts(write);
}

bool tn_write_command(tn_editing *edit) {
    if (!tn_expect_end(edit)) return false;
    if (!edit->editor->desc.content) {
        return tn_refuse_edit(edit, TN_PACK_IS_FINAL,
                              "this game does not run from its content files, so none is written");
    }
    tn_writing write = {.edit = edit};
    revision_list revisions = {0};
    bool is_written = settle_changed_files(edit) && write_level(&write, &revisions);
    for (uint32_t i = 0; i < write.drafts.count; i++) tn_free_manuscript(&write.drafts.items[i]->manuscript);
    tn_array_free(edit->out.allocator, &write.drafts);
    tn_array_free(edit->out.allocator, &revisions);
    tn_free_origins(&write.origins);
    tn_knowledge_free(write.before);
    return is_written;
}
