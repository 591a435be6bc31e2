// Painting one cell of a tile layer. A tile is a character of the layer's legend, `none`, or # and an id.
#include "editing.h"

#include "base/number.h"

#include <tenet/tiles.h>

typedef struct stroke {
    const char *scene;
    tn_tile_layer layer;
    int index, column, row;
    uint32_t cell;
    const char *character; // NULL unless the edit is new
} stroke;

static bool take_layer(tn_editing *edit, stroke *paint) {
    tn_scene scene = edit->runtime->game_state.scene;
    tn_suggestion suggestion = {.typed = tn_take_word(edit)};
    if (!suggestion.typed) return false;
    paint->scene = tn_scene_name(edit->knowledge, scene);
    for (paint->index = 0; paint->index < tn_tile_layer_count(edit->knowledge, scene); paint->index++) {
        paint->layer = tn_tile_layer_at(edit->knowledge, scene, paint->index);
        if (strcmp(paint->layer.name, suggestion.typed) == 0) return true;
        tn_consider(&suggestion, paint->layer.name);
    }
    tn_refuse_edit(edit, TN_UNKNOWN_NAME, "this scene has no tile layer '%.80s'%s", suggestion.typed,
                   tn_suggestion_text(&suggestion));
    return false;
}

static bool take_place(tn_editing *edit, const char *what, int first, int count, int *place) {
    const char *word = tn_take_word(edit);
    int64_t number = 0;
    if (!word) return false;
    if (tn_parse_integer(word, strlen(word), &number) != TN_PARSED || number < first || number - first >= count) {
        return tn_refuse_edit(edit, TN_OUT_OF_RANGE, "a %s of this layer is a whole number from %d to %d, not '%.80s'",
                              what, first, first + count - 1, word);
    }
    *place = (int)number;
    return true;
}

static bool find_in_legend(tn_editing *edit, const char *word, bool is_id, stroke *paint) {
    const tn_scene_sources *scenes = tn_running_scenes(edit->editor, edit->log);
    if (!scenes) {
        edit->status = TN_CANNOT_READ;
        return false;
    }
    bool has_legend = false;
    for (uint32_t i = 0; i < scenes->legend.count; i++) {
        const tn_legend_entry *entry = &scenes->legend.items[i];
        if (strcmp(entry->scene, paint->scene) != 0 || strcmp(entry->layer, paint->layer.name) != 0) continue;
        has_legend = true;
        if (is_id ? entry->cell != paint->cell : strcmp(entry->character, word) != 0) continue;
        paint->character = entry->character;
        paint->cell = entry->cell;
        return true;
    }
    if (has_legend) return tn_refuse_edit(edit, TN_UNKNOWN_NAME, "'%.80s' is not in the legend", word);
    return tn_refuse_edit(edit, TN_READ_ONLY, "the layer '%.80s' is a Tiled map's, so paint it in Tiled",
                          paint->layer.name);
}

static bool take_tile(tn_editing *edit, stroke *paint) {
    const char *word = tn_take_word(edit);
    if (!word || !tn_expect_end(edit)) return false;
    int64_t id = 0;
    bool is_id =
        strcmp(word, "none") == 0 || (*word == '#' && tn_parse_integer(word + 1, strlen(word + 1), &id) == TN_PARSED);
    paint->cell = (uint32_t)id;
    return (is_id && !edit->is_new) || find_in_legend(edit, word, is_id, paint);
}

static void put_line(tn_buffer *out, const stroke *paint, uint32_t cell) {
    tn_put(out, "paint ");
    tn_put_word(out, paint->layer.name);
    tn_put_format(out, " %d %d #%u", paint->column, paint->row, cell);
}

bool tn_paint_command(tn_editing *edit) {
    const tn_editor_desc *desc = &edit->editor->desc;
    stroke paint = {0};
    if (!take_layer(edit, &paint) ||
        !take_place(edit, "column", paint.layer.first_column, paint.layer.columns, &paint.column) ||
        !take_place(edit, "row", paint.layer.first_row, paint.layer.rows, &paint.row) || !take_tile(edit, &paint)) {
        return false;
    }
    if (!desc->cell_at || !desc->set_cell) {
        return tn_refuse_edit(edit, TN_BAD_ARGUMENT, "to paint, an editor needs `cell_at` and `set_cell`");
    }
    tn_step *step = tn_writer(edit->runtime, NULL);
    put_line(&edit->forward, &paint, paint.cell);
    put_line(&edit->backward, &paint, desc->cell_at(step, paint.index, paint.column, paint.row));
    tn_level_edit level_edit = {.kind = TN_PAINT,
                                .scene = paint.scene,
                                .name = paint.layer.name,
                                .value = paint.character,
                                .column = paint.column,
                                .row = paint.row};
    if (!tn_add_level_edit(edit, level_edit) || !tn_prepare_undo(edit)) return false;
    edit->status = desc->set_cell(step, paint.index, paint.column, paint.row, paint.cell);
    return !edit->status;
}
