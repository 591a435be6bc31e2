// Drawing a TextBox. It is drawn upright at the frame's corner, and its quads are then cut to the box and moved.
#include "map.h"

#include <math.h>

static const float line_spacing = 1.164F; // that of the built-in font, which is what Tiled finds on most of Linux
static const float slant = 0.2F;
static const float least_shrinking = 0.7F;

// A box that was sized for another font would lose words, so the letters shrink a little where that makes them fit.
static tn_text_style fitted(tn_canvas *canvas, const char *text, tn_text_style style, tn_point box) {
    for (int step = 0; 1 - 0.03F * (float)step >= least_shrinking; step++) {
        tn_text_style smaller = style;
        smaller.size *= 1 - 0.03F * (float)step;
        tn_point size = tn_measure_text(canvas, text, &smaller);
        if ((box.x <= 0 || size.x <= box.x) && (box.y <= 0 || size.y <= box.y + smaller.size / 4)) return smaller;
    }
    return style;
}

// `height` is above the baseline, in ems.
static void draw_rule(tn_canvas *canvas, const tn_text_line *line, float height) {
    tn_area rule = tn_upright(line->at.x - line->width * line->align, line->at.y - height * line->size, line->width,
                              fmaxf(roundf(line->size / 16), 1));
    tn_draw_box(canvas, rule, line->tint);
}

static void lean(tn_quad *quad, float baseline) {
    quad->area.corner.x += (baseline - quad->area.corner.y) * slant;
    quad->area.down.x -= quad->area.down.y * slant;
}

// Cuts a quad at whole texels, so that it keeps to a box at the frame's corner. False when nothing is left.
static bool cut_to_box(tn_quad *quad, tn_point box) {
    tn_area area = quad->area;
    if (quad->picture == TN_WHITE_PICTURE) {
        float left = fmaxf(area.corner.x, 0);
        quad->area = tn_upright(left, area.corner.y, fminf(area.corner.x + area.across.x, box.x) - left, area.down.y);
        return quad->area.across.x > 0;
    }
    float width = (float)quad->source.width;
    float height = (float)quad->source.height;
    float left = roundf(fmaxf(-area.corner.x / area.across.x, 0) * width);
    float top = roundf(fmaxf(-area.corner.y / area.down.y, 0) * height);
    float right = roundf(fminf((box.x - area.corner.x) / area.across.x, 1) * width);
    float bottom = roundf(fminf((box.y - area.corner.y) / area.down.y, 1) * height);
    if (!(left < right && top < bottom)) return false;
    quad->area = tn_part_of(area, left / width, top / height, right / width, bottom / height);
    quad->source =
        (tn_rectangle){quad->source.x + (int)left, quad->source.y + (int)top, (int)(right - left), (int)(bottom - top)};
    return true;
}

// `frame` gives the box's corner, and the ways that one pixel across it and down it go.
static tn_point along(tn_area frame, tn_point way) {
    return (tn_point){frame.across.x * way.x + frame.down.x * way.y, frame.across.y * way.x + frame.down.y * way.y};
}

static tn_point placed(tn_area frame, tn_point point) {
    tn_point way = along(frame, point);
    return (tn_point){frame.corner.x + way.x, frame.corner.y + way.y};
}

typedef struct placing {
    tn_canvas *canvas;
    const TextBox *box;
    tn_point size;
    tn_area frame;
    uint32_t end; // of the quads that have been placed
} placing;

static void place_quads(placing *text, uint32_t first, uint32_t end, const tn_text_line *line) {
    for (uint32_t i = first; i < end; i++) {
        tn_quad quad = text->canvas->quads.items[i];
        if (!cut_to_box(&quad, text->size)) continue;
        if (line && text->box->italic) lean(&quad, line->at.y);
        quad.area = (tn_area){placed(text->frame, quad.area.corner), along(text->frame, quad.area.across),
                              along(text->frame, quad.area.down)};
        text->canvas->quads.items[text->end++] = quad;
    }
}

