// The key left of 1 opens the console. A layout may make it any letter, or a dead accent that joins the next letter.
#include "window.h"

// The start of Xlib's XKeyEvent, so that a build needs none of X11's headers.
typedef struct x11_key_event {
    int type;
    unsigned long serial;
    int was_sent;
    void *display;
    unsigned long window, root, subwindow, time;
    int x, y, x_root, y_root;
    unsigned state, keycode;
} x11_key_event;

// While text is being typed, X11 keeps a dead key to itself, and SDL never tells of it.
static bool SDLCALL watch_x11(void *user, XEvent *event) {
    enum { KEY_PRESS = 2, KEY_LEFT_OF_1 = 49 };
    const tn_window *window = user;
    x11_key_event key;
    memcpy(&key, event, sizeof key);
    if (key.type != KEY_PRESS || key.keycode != KEY_LEFT_OF_1 || !SDL_TextInputActive(window->frame)) return true;
    if (SDL_GetKeyboardState(NULL)[SDL_SCANCODE_GRAVE]) return false; // a repeat
    SDL_StopTextInput(window->frame);
    return true;
}

void tn_watch_console_key(tn_window *window, bool watches) {
    if (strcmp(SDL_GetCurrentVideoDriver(), "x11") == 0) SDL_SetX11EventHook(watches ? watch_x11 : NULL, window);
}

void tn_toggle_console(tn_window *window, tn_runtime *runtime) {
    window->console.open = !window->console.open;
    // Stopping drops an accent that waits for its letter.
    SDL_StopTextInput(window->frame);
    if (!window->console.open) return;
    tn_release_keys(&window->input_map, runtime);
    SDL_StartTextInput(window->frame);
}

bool tn_take_console_key(tn_window *window, tn_runtime *runtime, const SDL_Event *event) {
    tn_console *console = &window->console;
    // Text does not say which key typed it, but follows that key's press.
    if (event->type == SDL_EVENT_TEXT_INPUT) return console->own_key_presses > 0;
    if (event->type != SDL_EVENT_KEY_DOWN && event->type != SDL_EVENT_KEY_UP) return false;
    if (event->key.scancode != SDL_SCANCODE_GRAVE) {
        if (event->key.down) console->own_key_presses = 0;
        return false;
    }
    if (event->key.down && !event->key.repeat) tn_toggle_console(window, runtime);
    if (!event->key.down && console->open && console->own_key_presses > 1) {
        SDL_StopTextInput(window->frame);
        SDL_StartTextInput(window->frame);
    }
    console->own_key_presses = event->key.down ? 1 + event->key.repeat : 0;
    return true;
}
