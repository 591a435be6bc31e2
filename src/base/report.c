// Diagnostics: making them, and printing them with their source line.
#include "report.h"

#include "utf8.h"

#include <string.h>

enum { EXCERPT_WIDTH = 200 };

const char *tn_status_code(tn_status status) {
    // Arrays, not pointers: a table of pointers is written at load time, and the core has no writable data.
#define CODE(name, code) code,
    static const char codes[][32] = {TN_STATUSES(CODE)};
#undef CODE
    return (unsigned)status < TN_STATUS_COUNT ? codes[status] : "unknown-status";
}

static void drop(void *user, const tn_diagnostic *diagnostic) {
    (void)user, (void)diagnostic;
}

tn_log tn_log_nowhere(void) {
    return (tn_log){.report = drop};
}

void tn_send_diagnostic(tn_log log, const tn_diagnostic *diagnostic) {
    if (!log.report) log = tn_log_to(stderr);
    log.report(log.user, diagnostic);
}

tn_status tn_report_list(const tn_log *log, tn_diagnostic diagnostic, const char *format, va_list arguments) {
    if (log->report == drop) return diagnostic.status;
    char message[TN_MESSAGE_SIZE];
    if (vsnprintf(message, sizeof message, format, arguments) >= (int)sizeof message) {
        size_t cut = sizeof message - sizeof "...";
        while (cut > 0 && (message[cut] & 0xC0) == 0x80) cut--;
        memcpy(message + cut, "...", sizeof "...");
    }
    diagnostic.message = message;
    tn_send_diagnostic(*log, &diagnostic);
    return diagnostic.status;
}

tn_status tn_report(const tn_log *log, tn_diagnostic diagnostic, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    tn_report_list(log, diagnostic, format, arguments);
    va_end(arguments);
    return diagnostic.status;
}

tn_status tn_fail(const tn_log *log, tn_status status, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    tn_report_list(log, (tn_diagnostic){.status = status}, format, arguments);
    va_end(arguments);
    return status;
}

// Gathers small pieces, because standard error is not buffered.
typedef struct printer {
    tn_output output;
    bool colour;
    size_t count;
    char pending[512];
} printer;

static void flush(printer *out) {
    if (out->count) (void)out->output.write(out->output.user, out->pending, out->count);
    out->count = 0;
}

static void print_bytes(printer *out, const char *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) {
        if (out->count == sizeof out->pending) flush(out);
        out->pending[out->count++] = bytes[i];
    }
}

static void print(printer *out, const char *text) {
    print_bytes(out, text, strlen(text));
}

static void print_style(printer *out, const char *escape) {
    if (out->colour) print(out, escape);
}

// Users' text must not steer the terminal. Each character that could becomes one harmless one, so carets still line up.
static void print_as_text(printer *out, const char *text, const char *end) {
    while (text < end) {
        const char *start = text;
        uint32_t character = tn_utf8_next(&text, end);
        if (character == '\t' || character == '\n') {
            print(out, character == '\t' ? " " : "\n    ");
        } else if (character == TN_NOT_UTF8 || tn_is_control(character)) {
            print(out, "?");
        } else {
            print_bytes(out, start, (size_t)(text - start));
        }
    }
}

static const char *skip_characters(const char *text, const char *end, size_t count) {
    for (; count > 0 && text < end; count--) tn_utf8_next(&text, end);
    return text;
}

static void print_excerpt(printer *out, const tn_diagnostic *diagnostic) {
    const char *end = diagnostic->source_line + diagnostic->source_line_size;
    size_t length = tn_utf8_count(diagnostic->source_line, diagnostic->source_line_size);
    size_t caret = diagnostic->column > 0 ? (size_t)diagnostic->column - 1 : 0;
    if (caret > length) caret = length;
    size_t first = length > EXCERPT_WIDTH && caret > EXCERPT_WIDTH / 2 ? caret - EXCERPT_WIDTH / 2 : 0;
    const char *start = skip_characters(diagnostic->source_line, end, first);

    char gutter[24];
    int gutter_width = snprintf(gutter, sizeof gutter, "%5d | ", diagnostic->line);
    print(out, gutter);
    print_as_text(out, start, skip_characters(start, end, EXCERPT_WIDTH));
    print(out, "\n");
    if (diagnostic->column <= 0) return;

    for (int i = 2; i < gutter_width; i++) print(out, " ");
    print(out, "| ");
    for (size_t i = first; i < caret; i++) print(out, " ");
    print_style(out, "\033[1;32m");
    print(out, "^");
    size_t last = length < first + EXCERPT_WIDTH ? length : first + EXCERPT_WIDTH;
    for (int i = 1; i < diagnostic->width && caret + (size_t)i < last; i++) print(out, "~");
    print_style(out, "\033[0m");
    print(out, "\n");
}

static void print_place(printer *out, const tn_diagnostic *diagnostic) {
    print_as_text(out, diagnostic->file, diagnostic->file + strlen(diagnostic->file));
    const int numbers[] = {diagnostic->line, diagnostic->column};
    for (int i = 0; i < 2 && numbers[i] > 0; i++) {
        char number[16];
        (void)snprintf(number, sizeof number, ":%d", numbers[i]);
        print(out, number);
    }
    print(out, ": ");
}

void tn_print_diagnostic(const tn_diagnostic *diagnostic, tn_output output, bool colour) {
    printer out = {.output = output, .colour = colour};
    bool error = diagnostic->severity == TN_ERROR;
    print_style(&out, "\033[1m");
    if (diagnostic->file) print_place(&out, diagnostic);
    print_style(&out, error ? "\033[31m" : "\033[33m");
    print(&out, error ? "error: " : "warning: ");
    print_style(&out, "\033[0m");
    print_as_text(&out, diagnostic->message, diagnostic->message + strlen(diagnostic->message));
    print(&out, " [");
    print(&out, tn_status_code(diagnostic->status));
    print(&out, "]\n");
    if (diagnostic->source_line) print_excerpt(&out, diagnostic);
    flush(&out);
}

static void print_to_stream(void *stream, const tn_diagnostic *diagnostic) {
    tn_print_diagnostic(diagnostic, tn_output_to(stream), false);
}

tn_log tn_log_to(FILE *stream) {
    return (tn_log){print_to_stream, stream};
}
