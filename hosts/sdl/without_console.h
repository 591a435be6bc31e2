// A window for a program that must not link the console.
#ifndef TN_SDL_WITHOUT_CONSOLE_H
#define TN_SDL_WITHOUT_CONSOLE_H

#include <tenet/window.h>

// As tn_window_new with `no_console`.
tn_window *tn_window_without_console(const tn_window_desc *desc, bool *is_headless);

#endif
