// What a player sees of `choose` and of the options, and how they are worked. Only a choice ever reaches the game.
#ifndef TN_DRAW_MENUS_H
#define TN_DRAW_MENUS_H

#include "canvas.h"

#include "input/settings.h"

#include "kit.h"

typedef enum tn_page_kind { TN_CHOICE_PAGE, TN_OPTIONS_PAGE, TN_CONTROLS_PAGE, TN_MODS_PAGE } tn_page_kind;

typedef enum tn_row_kind {
    TN_ENTRY_ROW,
    TN_VOLUME_ROW,
    TN_FULLSCREEN_ROW,
    TN_PAGE_ROW,
    TN_CONTROL_ROW,
    TN_RESET_ROW,
    TN_MOD_ROW,
    TN_BACK_ROW
} tn_row_kind;

typedef struct tn_menu_row {
    tn_row_kind kind;
    int index; // of its volume, page, action, axis or mod
    const char *text;
    const char *value; // shown on the right, or NULL
    float level;       // of a volume, from 0 to 1
    int direction;     // of an axis; 0 for an action
    bool is_greyed;
    int seat; // whose keys a control's row is for, from 0
} tn_menu_row;

// Where the player is on a page.
typedef struct tn_menu_cursor {
    uint64_t id; // of the page
    int marked;  // a row, from 0
    int first;   // the first row in sight
    bool roams;  // the rows were scrolled by hand, so the marked one may be out of sight
} tn_menu_cursor;

// It is made anew for each frame and each input.
typedef struct tn_menu_page {
    tn_page_kind kind;
    uint64_t id;
    const char *title, *note;
    int player;                 // in whose name it is answered
    TN_ARRAY(tn_menu_row) rows; // none when no menu is open
    bool can_cancel, is_answered;
    MenuStyle style;
    const char *font;
    tn_menu_cursor *cursor;
} tn_menu_page;

// Where the last frame put a page, in the viewport's pixels.
typedef struct tn_menu_layout {
    uint64_t id;     // of the page
    tn_point origin; // of the viewport, in the output
    tn_area panel;
    float size, padding;
    float top, row_height; // of the rows
    int rows_in_sight;
    float bar_left, bar_width; // of a volume
} tn_menu_layout;

// A press of the left button or of a finger, which may become a click or a drag.
typedef struct tn_menu_press {
    uint64_t id; // of the page; 0 when there is no press
    enum { TN_ON_ROWS, TN_ON_VOLUME, TN_ON_SCROLL_BAR, TN_OFF_PANEL } target;
    int row, first;
    float y;
    bool has_dragged;
} tn_menu_press;

enum { TN_PAD_AXIS_COUNT = 6 };

typedef struct tn_menus {
    tn_player_settings settings;
    const char *const *mods;
    int mod_count;
    tn_bindings bindings;                // those in force
    bool has_bindings;                   // they are up to date
    bool owes_bindings, owes_fullscreen; // to the host, in the next list
    bool is_fullscreen;

    tn_page_kind options_page; // while the options are open
    bool awaits_binding;       // the next press is for the marked control
    tn_menu_page page;
    tn_arena texts; // of the page
    tn_menu_cursor cursors[TN_MODS_PAGE + 1];
    tn_menu_layout layout;

    tn_menu_press press;
    tn_input_source last_key; // only a key that a menu took may repeat
    int8_t tilts[TN_MOST_PLAYERS][TN_PAD_AXIS_COUNT];
    float wheel;        // turns that have not yet come to a whole row
    Audible_ref cue;    // to play in the next frame
    bool lacked_memory; // since the last frame
} tn_menus;

// ---- menus.c ----

// Fills `page` with what is before the players at this machine. False when that is nothing.
bool tn_make_menu_page(tn_menus *menus, const tn_runtime *runtime);
void tn_free_menus(tn_menus *menus);

static inline void tn_add_menu_row(tn_menus *menus, tn_menu_row row) {
    if (!tn_array_push(menus->settings.allocator, &menus->page.rows, row)) menus->lacked_memory = true;
}

// ---- options.c ----

void tn_update_bindings(tn_menus *menus, const tn_knowledge *knowledge);
void tn_make_options_page(tn_menus *menus, const tn_knowledge *knowledge);
void tn_pick_option(tn_menus *menus, tn_runtime *runtime, const tn_menu_row *row);
// Keeps the setting, and tells the host in the next list.
void tn_toggle_fullscreen(tn_menus *menus);
// Goes back by a page, and from the first to the game.
void tn_leave_options_page(tn_menus *menus, tn_runtime *runtime);
// Gives the marked control this source, which was moved by `value`.
void tn_bind_marked(tn_menus *menus, const tn_knowledge *knowledge, tn_input_source source, float value);

// ---- menu_panel.c ----

// Draws the page, and notes its layout. `scale` is the pixels in a unit of the screen.
void tn_draw_menu_page(tn_menus *menus, tn_canvas *canvas, float scale);

#endif
