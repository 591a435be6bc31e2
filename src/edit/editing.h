// One line being carried out. Each function here reports its own failure.
#ifndef TN_EDIT_EDITING_H
#define TN_EDIT_EDITING_H

#include "base/json.h"
#include "editor.h"

#include "frame/state/runtime.h"
#include "knowledge/assign.h"

typedef struct tn_editing {
    tn_editor *editor;
    tn_runtime *runtime;
    const tn_knowledge *knowledge;
    tn_log log;
    tn_status status; // the first failure
    tn_buffer out;

    const char *usage;
    const char *rest;     // of the line
    tn_document document; // reads values as the bake does, and its arena is the line's scratch memory
    bool is_restoring;    // values are those of play, which no bound applies to

    // What a new edit leaves behind. An undo, a redo and a replay leave nothing.
    bool is_new;
    tn_buffer forward, backward;
    TN_ARRAY(tn_level_edit) level_edits;
    tn_undo_entry undo;
} tn_editing;

// A live entity, and its world.
typedef struct tn_target {
    tn_runner *runner;
    tn_entity entity;
} tn_target;

static inline void *tn_component_of(tn_target target, tn_shape shape) {
    tn_tracker *tracker = target.runner->world.homes[shape.id].tracker;
    if (tracker) tn_lend(&target.runner->world, tracker, &(uint32_t){tn_slot_of(target.entity)}, 1);
    return tn_value_at(&target.runner->world, tn_slot_of(target.entity), shape);
}

static inline const char *tn_field_name(const tn_editing *edit, const tn_field_record *field) {
    return tn_catalog_text(&edit->knowledge->catalog, field->name);
}

// ---- editor.c ----

// These three return false.
bool tn_refuse_edit(tn_editing *edit, tn_status status, const char *format, ...) TN_PRINTF(3, 4);
bool tn_edit_exhausted(tn_editing *edit);
bool tn_show_usage(tn_editing *edit);

// Copies the level edit's texts.
bool tn_add_level_edit(tn_editing *edit, tn_level_edit level_edit);
// Makes room to remember the undo entry. Call it last before the game changes, so that no change lacks its undo.
bool tn_prepare_undo(tn_editing *edit);

// ---- words.c ----

bool tn_at_end(tn_editing *edit);
// Refuses a line that goes on.
bool tn_expect_end(tn_editing *edit);
// NULL when there is none.
const char *tn_take_word(tn_editing *edit);
const tn_node *tn_read_typed(tn_editing *edit, const char *text);

// Reports nothing. The runner is NULL when no such entity lives; the handle is then the one that the word spelt, if
// any.
tn_target tn_find_target(const tn_editing *edit, const char *word);
bool tn_need_target(tn_editing *edit, const char *word, tn_target *target);
bool tn_take_target(tn_editing *edit, tn_target *target);
bool tn_need_shape(tn_editing *edit, const char *name, tn_shape *shape);
// NULL when the entity lacks it.
void *tn_need_component(tn_editing *edit, tn_target target, tn_shape shape);
const tn_field_record *tn_need_field(tn_editing *edit, tn_shape shape, const char *name);
// Ends `path` at its dot, and returns what followed, or NULL when it has none.
const char *tn_split_path(tn_editing *edit, const char **path);

// The scene that placed an entity, or NULL when it came from play or is some being's child.
const char *tn_placing_scene(tn_target target);

// Writes values as JSON, with each entity as the text that tn_find_target takes.
tn_value_printer tn_printer_for(tn_buffer *out, const tn_runner *runner);

// ---- values.c ----

// `at` is the field's own address. After a failure it may be partly written.
bool tn_read_field(tn_editing *edit, tn_runner *runner, tn_site site, const tn_node *node, void *at);
// These two take a path such as "x" or "guard" into the field, if it is a record or a map, or NULL for all of it.
// With `$remove` for the value, it takes an entry out of a map.
bool tn_read_part(tn_editing *edit, tn_runner *runner, tn_site site, const char *path, const tn_node *node,
                  uint8_t *at);
// Moves `site` to that part, and returns its value. NULL when there is none.
const uint8_t *tn_need_part(tn_editing *edit, tn_runner *runner, tn_site *site, const char *path, const uint8_t *at);

// The exact names of a path that tn_read_part has taken.
bool tn_name_parts(tn_editing *edit, tn_runner *runner, tn_site site, const char *path, const uint8_t *at,
                   tn_part_path *names);

// ---- overrides.c ----

// A field that an edit has set.
typedef struct tn_set_field {
    const tn_field_record *field;
    const uint8_t *before, *after; // its own values
    const tn_node *typed;          // the value that was typed for it, or for the part that a path named
} tn_set_field;

// Adds the level edits for it. `like` names the placement, the shape, the field and any path that was typed.
bool tn_add_overrides(tn_editing *edit, const tn_runner *runner, tn_level_edit like, tn_set_field set);

// ---- The commands ----

bool tn_list_command(tn_editing *edit);
bool tn_get_command(tn_editing *edit);
bool tn_explain_command(tn_editing *edit);
bool tn_set_command(tn_editing *edit);
bool tn_move_command(tn_editing *edit);
bool tn_spawn_command(tn_editing *edit);
bool tn_delete_command(tn_editing *edit);
bool tn_restore_command(tn_editing *edit);
bool tn_paint_command(tn_editing *edit);
bool tn_write_command(tn_editing *edit);

// Puts an entry of a `restore` line, which sets these fields of one component to what they are in `value`.
void tn_put_snapshot_fields(tn_json *json, tn_target target, tn_shape shape, const tn_field_record *const *fields,
                            uint32_t count, const uint8_t *value);

#endif
