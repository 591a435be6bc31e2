// Writing the level as designed back to its files. The files are read afresh, so what others wrote in them is kept.
#include "writing.h"

#include "base/file.h"
#include "base/hash.h"

typedef TN_ARRAY(const tn_level_edit *) level_edit_list;
typedef TN_ARRAY(tn_memory_file) file_list;

static bool same_bytes(tn_piece one, tn_piece other) {
    return tn_piece_length(one) == tn_piece_length(other) && memcmp(one.start, other.start, tn_piece_length(one)) == 0;
}

static tn_piece text_of(const tn_pending_file *pending) {
    const char *text = tn_buffer_text(&pending->yaml.text);
    return (tn_piece){text, text + pending->yaml.text.text.count};
}

static bool copy_into(tn_arena *arena, tn_piece *piece) {
    const char *copy = tn_arena_string(arena, piece->start, tn_piece_length(*piece));
    if (copy) *piece = (tn_piece){copy, copy + tn_piece_length(*piece)};
    return copy != NULL;
}

// ---- Pending files ----

static bool read_disk(tn_editing *edit, const char *path, tn_piece *contents) {
    const tn_file_system *files = &edit->editor->desc.content->file_system;
    *contents = tn_piece_of("");
    if (tn_fs_kind(files, path) == TN_PATH_MISSING) return true;
    tn_bytes bytes = {0};
    tn_status status = tn_fs_read(files, edit->out.allocator, &edit->log, path, TN_MOST_FILE_BYTES, &bytes);
    if (!status && bytes.count)
        *contents = (tn_piece){(const char *)bytes.items, (const char *)bytes.items + bytes.count};
    if (!status && !copy_into(&edit->document.arena, contents)) tn_edit_exhausted(edit);
    if (status) edit->status = status;
    tn_array_free(edit->out.allocator, &bytes);
    return !edit->status;
}

tn_pending_file *tn_pending_file_at(tn_writing *write, const char *path) {
    tn_editing *edit = write->edit;
    for (uint32_t i = 0; i < write->files.count; i++) {
        if (strcmp(write->files.items[i]->path, path) == 0) return write->files.items[i];
    }
    const tn_allocator *allocator = edit->out.allocator;
    tn_pending_file *pending = tn_arena_allocate(&edit->document.arena, sizeof *pending);
    if (pending) pending->path = tn_arena_string(&edit->document.arena, path, strlen(path));
    if (!pending || !pending->path) tn_edit_exhausted(edit);
    if (!pending || edit->status || !read_disk(edit, path, &pending->on_disk)) return NULL;
    pending->before = pending->on_disk;
    for (uint32_t i = 0; i < edit->editor->files.count; i++) {
        if (strcmp(edit->editor->files.items[i].path, path) == 0) pending->before = edit->editor->files.items[i].before;
    }
    if (!tn_array_push(allocator, &write->files, pending)) {
        tn_edit_exhausted(edit);
        return NULL;
    }
    pending->yaml = (tn_yaml_file){.text.allocator = allocator, .arena.allocator = allocator};
    tn_put_bytes(&pending->yaml.text, pending->before.start, tn_piece_length(pending->before));
    return pending;
}

// Once someone has changed a file that this editor wrote, what was written is theirs, and writing starts from there.
static bool settle_changed_files(tn_editing *edit) {
    tn_editor *editor = edit->editor;
    for (uint32_t i = 0; i < editor->files.count; i++) {
        const tn_written_file *file = &editor->files.items[i];
        tn_piece now;
        if (!read_disk(edit, file->path, &now)) return false;
        if (same_bytes(now, file->after)) continue;
        uint32_t applied = tn_applied_level_edits(editor);
        if (editor->wrote_abandoned || applied < editor->written_level_edits) {
            tn_report(&edit->log,
                      (tn_diagnostic){.severity = TN_WARNING, .status = TN_CANNOT_WRITE, .file = file->path},
                      "someone has changed this file, so the edits that were written and then undone stay in it");
        }
        if (applied < editor->written_level_edits) editor->written_level_edits = applied;
        editor->settled_level_edits = editor->written_level_edits;
        editor->wrote_abandoned = false;
        editor->files.count = 0;
    }
    return true;
}

static bool was_read(const tn_writing *write, const char *path) {
    return tn_mapped_text(write->before->sources, path) != NULL;
}

