// A window that plays a game on the stage, with keys, mouse, gamepads, sound and a console. Link tenet::sdl, a target
// that exists only where SDL3 was found. The program's main thread makes every call, and keeps the loop:
//
//     double seconds;
//     while (tn_poll_window(window, runtime, &seconds)) {
//         tn_frame frame = tn_tick(runtime, seconds);
//         tn_present(window, runtime, frame.fraction);
//     }
#ifndef TENET_WINDOW_H
#define TENET_WINDOW_H

#include "edit.h"
#include "runtime.h"

typedef struct tn_window tn_window;

typedef enum tn_hotkey {
    TN_QUICK_SAVE, // F5
    TN_QUICK_LOAD  // F9
} tn_hotkey;

typedef struct tn_window_desc {
    const tn_knowledge *knowledge; // gives the title, the size and the bindings; it must last until it is replaced

    // Each may be NULL. They are called from tn_poll_window, between ticks, and may print to the console.
    void (*on_line)(void *user, const char *line); // a line was entered at the console's prompt
    void (*on_hotkey)(void *user, tn_hotkey key);
    void *user;

    tn_allocator allocator;
    tn_log log;
} tn_window_desc;

// With no display this returns TN_NO_DISPLAY and reports nothing, so that the caller can go on headless. With no audio
// device the window is silent. A binding that names no key, button or axis is a warning. It leaves signals alone.
TN_API tn_status tn_open_window(const tn_window_desc *desc, tn_window **window);
// NULL is allowed.
TN_API void tn_close_window(tn_window *window);

// Pushes the devices' input into the runtime, and gives the time since the last call. False once the player has closed
// the window. A callback must not free the runtime.
TN_API bool tn_poll_window(tn_window *window, tn_runtime *runtime, double *seconds);
// Draws the frame, plays its sounds, and waits for the display. `fraction` is the tn_frame's.
TN_API void tn_present(tn_window *window, const tn_runtime *runtime, float fraction);

// After a reload: binds the new Knowledge's input, and reads images, fonts and sounds again.
TN_API void tn_reload_window(tn_window *window, const tn_knowledge *knowledge);

// From now on F1 opens the level editor, for a game on the stage. `editor` must last while the window is polled.
TN_API tn_status tn_add_level_editor(tn_window *window, tn_editor *editor);

// Both write to the console, which the backquote key opens, and last as long as the window. While it is shut, a badge
// on the screen counts the errors that came through the log.
TN_API tn_output tn_console_output(tn_window *window);
TN_API tn_log tn_console_log(tn_window *window);

#endif