// A line has no angle, so only an upright box lists its lines.
static void place_lines(placing *text, uint32_t first_line) {
    tn_canvas *canvas = text->canvas;
    uint32_t first_rule = canvas->quads.count;
    for (uint32_t i = first_line; i < canvas->lines.count; i++) {
        if (text->box->underline) draw_rule(canvas, &canvas->lines.items[i], -0.1F);
        if (text->box->strikeout) draw_rule(canvas, &canvas->lines.items[i], 0.3F);
    }
    for (uint32_t i = first_line; i < canvas->lines.count; i++) {
        tn_text_line *line = &canvas->lines.items[i];
        uint32_t first = text->end;
        place_quads(text, (uint32_t)line->first_quad, (uint32_t)(line->first_quad + line->quad_count), line);
        line->first_quad = (int)first;
        line->quad_count = (int)(text->end - first);
        line->at = placed(text->frame, line->at);
    }
    place_quads(text, first_rule, canvas->quads.count, NULL);
    canvas->quads.count = text->end;
    if (text->frame.across.x != 1) canvas->lines.count = first_line;
}

static bool is_near_frame(const tn_canvas *canvas, tn_point size, tn_projection at) {
    double reach = hypotf(size.x, size.y) / 2;
    return reach < 1e7 && at.x > -reach && at.x < canvas->width + reach && at.y > -reach &&
           at.y < canvas->height + reach;
}

static tn_text_style style_of(const tn_painter *painter, const TextBox *box, float scale) {
    bool is_justified = box->align == TextBox_align_justify;
    return (tn_text_style){
        .font = tn_font_file(painter, box->font),
        .size = box->size * scale,
        .wrap = box->wrap ? box->width * scale : 0,
        .align = is_justified ? 0 : (float)box->align / 2,
        .tint = tn_colour_of(box->tint, box->opacity * (float)painter->canvas.tint.alpha / 255),
        .spacing = line_spacing,
        .is_justified = is_justified,
        .is_unkerned = !box->kerning,
        .is_thickened = box->bold && tn_font_file(painter, box->font), // the built-in font is bold already
    };
}

void tn_paint_text_box(tn_painter *painter, const TextBox *box, tn_projection at) {
    tn_canvas *canvas = &painter->canvas;
    const char *text = tn_text_of(painter->view, box->text);
    tn_point size = {box->width * at.scale, box->height * at.scale};
    bool has_size = size.x > 0 && size.y > 0;
    if (!box->visible || !text || !*text || (has_size && !is_near_frame(canvas, size, at))) return;
    tn_text_style style = style_of(painter, box, at.scale);
    tn_enter_layer(painter, NULL); // in Tiled, text takes only its layer's opacity
    if (!box->font.id) style = fitted(canvas, text, style, size);
    tn_point needed = tn_measure_text(canvas, text, &style);
    size = (tn_point){size.x > 0 ? size.x : needed.x, size.y > 0 ? size.y : needed.y};
    if (!is_near_frame(canvas, size, at)) return;

    tn_area frame =
        tn_place_area(tn_upright(-size.x / 2, -size.y / 2, 1, 1), box->rotation, (tn_projection){at.x, at.y, 1});
    frame.corner = (tn_point){roundf(frame.corner.x), roundf(frame.corner.y)};
    placing placer = {canvas, box, size, frame, canvas->quads.count};
    uint32_t first_line = canvas->lines.count;
    int width = canvas->width;
    int height = canvas->height;
    canvas->width = (int)ceilf(size.x);
    canvas->height = (int)ceilf(size.y);
    tn_draw_text(canvas, text, &style, (tn_point){size.x * style.align, (size.y - needed.y) * (float)box->anchor / 2});
    place_lines(&placer, first_line);
    canvas->width = width;
    canvas->height = height;
}
