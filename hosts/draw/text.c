// Laying text out in lines, left to right.
#include "font.h"

#include "base/utf8.h"

#include <math.h>
#include <string.h>

typedef struct text_layout {
    tn_canvas *canvas;
    const tn_text_style *style;
    uint32_t face;
    const char *end;
} text_layout;

typedef struct text_line {
    const char *start, *end;
    const char *next; // NULL after the last line
    float width;
} text_line;

float tn_line_height(const tn_text_style *style) {
    return style->size * (style->spacing > 0 ? style->spacing : 1.25F);
}

static tn_glyph next_glyph(const text_layout *layout, const char **cursor) {
    uint32_t character = tn_utf8_next(cursor, layout->end);
    if (character == TN_NOT_UTF8) character = 0xFFFD;
    return tn_find_glyph(layout->canvas, layout->face, tn_is_control(character) ? ' ' : character);
}

static float kerning(const text_layout *layout, tn_glyph before, tn_glyph glyph) {
    return layout->style->is_unkerned ? 0 : tn_kerning(layout->canvas, before, glyph, layout->style->size);
}

// A line that is too long breaks at its last space, or with none, before the letter that does not fit.
static text_line line_from(const text_layout *layout, const char *start) {
    const tn_text_style *style = layout->style;
    text_line line = {.start = start, .end = start};
    text_line to_last_space = {0};
    tn_glyph before = {0};
    while (line.end < layout->end && *line.end != '\n') {
        if (*line.end == ' ' && line.end > start)
            to_last_space = (text_line){start, line.end, line.end + 1, line.width};
        const char *after = line.end;
        tn_glyph glyph = next_glyph(layout, &after);
        float width = line.width + kerning(layout, before, glyph) + tn_advance(layout->canvas, glyph, style->size);
        if (style->wrap > 0 && width > style->wrap && line.end > start) {
            line.next = line.end;
            return to_last_space.start ? to_last_space : line;
        }
        line.end = after;
        line.width = width;
        before = glyph;
    }
    line.next = line.end < layout->end ? line.end + 1 : NULL;
    return line;
}

static text_layout text_layout_for(tn_canvas *canvas, const char *text, const tn_text_style *style) {
    return (text_layout){canvas, style, *text ? tn_face_for(canvas, style) : 0, text + strlen(text)};
}

tn_point tn_measure_text(tn_canvas *canvas, const char *text, const tn_text_style *style) {
    text_layout layout = text_layout_for(canvas, text, style);
    tn_point size = {0};
    for (text_line line = {.next = text}; line.next;) {
        line = line_from(&layout, line.next);
        size.x = fmaxf(size.x, line.width);
        size.y += tn_line_height(style);
    }
    return size;
}

// Widens a line that is justified, and returns what each of its spaces gains.
static float justify(const text_layout *layout, text_line *line) {
    if (!layout->style->is_justified || !line->next || *line->end == '\n') return 0;
    int spaces = 0;
    for (const char *cursor = line->start; cursor < line->end; cursor++) spaces += *cursor == ' ';
    float room = layout->style->wrap - line->width;
    if (!spaces) return 0;
    line->width += room;
    return room / (float)spaces;
}

static void draw_line(const text_layout *layout, text_line line, tn_point pen, float wider_spaces) {
    const tn_text_style *style = layout->style;
    tn_glyph before = {0};
    for (const char *cursor = line.start; cursor < line.end;) {
        if (*cursor == ' ') pen.x += wider_spaces;
        tn_glyph glyph = next_glyph(layout, &cursor);
        pen.x += kerning(layout, before, glyph);
        tn_draw_glyph(layout->canvas, glyph, style->size, pen, style->tint);
        if (style->is_thickened)
            tn_draw_glyph(layout->canvas, glyph, style->size, (tn_point){pen.x + style->size / 24, pen.y}, style->tint);
        pen.x += tn_advance(layout->canvas, glyph, style->size);
        before = glyph;
    }
}

// Of `listed`, set the place and the first quad. A line with no letter in sight is left out, but where there is no font
// to tell that by, its place decides.
static void list_line(const text_layout *layout, text_line line, tn_text_line listed) {
    tn_canvas *canvas = layout->canvas;
    const tn_text_style *style = layout->style;
    listed.quad_count = (int)canvas->quads.count - listed.first_quad;
    bool is_in_frame = listed.at.x >= 0 && listed.at.x <= (float)canvas->width && listed.at.y > 0 &&
                       listed.at.y - style->size < (float)canvas->height;
    if (layout->face ? !listed.quad_count : !is_in_frame || line.end == line.start) return;
    listed.text = tn_arena_string(&canvas->texts, line.start, (size_t)(line.end - line.start));
    listed.font = style->font;
    listed.size = style->size;
    listed.align = style->align;
    listed.width = line.width;
    listed.tint = style->tint;
    listed.is_shadow = style->is_shadow;
    tn_canvas_check(canvas, listed.text && tn_array_push(&canvas->allocator, &canvas->lines, listed));
}

void tn_draw_text(tn_canvas *canvas, const char *text, const tn_text_style *style, tn_point at) {
    text_layout layout = text_layout_for(canvas, text, style);
    // This puts the middle of a capital letter at the middle of its line.
    float baseline = at.y + tn_line_height(style) / 2 + style->size * 0.36F;
    for (text_line line = {.next = text}; line.next && baseline - 2 * style->size < (float)canvas->height;) {
        line = line_from(&layout, line.next);
        tn_text_line listed = {.at = {at.x, baseline}, .first_quad = (int)canvas->quads.count};
        float wider_spaces = justify(&layout, &line);
        draw_line(&layout, line, (tn_point){roundf(at.x - line.width * style->align), baseline}, wider_spaces);
        list_line(&layout, line, listed);
        baseline += tn_line_height(style);
    }
}
