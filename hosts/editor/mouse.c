// The level editor's mouse: placing, dragging, painting, panning and zooming.
#include "level.h"

#include "sdl/wheel.h"

#include "edit/words.h"

#include <tenet/kit.h>

#include <math.h>

// A click that wanders less than this many points selects, and moves nothing.
enum { STEADY_HAND = 4, ROWS_IN_A_NOTCH = 3 };

static void put_place(tn_buffer *line, tn_point place) {
    tn_put(line, " ");
    tn_put_number(line, place.x);
    tn_put(line, " ");
    tn_put_number(line, place.y);
}

// ---- Beings ----

static void pick_up(tn_level_editor *level, tn_entity entity, tn_point at) {
    tn_point pointer = tn_pointer_in_world(level);
    level->selected = entity;
    level->grip = (tn_point){at.x - pointer.x, at.y - pointer.y};
    level->last = at;
}

static void place_being(tn_level_editor *level, const tn_step *step) {
    tn_point at = tn_snapped(level, tn_pointer_in_world(level));
    tn_buffer line = tn_start_line(level, "spawn");
    tn_put_word(&line, tn_buffer_text(&level->brush_name));
    put_place(&line, at);
    if (!tn_run_line(level, &line)) return;
    pick_up(level, tn_gizmo_under_pointer(level, step).entity, at);
    tn_entity placed = tn_find_entity(step, level->message);
    if (placed.bits) level->selected = placed;
    tn_show_message(level, TN_PLAIN_TONE, "");
}

static void drag(tn_level_editor *level, const tn_step *step) {
    float wander = hypotf(level->pointer.x - level->pressed_at.x, level->pointer.y - level->pressed_at.y);
    if (!tn_alive(step, level->selected) || (!level->has_edited && wander < STEADY_HAND * level->unit)) return;
    tn_point pointer = tn_pointer_in_world(level);
    tn_point at = tn_snapped(level, (tn_point){pointer.x + level->grip.x, pointer.y + level->grip.y});
    if (at.x == level->last.x && at.y == level->last.y) return;
    level->last = at;
    tn_buffer line = tn_start_line(level, "move");
    tn_put_entity_word(&line, step, level->selected);
    put_place(&line, at);
    tn_run_line(level, &line);
}

// ---- Tiles ----

static void paint_cell(tn_level_editor *level, const tn_step *step, tn_tile_layer layer, tn_point cell) {
    uint32_t wanted = level->gesture == TN_ERASING ? 0 : level->brush.cell;
    if (!tn_layer_has_cell(layer, cell) || tn_live_cell(step, level->brush.layer, (int)cell.x, (int)cell.y) == wanted) {
        return;
    }
    tn_buffer line = tn_start_line(level, "paint");
    tn_put_word(&line, layer.name);
    tn_put_format(&line, " %d %d ", (int)cell.x, (int)cell.y);
    tn_put_word(&line, wanted ? level->brush.character : "none");
    tn_run_line(level, &line);
}

// A quick hand skips cells, so the stroke is a line from where it last was.
static void stroke(tn_level_editor *level, const tn_step *step, bool is_first) {
    tn_tile_layer layer = tn_live_layer_at(step, level->brush.layer);
    if (!level->brush.is_tile || !layer.columns) return;
    tn_point to = tn_cell_under_pointer(level, layer);
    tn_point from = is_first ? to : level->last;
    int steps = (int)fminf(fmaxf(fmaxf(fabsf(to.x - from.x), fabsf(to.y - from.y)), 1), UINT16_MAX);
    for (int i = 1; i <= steps; i++) {
        float part = (float)i / (float)steps;
        paint_cell(level, step, layer,
                   (tn_point){roundf(from.x + (to.x - from.x) * part), roundf(from.y + (to.y - from.y) * part)});
    }
    level->last = to;
}

// ---- Buttons and the wheel ----