// With `adds_unread`, a pending file that no package holds yet is baked as a file given alone. NULL after reporting.
static tn_knowledge *bake_pending(tn_writing *write, bool adds_unread) {
    tn_editing *edit = write->edit;
    const tn_allocator *allocator = edit->out.allocator;
    tn_bake_desc content = *edit->editor->desc.content;
    file_list replaced = {0};
    file_list alone = {0};
    bool has_room =
        !content.file_count || tn_array_append(allocator, &alone, content.files, (size_t)content.file_count);
    for (uint32_t i = 0; has_room && i < write->files.count; i++) {
        const tn_pending_file *pending = write->files.items[i];
        tn_memory_file file = {pending->path, text_of(pending).start, tn_piece_length(text_of(pending))};
        file_list *list = adds_unread && file.size && !was_read(write, file.path) ? &alone : &replaced;
        has_room = !pending->yaml.text.status && tn_array_push(allocator, list, file);
    }
    content.files = alone.items;
    content.file_count = (int)alone.count;
    content.keep_sources = !write->before;
    content.allocator = *allocator;
    content.log = edit->log;
    tn_knowledge *knowledge =
        has_room || tn_edit_exhausted(edit) ? tn_bake_drafts(content, replaced.items, (int)replaced.count) : NULL;
    tn_array_free(allocator, &replaced);
    tn_array_free(allocator, &alone);
    return knowledge;
}

// ---- The level edits that count ----

static uint64_t subject_of(const tn_level_edit *level_edit) {
    uint64_t key = tn_hash_mix(tn_hash_string(level_edit->scene), tn_hash_string(level_edit->name));
    if (level_edit->kind == TN_PAINT) {
        return tn_hash_mix(~key, tn_pair_key((uint32_t)level_edit->column, (uint32_t)level_edit->row));
    }
    if (level_edit->kind != TN_OVERRIDE_FIELD) return key;
    key = tn_hash_mix(tn_hash_mix(key, tn_hash_string(level_edit->shape)), tn_hash_string(level_edit->field));
    for (int i = 0; i < level_edit->part.count; i++) key = tn_hash_mix(key, tn_hash_string(level_edit->part.names[i]));
    return key;
}

// A field counts only on a placement that is still there, and in an aspect that play did not grant.
static bool has_place(const tn_writing *write, const tn_level_edit *level_edit, const tn_level_edit *placing) {
    if (placing) return placing->kind == TN_ADD_PLACEMENT;
    const tn_placement_record *placement = tn_edited_placement(write->before, level_edit);
    tn_shape shape = tn_find_shape(write->before, level_edit->shape);
    if (placement && tn_layout_part(&write->before->catalog, placement->row.layout, shape)) return true;
    tn_report(&write->edit->log, (tn_diagnostic){.severity = TN_WARNING, .status = TN_NO_PLACE},
              "%s.%s was not written: the scene's files have no '%.80s' with that aspect", level_edit->shape,
              level_edit->field, level_edit->name);
    return false;
}

// A follower that agrees with the files may cease to, once an edit of a field that it follows is written.
static bool may_be_moved(const tn_writing *write, const tn_level_edit *level_edit, const tn_map *latest) {
    if (level_edit->kind != TN_OVERRIDE_FIELD) return false;
    if (level_edit->part.count) return tn_sets_follower(write->before, level_edit);
    const tn_catalog *catalog = &write->before->catalog;
    tn_shape shape = tn_find_shape(write->before, level_edit->shape);
    tn_level_edit named = *level_edit;
    for (const tn_field_record *field = tn_find_field(write->before, shape, named.field);
         field && field->default_field.id; field = tn_find_field(write->before, shape, named.field)) {
        named.field = tn_catalog_text(catalog, field->default_field);
        if (tn_map_get(latest, subject_of(&named))) return true;
    }
    return false;
}

// The last level edit of each subject, unless the files agree with it already.
static bool choose_level_edits(tn_writing *write, level_edit_list *chosen) {
    const tn_editor *editor = write->edit->editor;
    const tn_allocator *allocator = &editor->desc.allocator;
    const tn_level_edit *level_edits = editor->level_edits.items;
    uint32_t end = tn_applied_level_edits(editor);
    tn_map latest = {0};
    bool has_room = true;
    for (uint32_t i = editor->settled_level_edits; has_room && i < end; i++) {
        has_room = tn_map_put(allocator, &latest, subject_of(&level_edits[i]), i + 1);
    }
    for (uint32_t i = editor->settled_level_edits; has_room && i < end; i++) {
        const tn_level_edit *level_edit = &level_edits[i];
        if (tn_map_get(&latest, subject_of(level_edit)) != i + 1) continue;
        if (level_edit->kind != TN_ADD_PLACEMENT && tn_level_has_edit(write, write->before, level_edit) &&
            !may_be_moved(write, level_edit, &latest))
            continue;
        uint32_t placing =
            tn_map_get(&latest, subject_of(&(tn_level_edit){.scene = level_edit->scene, .name = level_edit->name}));
        if (level_edit->kind == TN_OVERRIDE_FIELD &&
            !has_place(write, level_edit, placing ? &level_edits[placing - 1] : NULL)) {
            continue;
        }
        has_room = tn_array_push(allocator, chosen, level_edit);
    }
    tn_map_free(allocator, &latest);
    return has_room || tn_edit_exhausted(write->edit);
}

