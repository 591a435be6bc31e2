// Who gets each event: the window itself, the console, a menu or the game.
#include "window.h"

static bool press_hotkey(tn_window *window, tn_hotkey key) {
    if (!window->desc.on_hotkey) return false;
    window->desc.on_hotkey(window->desc.user, key);
    return true;
}

static bool is_console_open(const tn_window *window) {
    return window->console_calls && window->console.open;
}

// False for a key that is not the window's own.
static bool press_own_key(tn_window *window, tn_runtime *runtime, SDL_Scancode key) {
    switch (key) {
    case SDL_SCANCODE_ESCAPE:
        if (!is_console_open(window)) return false;
        window->console_calls->toggle(window, runtime);
        return true;
    case SDL_SCANCODE_F5: return press_hotkey(window, TN_QUICK_SAVE);
    case SDL_SCANCODE_F9: return press_hotkey(window, TN_QUICK_LOAD);
    case SDL_SCANCODE_F11: tn_toggle_fullscreen(&window->painter->menus); return true;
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
    if (is_console_open(window) && is_for_console(event)) {
        const char *line = window->console_calls->handle_event(&window->console, event);
        if (line && window->desc.on_line) window->desc.on_line(window->desc.user, line);
        return;
    }
    if (tn_banner_takes(&window->banner, event) || tn_menus_take(window, runtime, event)) return;
    tn_follow_mouse(window, runtime, event);
    tn_handle_input_event(&window->input_map, runtime, event);
}

// The console, and the key that fills the screen, come before the overlay.
static bool overlay_takes(tn_window *window, tn_runtime *runtime, const SDL_Event *event) {
    SDL_Scancode key = event->type == SDL_EVENT_KEY_DOWN ? event->key.scancode : SDL_SCANCODE_UNKNOWN;
    if (key == SDL_SCANCODE_F11 || (is_console_open(window) && is_for_console(event))) return false;
    return window->overlay.take_event && window->overlay.take_event(window->overlay.user, runtime, event);
}

// After a reset the renderer needs its textures again. A lost one is of no more use, and the next frame makes another.
static void follow_devices(tn_window *window, const SDL_Event *event) {
    if (event->type == SDL_EVENT_RENDER_DEVICE_RESET) tn_forget_textures(&window->renderer);
    if (event->type == SDL_EVENT_RENDER_DEVICE_LOST) tn_close_renderer(&window->renderer);
    tn_handle_audio_event(&window->audio, event);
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
        follow_devices(window, &event);
        if (window->console_calls && window->console_calls->take_key(window, runtime, &event)) continue;
        if (overlay_takes(window, runtime, &event)) continue;
        if (event.type == SDL_EVENT_QUIT || event.type == SDL_EVENT_WINDOW_CLOSE_REQUESTED) is_open = false;
        dispatch(window, runtime, &event);
    }
    tn_push_pointer(window, runtime);
    if (time_jumped(window, runtime) || window->input_is_stale) tn_push_all_inputs(&window->input_map, runtime);
    window->input_is_stale = false;
    tn_hold_mouse_as_asked(window, runtime);

    uint64_t now = SDL_GetTicksNS();
    *seconds = window->polled_at ? (double)(now - window->polled_at) / 1e9 : 0;
    window->polled_at = now;
    return is_open;
}
