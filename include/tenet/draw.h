// A frame of a game on the stage, as lists of quads, text and sounds for any renderer. It needs no display and no SDL.
// Link tenet::draw. The thread that ticks makes every call, between ticks.
#ifndef TENET_DRAW_H
#define TENET_DRAW_H

#include "files.h"
#include "runtime.h"

// Places and sizes are in pixels. x runs to the right, and y runs down.
// clang-format off
typedef struct tn_point { float x, y; } tn_point;
typedef struct tn_rectangle { int x, y, width, height; } tn_rectangle;
typedef struct tn_colour { uint8_t red, green, blue, alpha; } tn_colour; // not premultiplied
// clang-format on

// A parallelogram. A picture's top left goes to `corner`, and its rows run along `across`. It may be mirrored.
typedef struct tn_area {
    tn_point corner, across, down;
} tn_area;

// Carries the point p to the pixel (x, y) + p * scale. Doubles keep a far place exact.
typedef struct tn_projection {
    double x, y;
    float scale;
} tn_projection;

// An image from a file, or a page of letters and curves. Picture 0 is one white pixel, for plain boxes.
typedef struct tn_picture {
    const tn_colour *pixels; // row after row, from the top
    int width, height;
    // Never 0. It differs whenever the picture at this index does, so a renderer keeps it beside its texture.
    uint64_t version;
    // A texture of `previous_version` has the same size, and lacks only the pixels in `changed`. It is 0 for a picture
    // that has not changed since it was made.
    uint64_t previous_version;
    tn_rectangle changed;
} tn_picture;

// How a colour is combined with the one under it. These are the layer modes of Tiled, and the blend modes of CSS.
typedef enum tn_blend {
    TN_BLEND_NORMAL,
    TN_BLEND_ADD,
    TN_BLEND_MULTIPLY,
    TN_BLEND_SCREEN,
    TN_BLEND_OVERLAY,
    TN_BLEND_DARKEN,
    TN_BLEND_LIGHTEN,
    TN_BLEND_COLOUR_DODGE,
    TN_BLEND_COLOUR_BURN,
    TN_BLEND_HARD_LIGHT,
    TN_BLEND_SOFT_LIGHT,
    TN_BLEND_DIFFERENCE,
    TN_BLEND_EXCLUSION,
} tn_blend;

// A part of a picture, stretched over an area. Each pixel takes the nearest texel, multiplied by the tint, and blends
// it over what is there by its alpha.
typedef struct tn_quad {
    uint32_t picture;    // an index in the list's `pictures`
    tn_rectangle source; // inside that picture
    tn_area area;
    tn_colour tint;
    tn_blend blend; // normal, unless a Tiled layer has a mode
} tn_quad;

// One line of a label or of the dialogue box, after wrapping. Its letters are among the quads, so a renderer may ignore
// this. One that has fonts of its own draws the text in place of those quads.
typedef struct tn_text_line {
    const char *text; // UTF-8
    const char *font; // the game's file, or NULL for the built-in font
    float size;       // of the em
    tn_point at;      // on the baseline
    float align;      // the fraction of the line that lies left of `at`
    float width;      // as the quads have it; 0 where no font was found
    tn_colour tint;
    bool is_shadow; // of a later line
    int first_quad, quad_count;
} tn_text_line;

typedef struct tn_sound {
    const char *file; // in tn_asset_file_system
    float volume;     // 1 plays it as it was recorded
    float pitch;      // and so does 1 here, while 2 is twice as fast
} tn_sound;

typedef struct tn_draw_list {
    // The part of the output to fill with `background`, and to clip to. All places count from its top left.
    tn_rectangle viewport;
    tn_colour background;

    const tn_quad *quads; // back to front
    int quad_count;
    const tn_picture *pictures; // all that the painter has, whether this frame shows them or not
    int picture_count;
    const tn_text_line *lines; // in the order of their quads
    int line_count;

    const tn_sound *sounds; // to start now: those that the game has played since this painter's last frame
    int sound_count;
    tn_sound music; // to keep looping; its file is NULL for silence

    // From the world, and from the manifest's logical `screen`. Undo them to find what a pointer is over.
    tn_projection world, screen;

    // What the player has set in the options. The volumes above allow for them already.
    bool has_menu;              // `choose` or the options are among the quads, so the pointer should be free
    int fullscreen;             // 1 to fill the display now, -1 to stop, and 0 in all other frames
    const tn_binding *bindings; // if not NULL, they hold from now on in place of the manifests'
    int binding_count;
} tn_draw_list;

// Makes draw lists, and keeps the pictures and fonts that they need from frame to frame.
typedef struct tn_painter tn_painter;

// For the screen that a script's show_options() opens. What the members point at must outlive the painter.
typedef struct tn_options_desc {
    const char *file; // keeps the player's settings; with NULL they last only as long as the painter
    tn_file_system file_system;
    const char *const *mods; // those that the player may switch on and off for the next start
    int mod_count;
} tn_options_desc;

typedef struct tn_painter_desc {
    tn_allocator allocator;
    tn_log log;
    tn_options_desc options;
} tn_painter_desc;

// NULL for `desc` gives the defaults. Returns NULL, after a report, when memory runs out. The caller frees it.
TN_API tn_painter *tn_painter_new(const tn_painter_desc *desc);
// NULL is allowed.
TN_API void tn_painter_free(tn_painter *painter);

typedef struct tn_paint_desc {
    int width, height; // of the output, each from 1 to 32768; 0 for both gives the manifest's `screen`
    float fraction;    // how far from the last tick but one to the last: a tn_frame's, or 1 for the last itself
    // The viewport is the whole output. Otherwise it is the largest part with the shape of `screen`, in the middle.
    bool fills_output;
    // If set, it stands in for the camera, and menus, the dialogue box and all that is OnScreen are left out.
    const tn_projection *free_view;
    bool is_fullscreen; // for the options to show
} tn_paint_desc;

// Fills `list` with a frame. The painter owns all that the list points to, until the next call with that painter, but
// the Knowledge owns the names of files. A game that does not use the stage gives a blank frame; one that does needs
// tn_add_kit, and its presentation world kept. An image or a font that cannot be read is a warning, once.
//
// After a failure the list can still be drawn, but lacks something. One that lasts for many frames is reported once.
TN_API tn_status tn_paint(tn_painter *painter, const tn_runtime *runtime, const tn_paint_desc *desc,
                          tn_draw_list *list);

// One thing that the player did.
typedef struct tn_menu_input {
    // As in a manifest: "Return", "pad.south", "pad.left_y", "mouse.wheel". A finger is "mouse.left". With NULL, the
    // pointer has only moved.
    const char *source;
    float value;      // 1 for a press and 0 for a release; a stick's tilt, which is 0 at rest; or the wheel's turns
    bool is_repeat;   // of a key that is held
    tn_point pointer; // where it is, in the output
    int player;       // whose pad it is
} tn_menu_input;

// Works the open menu or the options, as this painter last drew them, and pushes any choice that is made. Give it all
// input, whether a menu is open or not. True if it took the input, which the game should then not get.
TN_API bool tn_work_menus(tn_painter *painter, tn_runtime *runtime, const tn_menu_input *input);

// Call it after a reload, so that images and fonts are read again. Every picture gets a new version.
TN_API void tn_reload_painter(tn_painter *painter);

#endif