static bool check_pending(tn_writing *write, const level_edit_list *level_edits) {
    tn_knowledge *after = bake_pending(write, true);
    if (!after) return tn_refuse_edit(write->edit, TN_CANNOT_WRITE, "nothing was written: the level would not bake");
    for (uint32_t i = 0; i < level_edits->count && !write->edit->status; i++) {
        if (tn_level_has_edit(write, after, level_edits->items[i])) continue;
        tn_refuse_edit(write->edit, TN_CANNOT_WRITE, "nothing was written: another file overrides the edit of '%.80s'",
                       level_edits->items[i]->name);
    }
    tn_knowledge_free(after);
    return !write->edit->status;
}

// ---- The disk ----

// NULL when memory runs out.
static tn_written_file *record_of(tn_editor *editor, const tn_pending_file *pending) {
    for (uint32_t i = 0; i < editor->files.count; i++) {
        if (strcmp(editor->files.items[i].path, pending->path) == 0) return &editor->files.items[i];
    }
    tn_written_file file = {
        tn_arena_string(&editor->texts, pending->path, strlen(pending->path)), pending->before, {0}};
    if (!file.path || !copy_into(&editor->texts, &file.before)) return NULL;
    file.after = file.before;
    return tn_array_push(&editor->desc.allocator, &editor->files, file) ? &editor->files.items[editor->files.count - 1]
                                                                        : NULL;
}

static bool write_file(tn_writing *write, const tn_pending_file *pending) {
    tn_editing *edit = write->edit;
    tn_piece text = text_of(pending);
    tn_written_file *record = record_of(edit->editor, pending);
    if (!record || !copy_into(&edit->editor->texts, &text)) return tn_edit_exhausted(edit);
    edit->status = tn_fs_write(&edit->editor->desc.content->file_system, &edit->log, pending->path, text.start,
                               tn_piece_length(text));
    if (edit->status) return false;
    record->after = text;
    tn_put_format(&edit->out, "wrote %s\n", pending->path);
    if (pending->is_beside_lone_file && !was_read(write, pending->path)) {
        tn_report(&edit->log, (tn_diagnostic){.severity = TN_WARNING, .status = TN_NO_PLACE, .file = pending->path},
                  "this file is in no package, so give it to the command along with the scene's own");
    }
    return true;
}

static bool write_pending(tn_writing *write) {
    bool has_written = false;
    for (uint32_t i = 0; i < write->files.count; i++) {
        const tn_pending_file *pending = write->files.items[i];
        if (same_bytes(text_of(pending), pending->on_disk)) continue;
        if (!write_file(write, pending)) return false;
        has_written = true;
    }
    if (!has_written) tn_put(&write->edit->out, "nothing has changed\n");
    write->edit->editor->written_level_edits = tn_applied_level_edits(write->edit->editor);
    write->edit->editor->wrote_abandoned = false;
    return true;
}

static bool write_level(tn_writing *write, level_edit_list *level_edits) {
    const tn_editor *editor = write->edit->editor;
    for (uint32_t i = 0; i < editor->files.count; i++) {
        if (!tn_pending_file_at(write, editor->files.items[i].path)) return false;
    }
    write->before = bake_pending(write, false);
    if (!write->before)
        return tn_refuse_edit(write->edit, TN_CANNOT_WRITE, "nothing was written: mend the files first");
    write->scenes = tn_scene_sources_in(write->before->sources);
    if (!choose_level_edits(write, level_edits)) return false;
    for (uint32_t i = 0; i < level_edits->count; i++) {
        if (!tn_write_level_edit(write, level_edits->items[i]) || write->edit->status) return false;
    }
    return check_pending(write, level_edits) && write_pending(write);
}

bool tn_write_command(tn_editing *edit) {
    if (!tn_expect_end(edit)) return false;
    if (!edit->editor->desc.content) {
        return tn_refuse_edit(edit, TN_PACK_IS_FINAL,
                              "this game does not run from its content files, so none is written");
    }
    tn_writing write = {.edit = edit};
    level_edit_list level_edits = {0};
    bool is_written = settle_changed_files(edit) && write_level(&write, &level_edits);
    for (uint32_t i = 0; i < write.files.count; i++) tn_free_yaml_file(&write.files.items[i]->yaml);
    tn_array_free(edit->out.allocator, &write.files);
    tn_array_free(edit->out.allocator, &level_edits);
    tn_knowledge_free(write.before);
    return is_written;
}
