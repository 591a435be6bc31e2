// What the person at the terminal sees and does: diagnostics, notes, progress and Ctrl-C.
#ifndef CLI_TERMINAL_TERMINAL_H
#define CLI_TERMINAL_TERMINAL_H

#include "base/buffer.h"
#include "base/text_output.h"

#include <tenet/bake.h>

// The allocator of all that the command makes: realloc and free.
extern const tn_allocator heap;

typedef struct terminal {
    bool interactive, colour; // of standard error
    int errors, warnings;     // so far; any error makes the exit status 1
    tn_log instead;           // if set, takes the diagnostics in place of standard error
    tn_log also;              // if set, gets a copy of each, as a window's console does

    const char *bar_stage; // of the progress bar that is showing, or NULL
    int bar_percent;
} terminal;

terminal open_terminal(void);

// Both point at `screen`.
tn_log log_of(terminal *screen);
tn_progress progress_of(terminal *screen);
void clear_progress(terminal *screen);

// A line for the person, on standard error.
void note(const char *format, ...) TN_PRINTF(1, 2);
// A path in a command that the person may copy, in quotes if a shell would need them.
void put_for_shell(tn_buffer *out, const char *path);

// From now on Ctrl-C and SIGTERM only make interrupted() true, and wake a blocked read. A second Ctrl-C kills.
void catch_interrupts(void);
bool interrupted(void);

#endif
