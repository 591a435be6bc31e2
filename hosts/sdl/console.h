// The console that the backquote key opens: what scripts printed, their errors, and a prompt.
#ifndef TN_SDL_CONSOLE_H
#define TN_SDL_CONSOLE_H

#include "draw/canvas.h"

#include <SDL3/SDL.h>

enum { TN_CONSOLE_LINES = 256, TN_CONSOLE_LINE_SIZE = 512, TN_CONSOLE_HISTORY = 32 };

typedef enum tn_tone { TN_PLAIN_TONE, TN_ECHO_TONE, TN_WARNING_TONE, TN_ERROR_TONE } tn_tone;

typedef struct tn_console_line {
    char text[TN_CONSOLE_LINE_SIZE];
    size_t size;
    tn_tone tone;
} tn_console_line;

// Its zero value is shut and empty. It allocates nothing, so it can still show that memory ran out.
typedef struct tn_console {
    bool open;
    int unseen_errors;
    int own_key_presses; // while its own key is the last pressed and still down: 1, or 2 once that repeats

    tn_console_line lines[TN_CONSOLE_LINES]; // a ring
    int64_t finished_lines;                  // the line after these is still being written
    int scroll;                              // how many lines back it looks
    float wheel;                             // the part of a notch that has not scrolled yet

    tn_console_line prompt;
    size_t cursor;
    tn_console_line history[TN_CONSOLE_HISTORY]; // a ring
    int64_t entered_lines;
    int recalled; // how many lines back in the history the prompt is
} tn_console;

void tn_write_to_console(tn_console *console, const char *bytes, size_t size, tn_tone tone);
void tn_report_to_console(tn_console *console, const tn_diagnostic *diagnostic);
void tn_scroll_console(tn_console *console, int lines_back);

// Edits the prompt. Returns the line that Return entered, which is good until the next event, or else NULL.
const char *tn_handle_console_event(tn_console *console, const SDL_Event *event);

// Adds the console to a frame, or while it is shut, the count of errors. `density` is pixels to a point.
void tn_paint_console(tn_console *console, tn_canvas *canvas, float density);

#endif
