// The words of a line, and the entities, shapes and fields that they name.
#include "editing.h"

#include "base/number.h"
#include "world/names.h"

#include <inttypes.h>

static const char spaces[] = " \t\r\n";

// ---- Reading words ----

bool tn_at_end(tn_editing *edit) {
    edit->rest += strspn(edit->rest, spaces);
    return !*edit->rest;
}

bool tn_expect_end(tn_editing *edit) {
    return tn_at_end(edit) || tn_show_usage(edit);
}

static char *scratch_text(tn_editing *edit, const char *text, size_t length) {
    char *copy = tn_arena_string(&edit->document.arena, text, length);
    if (!copy) tn_edit_exhausted(edit);
    return copy;
}

const tn_node *tn_read_typed(tn_editing *edit, const char *text) {
    const tn_node *node = text ? tn_read_cell_text(&edit->document, "edit", 0, text) : NULL;
    return edit->status ? NULL : node;
}

const char *tn_take_word(tn_editing *edit) {
    if (tn_at_end(edit)) {
        tn_show_usage(edit);
        return NULL;
    }
    const char *start = edit->rest;
    const char *end = start + 1;
    while (*start == '"' && *end && *end != '"') end += *end == '\\' && end[1] ? 2 : 1;
    bool is_quoted = *start == '"' && *end == '"';
    edit->rest = is_quoted ? end + 1 : start + strcspn(start, spaces);
    const char *word = scratch_text(edit, start, (size_t)(edit->rest - start));
    if (!is_quoted) return word;
    const tn_node *node = tn_read_typed(edit, word);
    return node ? tn_node_text(node) : NULL;
}

const char *tn_split_path(tn_editing *edit, const char **path) {
    const char *dot = strchr(*path, '.');
    const char *shape = dot ? scratch_text(edit, *path, (size_t)(dot - *path)) : NULL;
    if (!shape) return NULL;
    *path = shape;
    return dot + 1;
}

// ---- Entities ----

static tn_target target_with(const tn_editing *edit, tn_entity entity) {
    for (uint32_t i = 0; i < edit->runtime->runner_count; i++) {
        tn_runner *runner = &edit->runtime->runners[i];
        if (!runner->is_omitted && tn_lives(&runner->world, entity)) return (tn_target){runner, entity};
    }
    return (tn_target){NULL, entity};
}

tn_target tn_find_target(const tn_editing *edit, const char *word) {
    tn_entity named = tn_find_entity(tn_reader(edit->runtime, NULL), word);
    int64_t bits = 0;
    if (named.bits) return target_with(edit, named);
    if (*word != '#' || tn_parse_integer(word + 1, strlen(word + 1), &bits) != TN_PARSED) return (tn_target){0};
    const tn_editor *editor = edit->editor;
    tn_target target = target_with(edit, (tn_entity){(uint64_t)bits});
    // A rewind can hand out a handle again, so the chain is followed only forwards.
    for (uint32_t at = 0, next; !target.runner; at = next) {
        next = tn_map_get(&editor->new_handles_by_old, target.entity.bits);
        if (next <= at) break;
        target = target_with(edit, editor->new_handles.items[next - 1]);
    }
    return target;
}

bool tn_need_target(tn_editing *edit, const char *word, tn_target *target) {
    *target = tn_find_target(edit, word);
    if (target->runner) return true;
    if (target->entity.bits) return tn_refuse_edit(edit, TN_STALE_HANDLE, "the entity %.80s is gone", word);
    const tn_world *world = &edit->runtime->runners[0].world;
    tn_suggestion suggestion = {.typed = word};
    for (uint32_t i = 0; i < world->names.slots.count; i++) {
        const tn_name *name = tn_set_value(&world->names, i);
        if (!name->is_child) tn_consider(&suggestion, tn_text_in(&world->pool->dictionary, name->text));
    }
    return tn_refuse_edit(edit, TN_UNKNOWN_NAME, "no live entity is named '%.80s'%s", word,
                          tn_suggestion_text(&suggestion));
}

bool tn_take_target(tn_editing *edit, tn_target *target) {
    const char *word = tn_take_word(edit);
    return word && tn_need_target(edit, word, target);
}

const char *tn_placing_scene(tn_target target) {
    const tn_name *name = tn_name_at(&target.runner->world, tn_slot_of(target.entity));
    return name && !name->is_child ? tn_scene_name(target.runner->runtime->knowledge, name->scene) : NULL;
}

// ---- Shapes and fields ----

bool tn_need_shape(tn_editing *edit, const char *name, tn_shape *shape) {
    *shape = tn_find_shape(edit->knowledge, name);
    if (shape->id && tn_shape_record_of(edit->knowledge, *shape)->kind <= TN_COMPONENT) return true;
    tn_suggestion suggestion = {.typed = name};
    return tn_refuse_edit(edit, TN_UNKNOWN_NAME, "there is no aspect or component '%.80s'%s", name,
                          shape->id ? "" : tn_suggest_name(edit->knowledge, TN_SHAPE_NAMES, &suggestion));
}

void *tn_need_component(tn_editing *edit, tn_target target, tn_shape shape) {
    void *value = tn_component_of(target, shape);
    if (!value) tn_refuse_edit(edit, TN_UNKNOWN_NAME, "this entity has no %s", tn_shape_name(edit->knowledge, shape));
    return value;
}

const tn_field_record *tn_need_field(tn_editing *edit, tn_shape shape, const char *name) {
    const tn_field_record *field = tn_find_field(edit->knowledge, shape, name);
    if (field) return field;
    tn_objection objection;
    tn_status status = tn_object_to_field(&edit->knowledge->catalog, shape, name, &objection);
    tn_refuse_edit(edit, status, "%s", objection.message);
    return NULL;
}

// ---- Writing words ----

const char *tn_placement_name(const tn_step *step, tn_entity entity) {
    const char *name = tn_alive(step, entity) ? tn_entity_name(step, entity) : NULL;
    return name && tn_same(tn_find_entity(step, name), entity) ? name : NULL;
}

void tn_put_entity_word(tn_buffer *out, const tn_step *step, tn_entity entity) {
    const char *name = tn_placement_name(step, entity);
    if (name) {
        tn_put_word(out, name);
    } else {
        tn_put_format(out, "#%" PRIu64, entity.bits);
    }
}

static void put_entity(const tn_value_printer *printer, tn_entity entity) {
    const tn_runner *runner = printer->user;
    const char *name = tn_lives(&runner->world, entity) ? tn_placement_name(&runner->reader.step, entity) : NULL;
    if (name) {
        tn_put_json_string(printer->out, name);
    } else {
        tn_put_format(printer->out, "\"#%" PRIu64 "\"", entity.bits);
    }
}

tn_value_printer tn_printer_for(tn_buffer *out, const tn_runner *runner) {
    return (tn_value_printer){out, &runner->runtime->pool.dictionary, put_entity, runner, false};
}
