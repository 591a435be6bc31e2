// The level editor. It changes the game only by lines of the edit API. Places on the screen are in pixels.
#ifndef TN_EDITOR_LEVEL_H
#define TN_EDITOR_LEVEL_H

#include "sdl/window.h"

#include "base/buffer.h"

#include <tenet/edit.h>
#include <tenet/tiles.h>

typedef enum tn_tab { TN_BEINGS_TAB, TN_TILES_TAB } tn_tab;

// A being, or a tile of one layer. All zero for neither.
typedef struct tn_brush {
    tn_being being;
    bool is_tile;
    int layer;
    uint32_t cell;
    char character[8];
} tn_brush;

typedef struct tn_palette {
    tn_tab tab;
    char search[64];
    TN_ARRAY(tn_brush) brushes;
    int first_shown;
    const tn_knowledge *knowledge; // and the scene that it was filled for; NULL when it must be filled again
    tn_scene scene;
} tn_palette;

typedef enum tn_gesture { TN_NO_GESTURE, TN_DRAGGING, TN_PAINTING, TN_ERASING, TN_PANNING } tn_gesture;

typedef struct tn_level_editor {
    tn_window *window;
    tn_editor *editor;
    bool is_open, was_paused;
    uint64_t warned_at; // of edits that closing the window would lose; 0 when it has not

    tn_projection view;
    float unit; // how many pixels a point of the panels takes
    float snap; // in the world's units
    tn_palette palette;
    tn_brush brush;
    tn_buffer brush_name; // of its being, since a reload changes ids
    tn_entity selected;

    tn_point pointer;
    float wheel; // the part of a notch that has done nothing yet
    tn_gesture gesture;
    bool has_edited;     // in this gesture, so its next edit joins the last
    tn_point pressed_at; // on the screen
    tn_point grip;       // from the pointer to the dragged Position, in the world
    tn_point last;       // the place or the cell that the gesture last reached

    char message[400];
    tn_tone tone;
} tn_level_editor;

// ---- The panels' layout, in points ----

enum { TN_SIDEBAR_WIDTH = 232, TN_TAB_HEIGHT = 36, TN_LIST_TOP = 80, TN_ROW_HEIGHT = 32, TN_STATUS_HEIGHT = 52 };

static inline int tn_rows_shown(const tn_level_editor *level) {
    return (int)(((float)level->window->list.viewport.height / level->unit - TN_LIST_TOP) / TN_ROW_HEIGHT);
}

static inline bool tn_points_at_sidebar(const tn_level_editor *level) {
    return level->pointer.x < TN_SIDEBAR_WIDTH * level->unit;
}

static inline bool tn_points_at_world(const tn_level_editor *level) {
    return !tn_points_at_sidebar(level) &&
           level->pointer.y < (float)level->window->list.viewport.height - TN_STATUS_HEIGHT * level->unit;
}

// ---- commands.c ----

void tn_show_message(tn_level_editor *level, tn_tone tone, const char *text);
// A buffer to build a line in, which starts with `verb` and a space.
tn_buffer tn_start_line(const tn_level_editor *level, const char *verb);
// Carries out the line, and finishes its buffer. What it prints, or why it was refused, becomes the message.
bool tn_run_line(tn_level_editor *level, tn_buffer *line);

// ---- picking.c ----

tn_point tn_pointer_in_world(const tn_level_editor *level);
// Alt turns snapping off.
tn_point tn_snapped(const tn_level_editor *level, tn_point place);
// The cell under the pointer, which may lie outside the layer.
tn_point tn_cell_under_pointer(const tn_level_editor *level, tn_tile_layer layer);
bool tn_layer_has_cell(tn_tile_layer layer, tn_point cell);

// A placement, and the box that picks it up, in the world.
typedef struct tn_gizmo {
    tn_entity entity;
    tn_point at, centre, size;
    bool is_unseen; // it has no picture of its own
} tn_gizmo;

// False when the entity is gone, or is no placement in the world.
bool tn_gizmo_of(const tn_step *step, tn_entity entity, tn_gizmo *gizmo);
void tn_visit_gizmos(const tn_step *step, void (*visit)(void *user, const tn_gizmo *gizmo), void *user);
// The nearest whose box is under the pointer; all zero when there is none.
tn_gizmo tn_gizmo_under_pointer(const tn_level_editor *level, const tn_step *step);

// ---- palette.c ----

// NULL when it has no Sprite, or only lends one to others, as a state does.
const Sprite *tn_look_of_being(const tn_knowledge *knowledge, tn_being being);
// Fills it again if the game, the scene, the tab or the search has changed.
void tn_refresh_palette(tn_level_editor *level, const tn_step *step);
void tn_show_tab(tn_level_editor *level, tn_tab tab);
void tn_type_into_search(tn_palette *palette, const char *text);
void tn_erase_from_search(tn_palette *palette);
void tn_scroll_palette(tn_level_editor *level, int rows);
// The index of the brush under the pointer, or -1.
int tn_row_under_pointer(const tn_level_editor *level);
// An index that the palette lacks puts the brush down.
void tn_take_brush(tn_level_editor *level, int index);
bool tn_is_same_brush(tn_brush one, tn_brush other);

// ---- keys.c, mouse.c, gizmos.c and panels.c ----

void tn_press_editor_key(tn_level_editor *level, const tn_step *step, const SDL_KeyboardEvent *key);
void tn_use_editor_mouse(tn_level_editor *level, const tn_step *step, const SDL_Event *event);
void tn_paint_gizmos(tn_level_editor *level, const tn_step *step);
void tn_paint_editor_panels(tn_level_editor *level, const tn_step *step);

#endif
