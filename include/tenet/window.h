// A window that plays a game on the stage, with keys, mouse, gamepads, sound and a console. Link tenet::sdl, a target
// that exists only where SDL3 was found. The program's main thread makes every call, between ticks, and keeps the loop:
//
//     tn_window *window = tn_window_new(&(tn_window_desc){.knowledge = knowledge}, NULL);
//     for (double seconds; window && tn_poll_window(window, runtime, &seconds);) {
//         tn_frame frame = tn_tick(runtime, seconds);
//         tn_present_window(window, runtime, frame.fraction);
//     }
//     tn_window_free(window);
#ifndef TENET_WINDOW_H
#define TENET_WINDOW_H

#include "draw.h"
#include "edit.h"
#include "runtime.h"

typedef struct tn_window tn_window;

typedef enum tn_hotkey {
    TN_QUICK_SAVE, // F5
    TN_QUICK_LOAD  // F9
} tn_hotkey;

typedef struct tn_window_desc {
    const tn_knowledge *knowledge; // gives the title, icon, size and bindings; it must last until it is replaced

    // Each may be NULL. tn_poll_window calls them. They may print to the console, and must not free the runtime.
    void (*on_line)(void *user, const char *line); // a line was entered at the console's prompt
    void (*on_hotkey)(void *user, tn_hotkey key);
    void *user;

    tn_allocator allocator;
    tn_log log;

    bool no_console;  // as in a shipped game: the backquote key is the game's, and no badge counts errors
    bool never_waits; // tn_present_window returns at once, for a loop that something else paces, such as a web page

    tn_options_desc options; // for the screen that a script's show_options() opens
    bool is_checked;         // the content has been through `tenet check`, so an unknown binding is not reported again
} tn_window_desc;

// Opens a window, or returns NULL after reporting why it could not. A program that can go on with no display passes
// `is_headless`, which is then set in place of that report. The window is silent until there is an audio device. A
// binding that names no key, button or axis is a warning. It installs no signal handlers. With a console on X11, it
// sets SDL's one X11 event hook.
TN_API tn_window *tn_window_new(const tn_window_desc *desc, bool *is_headless);
// NULL is allowed.
TN_API void tn_window_free(tn_window *window);

// Pushes the devices' input into the runtime, and gives the time since the last call. False once the player has closed
// the window.
TN_API bool tn_poll_window(tn_window *window, tn_runtime *runtime, double *seconds);
// Draws the frame, plays its sounds, and waits for the display. `fraction` is the tn_frame's. The runtime must have the
// kit's systems and its presentation worlds, or the frame is blank and the log says why.
TN_API void tn_present_window(tn_window *window, const tn_runtime *runtime, float fraction);

// After a reload: replaces the window's Knowledge, binds its input, and reads images, fonts and sounds again.
TN_API void tn_reload_window(tn_window *window, const tn_knowledge *knowledge);

// From now on F1 opens the level editor, for a game on the stage. The caller keeps `editor`, which must last while the
// window is polled or presented. It fails, with a report, for a window that already has one.
TN_API tn_status tn_add_level_editor(tn_window *window, tn_editor *editor);

// Both write to the console, which the backquote key opens, and last as long as the window. While it is shut, a badge
// on the screen counts the errors that came through the log.
TN_API tn_output tn_console_output(tn_window *window);
TN_API tn_log tn_console_log(tn_window *window);

#endif
