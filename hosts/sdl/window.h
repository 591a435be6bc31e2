// The window from the inside.
#ifndef TN_SDL_WINDOW_H
#define TN_SDL_WINDOW_H

#include "audio.h"
#include "console.h"
#include "input_map.h"
#include "overlay.h"
#include "renderer.h"

#include "draw/painter.h"

#include <tenet/window.h>

// The window reaches the console's code only through these.
typedef struct tn_console_calls {
    void (*watch_key)(tn_window *window, bool watches);
    bool (*take_key)(tn_window *window, tn_runtime *runtime, const SDL_Event *event);
    void (*toggle)(tn_window *window, tn_runtime *runtime);
    const char *(*handle_event)(tn_console *console, const SDL_Event *event);
    void (*paint)(tn_console *console, tn_canvas *canvas, float density);
} tn_console_calls;

typedef struct tn_banner {
    char text[512];
    double until; // in seconds, on SDL's clock
    bool can_be_cancelled, is_cancelled;
} tn_banner;

struct tn_window {
    tn_window_desc desc;
    SDL_Window *frame;
    bool has_gamepads;

    tn_painter *painter;
    tn_draw_list list;              // of the last frame; what it points to does not outlast a reload
    const tn_projection *free_view; // an overlay may set it
    tn_renderer renderer;
    tn_input_map input_map;
    tn_audio audio;
    tn_console console;
    const tn_console_calls *console_calls; // with NULL the console is never open
    tn_overlay overlay;
    tn_banner banner;

    tn_point pointer; // in the window's own units
    bool has_pointer, holds_mouse;
    bool input_is_stale; // the runtime may hold other input than the devices do
    int64_t polled_tick;
    uint64_t polled_at, presented_at, next_renderer_at; // nanoseconds
};

tn_window *tn_make_window(const tn_window_desc *desc, const tn_console_calls *console_calls, bool *is_headless);
// Shows the game's name in the title bar, and then `suffix`.
void tn_title_window(const tn_window *window, const char *suffix);

// ---- console_key.c ----

void tn_watch_console_key(tn_window *window, bool watches);
// Whether the event is the console's key, or text that it typed. Nothing else must then see it.
bool tn_take_console_key(tn_window *window, tn_runtime *runtime, const SDL_Event *event);
void tn_toggle_console(tn_window *window, tn_runtime *runtime);

// ---- menus.c ----

// Whether an open menu took the event, which the game must then not see.
bool tn_menus_take(tn_window *window, tn_runtime *runtime, const SDL_Event *event);
// Takes up the bindings and the full screen that the last frame's list asks for.
void tn_follow_options(tn_window *window);

// ---- banner.c ----

bool tn_banner_takes(tn_banner *banner, const SDL_Event *event);
void tn_paint_banner(const tn_banner *banner, tn_canvas *canvas);

// ---- mouse.c ----

void tn_follow_mouse(tn_window *window, tn_runtime *runtime, const SDL_Event *event);
void tn_push_pointer(tn_window *window, tn_runtime *runtime);
void tn_hold_mouse_as_asked(tn_window *window, const tn_runtime *runtime);

#endif
