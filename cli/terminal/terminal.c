// Standard error, with colour and progress only on a terminal; and Ctrl-C.
#include "terminal.h"

#include "base/utf8.h"

#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <unistd.h>

enum { BAR_WIDTH = 30 };

const tn_allocator heap = {0};

terminal open_terminal(void) {
    const char *kind = getenv("TERM");
    const char *no_colour = getenv("NO_COLOR");
    bool interactive = isatty(STDERR_FILENO) && !(kind && strcmp(kind, "dumb") == 0);
    return (terminal){.interactive = interactive, .colour = interactive && !(no_colour && *no_colour)};
}

void clear_progress(terminal *screen) {
    if (screen->bar_stage) (void)fprintf(stderr, "\r%*s\r", BAR_WIDTH + 24, "");
    screen->bar_stage = NULL;
}

static void show_progress(void *user, const char *stage, size_t done, size_t total) {
    terminal *screen = user;
    int percent = done < total ? (int)((double)done * 100 / (double)total) : 100;
    if (stage == screen->bar_stage && percent == screen->bar_percent) return;
    screen->bar_stage = stage;
    screen->bar_percent = percent;

    char bar[BAR_WIDTH + 1] = "";
    memset(bar, '#', (size_t)(percent * BAR_WIDTH / 100));
    (void)fprintf(stderr, "\r%-12.12s [%-*s] %3d%%", stage, BAR_WIDTH, bar, percent);
}

tn_progress progress_of(terminal *screen) {
    return (tn_progress){screen->interactive ? show_progress : NULL, screen};
}

static void report(void *user, const tn_diagnostic *diagnostic) {
    terminal *screen = user;
    screen->errors += diagnostic->severity == TN_ERROR;
    screen->warnings += diagnostic->severity == TN_WARNING;
    clear_progress(screen);
    if (screen->also.report) screen->also.report(screen->also.user, diagnostic);
    if (screen->instead.report) {
        screen->instead.report(screen->instead.user, diagnostic);
        return;
    }
    // Where both streams go to one file, what a script printed first must come first.
    (void)fflush(stdout);
    tn_print_diagnostic(diagnostic, tn_output_to(stderr), screen->colour);
}

tn_log log_of(terminal *screen) {
    return (tn_log){report, screen};
}

void note(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    (void)fflush(stdout);
    (void)vfprintf(stderr, format, arguments);
    (void)fputc('\n', stderr);
    va_end(arguments);
}

void put_for_shell(tn_buffer *out, const char *path) {
    const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-./";
    const char *quote = path[strspn(path, plain)] ? "'" : "";
    tn_put(out, quote);
    if (*path == '-') tn_put(out, "./");
    for (const char *end = path + strlen(path); path < end;) {
        const char *start = path;
        uint32_t character = tn_utf8_next(&path, end);
        if (character == '\'') tn_put(out, "'\\'");
        bool is_safe = !tn_is_control(character);
        tn_put_bytes(out, is_safe ? start : "?", is_safe ? (size_t)(path - start) : 1);
    }
    tn_put(out, quote);
}

// The command's one global: a signal handler can reach nothing else. It is atomic because any thread may get the
// signal.
static atomic_bool was_interrupted;

static void on_interrupt(int signal_number) {
    (void)signal_number;
    was_interrupted = true;
}

void catch_interrupts(void) {
    struct sigaction action = {.sa_handler = on_interrupt, .sa_flags = (int)SA_RESETHAND};
    (void)sigemptyset(&action.sa_mask);
    (void)sigaction(SIGINT, &action, NULL);
    (void)sigaction(SIGTERM, &action, NULL);
}

bool interrupted(void) {
    return was_interrupted;
}
