// Who gets each event: the window itself, the console, or the game.
#include "window.h"

static void set_mouse(tn_window *window, tn_runtime *runtime, tn_source_kind kind, int code, double value) {
    tn_set_source(&window->controls, runtime, 0, (tn_source){kind, code}, (float)value);
}

// The pointer is over what the last frame showed. That changes when the camera moves, though the mouse lies still.
static void push_pointer(tn_window *window, tn_runtime *runtime) {
    tn_projection world = window->scene.world;
    if (!window->has_pointer || !(world.scale > 0)) return;
    double density = SDL_GetWindowPixelDensity(window->frame);
    double x = window->pointer.x * density - window->viewport.x;
    double y = window->pointer.y * density - window->viewport.y;
    set_mouse(window, runtime, TN_POINTER_SOURCE, TN_WORLD_X, (x - world.x) / world.scale);
    set_mouse(window, runtime, TN_POINTER_SOURCE, TN_WORLD_Y, (y - world.y) / world.scale);
    set_mouse(window, runtime, TN_POINTER_SOURCE, TN_SCREEN_X, x / window->scene.screen.scale);
    set_mouse(window, runtime, TN_POINTER_SOURCE, TN_SCREEN_Y, y / window->scene.screen.scale);
}

static void follow_mouse(tn_window *window, tn_runtime *runtime, const SDL_Event *event) {
    if (event->type == SDL_EVENT_MOUSE_BUTTON_DOWN) {
        window->pointer = (tn_point){event->button.x, event->button.y};
        window->has_pointer = true;
    }
    if (event->type != SDL_EVENT_MOUSE_MOTION) return;
    window->pointer = (tn_point){event->motion.x, event->motion.y};
    window->has_pointer = true;
    if (!(window->scene.screen.scale > 0)) return;
    double units = SDL_GetWindowPixelDensity(window->frame) / window->scene.screen.scale;
    set_mouse(window, runtime, TN_MOVEMENT_SOURCE, TN_MOVED_X, event->motion.xrel * units);
    set_mouse(window, runtime, TN_MOVEMENT_SOURCE, TN_MOVED_Y, event->motion.yrel * units);
}

static void toggle_console(tn_window *window, tn_runtime *runtime) {
    window->console.open = !window->console.open;
    if (window->console.open) {
        tn_release_keys(&window->controls, runtime);
        SDL_StartTextInput(window->frame);
    } else {
        SDL_StopTextInput(window->frame);
    }
}

static bool press_hotkey(tn_window *window, tn_hotkey key) {
    if (!window->desc.on_hotkey) return false;
    window->desc.on_hotkey(window->desc.user, key);
    return true;
}

// False for a key that is not the window's own.
static bool press_own_key(tn_window *window, tn_runtime *runtime, SDL_Scancode key) {
    switch (key) {
    case SDL_SCANCODE_GRAVE: toggle_console(window, runtime); return true;
    case SDL_SCANCODE_ESCAPE:
        if (!window->console.open) return false;
        toggle_console(window, runtime);
        return true;
    case SDL_SCANCODE_F5: return press_hotkey(window, TN_QUICK_SAVE);
    case SDL_SCANCODE_F9: return press_hotkey(window, TN_QUICK_LOAD);
    case SDL_SCANCODE_F11:
        SDL_SetWindowFullscreen(window->frame, !(SDL_GetWindowFlags(window->frame) & SDL_WINDOW_FULLSCREEN));
        return true;
    default: return false;
    }
}

static bool is_for_console(const SDL_Event *event) {
    return event->type == SDL_EVENT_KEY_DOWN || event->type == SDL_EVENT_TEXT_INPUT ||
           event->type == SDL_EVENT_MOUSE_WHEEL;
}

static void dispatch(tn_window *window, tn_runtime *runtime, const SDL_Event *event) {
    if (event->type == SDL_EVENT_KEY_DOWN && !event->key.repeat &&
        press_own_key(window, runtime, event->key.scancode)) {
        return;
    }
    if (event->type == SDL_EVENT_RENDER_DEVICE_RESET) tn_forget_textures(&window->screen, &window->desc.allocator);
    if (window->console.open && is_for_console(event)) {
        // The key that opened the console types its own letter too, and again while it is held.
        if (event->type == SDL_EVENT_TEXT_INPUT && strcmp(event->text.text, "`") == 0) return;
        const char *line = tn_handle_console_event(&window->console, event);
        if (line && window->desc.on_line) window->desc.on_line(window->desc.user, line);
        return;
    }
    follow_mouse(window, runtime, event);
    tn_handle_control_event(&window->controls, runtime, event);
}

// The console, and the keys that open it or fill the screen, come before the overlay.
static bool overlay_takes(tn_window *window, tn_runtime *runtime, const SDL_Event *event) {
    SDL_Scancode key = event->type == SDL_EVENT_KEY_DOWN ? event->key.scancode : SDL_SCANCODE_UNKNOWN;
    if (key == SDL_SCANCODE_GRAVE || key == SDL_SCANCODE_F11 || (window->console.open && is_for_console(event))) {
        return false;
    }
    return window->overlay.take_event && window->overlay.take_event(window->overlay.user, runtime, event);
}

// Held input is state, so a load or a rewind brings back keys that were let go long ago.
static bool time_jumped(tn_window *window, const tn_runtime *runtime) {
    int64_t tick = tn_reader(runtime, NULL)->tick;
    int64_t passed = tick - window->polled_tick;
    window->polled_tick = tick;
    return passed < 0 || passed > tn_pace_of(runtime).most_ticks;
}

bool tn_poll_window(tn_window *window, tn_runtime *runtime, double *seconds) {
    bool is_open = true;
    for (SDL_Event event; SDL_PollEvent(&event);) {
        if (overlay_takes(window, runtime, &event)) continue;
        if (event.type == SDL_EVENT_QUIT || event.type == SDL_EVENT_WINDOW_CLOSE_REQUESTED) is_open = false;
        dispatch(window, runtime, &event);
    }
    push_pointer(window, runtime);
    if (time_jumped(window, runtime) || window->input_is_stale) tn_restate_controls(&window->controls, runtime);
    window->input_is_stale = false;

    uint64_t now = SDL_GetTicksNS();
    *seconds = window->polled_at ? (double)(now - window->polled_at) / 1e9 : 0;
    window->polled_at = now;
    return is_open;
}
