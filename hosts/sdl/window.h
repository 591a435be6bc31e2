// The window from the inside.
#ifndef TN_SDL_WINDOW_H
#define TN_SDL_WINDOW_H

#include "console.h"
#include "controls.h"
#include "overlay.h"
#include "screen.h"
#include "speakers.h"

#include "draw/scene.h"

#include <tenet/window.h>

struct tn_window {
    tn_window_desc desc;
    SDL_Window *frame;
    bool has_gamepads;

    tn_screen screen;
    tn_scene_painter scene;
    tn_rectangle viewport; // where the last frame lay, in pixels
    tn_controls controls;
    tn_speakers speakers;
    tn_console console;
    tn_overlay overlay;

    tn_point pointer; // in the window's own units
    bool has_pointer;
    bool input_is_stale; // the runtime may hold other input than the devices do
    int64_t polled_tick;
    uint64_t polled_at, presented_at; // nanoseconds
};

// Shows the game's name in the title bar, and then `suffix`.
void tn_title_window(const tn_window *window, const char *suffix);

#endif
