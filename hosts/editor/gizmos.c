// What the level editor draws in the world: the grid, the placements' gizmos, and the brush.
#include "level.h"

#include <tenet/kit.h>

#include <math.h>

static const tn_colour grid_colour = {255, 255, 255, 22};
static const tn_colour marker_colour = {120, 220, 255, 220};
static const tn_colour hover_colour = {255, 255, 255, 170};
static const tn_colour selection_colour = {255, 204, 84, 255};

static void outline(tn_level_editor *level, tn_point corner, tn_point size, tn_colour colour) {
    tn_canvas *canvas = &level->window->painter->canvas;
    tn_point at = tn_project(level->view, corner.x, corner.y);
    float width = size.x * level->view.scale;
    float height = size.y * level->view.scale;
    float line = roundf(2 * level->unit);
    tn_draw_box(canvas, tn_upright(at.x - line, at.y - line, width + 2 * line, line), colour);
    tn_draw_box(canvas, tn_upright(at.x - line, at.y + height, width + 2 * line, line), colour);
    tn_draw_box(canvas, tn_upright(at.x - line, at.y, line, height), colour);
    tn_draw_box(canvas, tn_upright(at.x + width, at.y, line, height), colour);
}

static void outline_gizmo(tn_level_editor *level, const tn_gizmo *gizmo, tn_colour colour) {
    tn_point corner = {gizmo->centre.x - gizmo->size.x / 2, gizmo->centre.y - gizmo->size.y / 2};
    outline(level, corner, gizmo->size, colour);
}

// Lines that would crowd each other are left out.
static void paint_grid(tn_level_editor *level, tn_point origin, tn_point pitch) {
    tn_canvas *canvas = &level->window->painter->canvas;
    tn_point first = tn_project(level->view, origin.x, origin.y);
    tn_point gap = {pitch.x * level->view.scale, pitch.y * level->view.scale};
    if (fminf(gap.x, gap.y) < 12 * level->unit) return;
    first = (tn_point){fmodf(first.x, gap.x), fmodf(first.y, gap.y)};
    for (int i = 0; first.x + (float)i * gap.x < (float)canvas->width; i++) {
        tn_draw_box(canvas, tn_upright(first.x + (float)i * gap.x, 0, 1, (float)canvas->height), grid_colour);
    }
    for (int i = 0; first.y + (float)i * gap.y < (float)canvas->height; i++) {
        tn_draw_box(canvas, tn_upright(0, first.y + (float)i * gap.y, (float)canvas->width, 1), grid_colour);
    }
}

static void mark_unseen(void *user, const tn_gizmo *gizmo) {
    tn_level_editor *level = user;
    if (!gizmo->is_unseen) return;
    float radius = 7 * level->unit;
    tn_point at = tn_project(level->view, gizmo->at.x, gizmo->at.y);
    tn_draw_figure(&level->window->painter->canvas, (tn_figure){.round = true, .outline = 2 * level->unit},
                   tn_upright(at.x - radius, at.y - radius, 2 * radius, 2 * radius), marker_colour);
}

static void paint_tile_brush(tn_level_editor *level, const tn_step *step) {
    tn_tile_layer layer = tn_live_layer_at(step, level->brush.layer);
    if (!layer.columns) return;
    tn_point size = {layer.cell_width, layer.cell_height};
    paint_grid(level, (tn_point){layer.x, layer.y}, size);
    outline(level, (tn_point){layer.x, layer.y}, (tn_point){size.x * (float)layer.columns, size.y * (float)layer.rows},
            marker_colour);
    tn_point cell = tn_cell_under_pointer(level, layer);
    if (!tn_points_at_world(level) || !tn_layer_has_cell(layer, cell)) return;
    outline(level, (tn_point){layer.x + cell.x * size.x, layer.y + cell.y * size.y}, size, selection_colour);
}

static void paint_being_brush(tn_level_editor *level, const tn_step *step) {
    const Sprite *sprite = tn_look_of_being(step->knowledge, level->brush.being);
    tn_point place = tn_snapped(level, tn_pointer_in_world(level));
    if (!sprite) {
        mark_unseen(level, &(tn_gizmo){.at = place, .is_unseen = true});
        return;
    }
    Sprite faint = *sprite;
    faint.opacity *= 0.6F;
    tn_point at = tn_project(level->view, place.x, place.y);
    tn_paint_sprite(level->window->painter, &faint, (tn_projection){at.x, at.y, level->view.scale});
}

void tn_paint_gizmos(tn_level_editor *level, const tn_step *step) {
    if (level->brush.is_tile) {
        paint_tile_brush(level, step);
        return;
    }
    paint_grid(level, (tn_point){0}, (tn_point){level->snap, level->snap});
    tn_visit_gizmos(step, mark_unseen, level);
    if (level->gesture == TN_NO_GESTURE && tn_points_at_world(level)) {
        tn_gizmo hovered = tn_gizmo_under_pointer(level, step);
        if (hovered.entity.bits) outline_gizmo(level, &hovered, hover_colour);
        if (!hovered.entity.bits && level->brush.being.id) paint_being_brush(level, step);
    }
    tn_gizmo selected;
    if (tn_gizmo_of(step, level->selected, &selected)) outline_gizmo(level, &selected, selection_colour);
}
