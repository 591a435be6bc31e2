// Laying text out in lines, left to right.
#include "font.h"

#include "base/utf8.h"

#include <math.h>
#include <string.h>

typedef struct typesetter {
    tn_painter *painter;
    const tn_text_style *style;
    uint32_t face;
    const char *end;
} typesetter;

typedef struct text_line {
    const char *start, *end;
    const char *next; // NULL after the last line
    float width;
} text_line;

float tn_line_height(const tn_text_style *style) {
    return style->size * 1.25F;
}

static tn_glyph next_glyph(const typesetter *setter, const char **cursor) {
    uint32_t character = tn_utf8_next(cursor, setter->end);
    if (character == TN_NOT_UTF8) character = 0xFFFD;
    return tn_find_glyph(setter->painter, setter->face, tn_is_control(character) ? ' ' : character);
}

// A line that is too long breaks at its last space, or with none, before the letter that does not fit.
static text_line line_from(const typesetter *setter, const char *start) {
    const tn_text_style *style = setter->style;
    text_line line = {.start = start, .end = start};
    text_line to_last_space = {0};
    tn_glyph before = {0};
    while (line.end < setter->end && *line.end != '\n') {
        if (*line.end == ' ' && line.end > start)
            to_last_space = (text_line){start, line.end, line.end + 1, line.width};
        const char *after = line.end;
        tn_glyph glyph = next_glyph(setter, &after);
        float width = line.width + tn_kerning(setter->painter, before, glyph, style->size) +
                      tn_advance(setter->painter, glyph, style->size);
        if (style->wrap > 0 && width > style->wrap && line.end > start) {
            line.next = line.end;
            return to_last_space.start ? to_last_space : line;
        }
        line.end = after;
        line.width = width;
        before = glyph;
    }
    line.next = line.end < setter->end ? line.end + 1 : NULL;
    return line;
}

static typesetter typesetter_for(tn_painter *painter, const char *text, const tn_text_style *style) {
    return (typesetter){painter, style, *text ? tn_face_for(painter, style) : 0, text + strlen(text)};
}

tn_point tn_measure_text(tn_painter *painter, const char *text, const tn_text_style *style) {
    typesetter setter = typesetter_for(painter, text, style);
    tn_point size = {0};
    for (text_line line = {.next = text}; line.next;) {
        line = line_from(&setter, line.next);
        size.x = fmaxf(size.x, line.width);
        size.y += tn_line_height(style);
    }
    return size;
}

static void draw_line(const typesetter *setter, text_line line, tn_point pen) {
    const tn_text_style *style = setter->style;
    tn_glyph before = {0};
    for (const char *cursor = line.start; cursor < line.end;) {
        tn_glyph glyph = next_glyph(setter, &cursor);
        pen.x += tn_kerning(setter->painter, before, glyph, style->size);
        tn_draw_glyph(setter->painter, glyph, style->size, pen, style->tint);
        pen.x += tn_advance(setter->painter, glyph, style->size);
        before = glyph;
    }
}

void tn_draw_text(tn_painter *painter, const char *text, const tn_text_style *style, tn_point at) {
    typesetter setter = typesetter_for(painter, text, style);
    // This puts the middle of a capital letter at the middle of its line.
    float baseline = at.y + tn_line_height(style) / 2 + style->size * 0.36F;
    for (text_line line = {.next = text}; line.next && baseline - 2 * style->size < (float)painter->height;) {
        line = line_from(&setter, line.next);
        draw_line(&setter, line, (tn_point){roundf(at.x - line.width * style->align), baseline});
        baseline += tn_line_height(style);
    }
}
