// The console's lines, and how they are drawn.
#include "console.h"

#include <math.h>

static tn_console_line *line_at(tn_console *console, int64_t number) {
    return &console->lines[number % TN_CONSOLE_LINES];
}

void tn_scroll_console(tn_console *console, int lines_back) {
    int64_t kept = console->finished_lines < TN_CONSOLE_LINES ? console->finished_lines : TN_CONSOLE_LINES - 1;
    int64_t scroll = (int64_t)console->scroll + lines_back;
    if (scroll >= kept) scroll = kept - 1;
    console->scroll = scroll > 0 ? (int)scroll : 0;
}

static void finish_line(tn_console *console) {
    tn_console_line *next = line_at(console, ++console->finished_lines);
    next->text[next->size = 0] = '\0';
    if (console->scroll) tn_scroll_console(console, 1);
}

void tn_write_to_console(tn_console *console, const char *bytes, size_t size, tn_tone tone) {
    for (size_t i = 0; i < size; i++) {
        const tn_console_line *open = line_at(console, console->finished_lines);
        // A long line goes on in the next, and is cut between characters where it has any.
        size_t room = TN_CONSOLE_LINE_SIZE - ((bytes[i] & 0xC0) == 0x80 ? 1 : 5);
        if (bytes[i] == '\n' || open->size >= room || (open->size && open->tone != tone)) finish_line(console);
        if (bytes[i] == '\n' || bytes[i] == '\0') continue;
        tn_console_line *line = line_at(console, console->finished_lines);
        line->tone = tone;
        line->text[line->size++] = bytes[i];
        line->text[line->size] = '\0';
    }
}

typedef struct toned_writer {
    tn_console *console;
    tn_tone tone;
} toned_writer;

static bool write_in_tone(void *user, const void *bytes, size_t size) {
    const toned_writer *writer = user;
    tn_write_to_console(writer->console, bytes, size, writer->tone);
    return true;
}

void tn_report_to_console(tn_console *console, const tn_diagnostic *diagnostic) {
    bool is_error = diagnostic->severity == TN_ERROR;
    toned_writer writer = {console, is_error ? TN_ERROR_TONE : TN_WARNING_TONE};
    tn_print_diagnostic(diagnostic, (tn_output){write_in_tone, &writer}, false);
    if (is_error && console->unseen_errors < INT32_MAX) console->unseen_errors++;
}

static tn_colour colour_of(tn_tone tone) {
    static const tn_colour colours[] = {
        [TN_PLAIN_TONE] = {226, 228, 236, 255},
        [TN_ECHO_TONE] = {130, 200, 255, 255},
        [TN_WARNING_TONE] = {255, 208, 110, 255},
        [TN_ERROR_TONE] = {255, 128, 120, 255},
    };
    return colours[tone];
}

static void paint_badge(const tn_console *console, tn_canvas *canvas, tn_text_style style) {
    char text[64];
    (void)snprintf(text, sizeof text, "%d error%s: press `", console->unseen_errors,
                   console->unseen_errors == 1 ? "" : "s");
    float padding = style.size / 2;
    tn_point size = tn_measure_text(canvas, text, &style);
    tn_point at = {(float)canvas->width - size.x - 2 * padding, 1.5F * padding};
    tn_area badge = tn_upright(at.x - padding, at.y - padding / 2, size.x + 2 * padding, size.y + padding);
    tn_draw_figure(canvas, (tn_figure){.corner = padding}, badge, (tn_colour){168, 36, 40, 240});
    tn_draw_text(canvas, text, &style, at);
}

// A long line slides left, so that the cursor stays in sight.
static void paint_prompt(const tn_console *console, tn_canvas *canvas, tn_text_style style, tn_point at) {
    char text[TN_CONSOLE_LINE_SIZE + 2];
    (void)snprintf(text, sizeof text, "> %.*s", (int)console->cursor, console->prompt.text);
    float cursor = tn_measure_text(canvas, text, &style).x;
    at.x -= fmaxf(at.x + cursor + 2 * style.size - (float)canvas->width, 0);
    (void)snprintf(text, sizeof text, "> %s", console->prompt.text);
    tn_draw_text(canvas, text, &style, at);
    tn_draw_box(canvas, tn_upright(at.x + cursor, at.y, fmaxf(style.size / 8, 1), tn_line_height(&style)),
                colour_of(TN_ECHO_TONE));
}

static void paint_lines(tn_console *console, tn_canvas *canvas, tn_text_style style, tn_point bottom_left) {
    int64_t newest = console->finished_lines - (line_at(console, console->finished_lines)->size ? 0 : 1);
    int64_t oldest = console->finished_lines < TN_CONSOLE_LINES ? 0 : console->finished_lines - TN_CONSOLE_LINES + 1;
    style.wrap = (float)canvas->width - 2 * bottom_left.x;
    for (int64_t number = newest - console->scroll; number >= oldest && bottom_left.y > 0; number--) {
        const tn_console_line *line = line_at(console, number);
        style.tint = colour_of(line->tone);
        bottom_left.y -= tn_measure_text(canvas, line->text, &style).y;
        tn_draw_text(canvas, line->text, &style, bottom_left);
    }
}

void tn_paint_console(tn_console *console, tn_canvas *canvas, float density) {
    float size = roundf(fmaxf(13 * density, (float)canvas->height / 48));
    tn_text_style style = {.size = size, .tint = {255, 255, 255, 255}};
    if (!console->open) {
        if (console->unseen_errors) paint_badge(console, canvas, style);
        return;
    }
    console->unseen_errors = 0;
    float width = (float)canvas->width;
    float padding = size / 2;
    float prompt_top = roundf((float)canvas->height * 0.55F);
    tn_draw_box(canvas, tn_upright(0, 0, width, prompt_top), (tn_colour){14, 15, 24, 232});
    tn_draw_box(canvas, tn_upright(0, prompt_top, width, tn_line_height(&style) + padding),
                (tn_colour){34, 38, 58, 248});
    paint_lines(console, canvas, style, (tn_point){padding, prompt_top - padding});
    paint_prompt(console, canvas, style, (tn_point){padding, prompt_top + padding / 2});
}