static void press_in_sidebar(tn_level_editor *level) {
    int row = tn_row_under_pointer(level);
    if (level->pointer.y < TN_TAB_HEIGHT * level->unit) {
        tn_show_tab(level, level->pointer.x * 2 < TN_SIDEBAR_WIDTH * level->unit ? TN_BEINGS_TAB : TN_TILES_TAB);
    } else if (row >= 0) {
        tn_take_brush(level, tn_is_same_brush(level->brush, level->palette.brushes.items[row]) ? -1 : row);
    }
}

static void press_in_world(tn_level_editor *level, const tn_step *step, int button) {
    level->pressed_at = level->pointer;
    tn_show_message(level, TN_PLAIN_TONE, "");
    if (level->brush.is_tile && (button == SDL_BUTTON_LEFT || button == SDL_BUTTON_RIGHT)) {
        level->gesture = button == SDL_BUTTON_LEFT ? TN_PAINTING : TN_ERASING;
        stroke(level, step, true);
        return;
    }
    level->gesture = button == SDL_BUTTON_LEFT ? TN_DRAGGING : TN_PANNING;
    if (level->gesture == TN_PANNING) return;
    tn_gizmo gizmo = tn_gizmo_under_pointer(level, step);
    pick_up(level, gizmo.entity, gizmo.at);
    if (level->brush.being.id && (!gizmo.entity.bits || SDL_GetModState() & SDL_KMOD_SHIFT)) place_being(level, step);
}

// What is under the pointer stays there. Whole scales keep pixel art crisp.
static void zoom(tn_level_editor *level, bool closer) {
    static const float scales[] = {0.125F, 0.25F, 0.5F, 1, 2, 3, 4, 6, 8, 12, 16};
    tn_point fixed = tn_pointer_in_world(level);
    float scale = level->view.scale;
    for (size_t i = 0; i < TN_COUNT_OF(scales); i++) {
        float candidate = scales[closer ? TN_COUNT_OF(scales) - 1 - i : i];
        if (closer ? candidate > level->view.scale : candidate < level->view.scale) scale = candidate;
    }
    level->view =
        (tn_projection){roundf(level->pointer.x - fixed.x * scale), roundf(level->pointer.y - fixed.y * scale), scale};
}

static void follow(tn_level_editor *level, const tn_step *step, float x, float y) {
    float density = SDL_GetWindowPixelDensity(level->window->frame);
    tn_point before = level->pointer;
    level->pointer = (tn_point){roundf(x * density), roundf(y * density)};
    if (level->gesture == TN_DRAGGING) drag(level, step);
    if ((level->gesture == TN_PAINTING || level->gesture == TN_ERASING) && tn_points_at_world(level)) {
        stroke(level, step, false);
    }
    if (level->gesture != TN_PANNING) return;
    level->view.x += level->pointer.x - before.x;
    level->view.y += level->pointer.y - before.y;
}

void tn_use_editor_mouse(tn_level_editor *level, const tn_step *step, const SDL_Event *event) {
    if (event->type == SDL_EVENT_MOUSE_MOTION) {
        follow(level, step, event->motion.x, event->motion.y);
    } else if (event->type == SDL_EVENT_MOUSE_BUTTON_UP) {
        level->gesture = TN_NO_GESTURE;
        level->has_edited = false;
    } else if (event->type == SDL_EVENT_MOUSE_WHEEL) {
        int notches = tn_whole_notches(&level->wheel, event->wheel.y);
        if (tn_points_at_sidebar(level)) tn_scroll_palette(level, -notches * ROWS_IN_A_NOTCH);
        if (!tn_points_at_sidebar(level) && notches) zoom(level, notches > 0);
    } else if (level->gesture == TN_NO_GESTURE) {
        follow(level, step, event->button.x, event->button.y);
        if (tn_points_at_world(level)) press_in_world(level, step, event->button.button);
        if (tn_points_at_sidebar(level) && event->button.button == SDL_BUTTON_LEFT) press_in_sidebar(level);
    }
}
