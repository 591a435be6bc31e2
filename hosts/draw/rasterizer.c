// The software rasterizer. Like a graphics card, it gives each pixel the texel that lies under its centre.
#include "rasterizer.h"

#include <math.h>

static uint8_t times(uint8_t one, uint8_t other) {
    return (uint8_t)((one * other + 127) / 255);
}

static uint8_t mix(uint8_t under, uint8_t over, uint8_t alpha) {
    return (uint8_t)((over * alpha + under * (255 - alpha) + 127) / 255);
}

// ---- Blend modes, as the W3C's Compositing and Blending defines them. Channels run from 0 to 1. ----

static float screen(float under, float over) {
    return under + over - under * over;
}

static float hard_light(float base, float light) {
    return light <= 0.5F ? base * 2 * light : screen(base, 2 * light - 1);
}

static float soft_light(float under, float over) {
    if (over <= 0.5F) return under - (1 - 2 * over) * under * (1 - under);
    float lighter = under <= 0.25F ? ((16 * under - 12) * under + 4) * under : sqrtf(under);
    return under + (2 * over - 1) * (lighter - under);
}

static float combined(tn_blend mode, float under, float over) {
    switch (mode) {
    case TN_BLEND_NORMAL: break;
    case TN_BLEND_ADD: return under + over; // its alpha applies before the sum is clamped
    case TN_BLEND_MULTIPLY: return under * over;
    case TN_BLEND_SCREEN: return screen(under, over);
    case TN_BLEND_OVERLAY: return hard_light(over, under);
    case TN_BLEND_DARKEN: return fminf(under, over);
    case TN_BLEND_LIGHTEN: return fmaxf(under, over);
    case TN_BLEND_COLOUR_DODGE: return under <= 0 ? 0 : under >= 1 - over ? 1 : under / (1 - over);
    case TN_BLEND_COLOUR_BURN: return under >= 1 ? 1 : 1 - under >= over ? 0 : 1 - (1 - under) / over;
    case TN_BLEND_HARD_LIGHT: return hard_light(under, over);
    case TN_BLEND_SOFT_LIGHT: return soft_light(under, over);
    case TN_BLEND_DIFFERENCE: return fabsf(under - over);
    case TN_BLEND_EXCLUSION: return under + over - 2 * under * over;
    }
    return over;
}

static uint8_t blend_channel(tn_blend mode, uint8_t under, uint8_t over, uint8_t alpha) {
    if (mode == TN_BLEND_NORMAL) return mix(under, over, alpha);
    float change = combined(mode, (float)under / 255, (float)over / 255) * 255 - (float)under;
    float blended = (float)under + change * (float)alpha / 255 + 0.5F;
    return blended < 255 ? (uint8_t)blended : 255;
}

static void blend(tn_colour *pixel, tn_colour texel, const tn_quad *quad) {
    tn_colour tint = quad->tint;
    uint8_t alpha = times(texel.alpha, tint.alpha);
    pixel->red = blend_channel(quad->blend, pixel->red, times(texel.red, tint.red), alpha);
    pixel->green = blend_channel(quad->blend, pixel->green, times(texel.green, tint.green), alpha);
    pixel->blue = blend_channel(quad->blend, pixel->blue, times(texel.blue, tint.blue), alpha);
}

// ---- Quads ----

typedef struct span {
    int first, end;
} span;

static span span_of(float corner, float across, float down, int first, int length) {
    return (span){(int)fmaxf(floorf(corner + fminf(across, 0) + fminf(down, 0)), (float)first),
                  (int)fminf(ceilf(corner + fmaxf(across, 0) + fmaxf(down, 0)), (float)(first + length))};
}

static void draw_quad(const tn_draw_list *list, const tn_quad *quad, tn_rectangle part, tn_colour *pixels) {
    const tn_picture *picture = &list->pictures[quad->picture];
    tn_rectangle source = quad->source;
    tn_area area = quad->area;
    span columns = span_of(area.corner.x, area.across.x, area.down.x, part.x, part.width);
    span rows = span_of(area.corner.y, area.across.y, area.down.y, part.y, part.height);
    double determinant = (double)area.across.x * area.down.y - (double)area.across.y * area.down.x;
    double texels_across = source.width / determinant;
    double texels_down = source.height / determinant;
    for (int y = rows.first; y < rows.end; y++) {
        for (int x = columns.first; x < columns.end; x++) {
            double right = x + 0.5 - area.corner.x;
            double below = y + 0.5 - area.corner.y;
            double u = (right * area.down.y - below * area.down.x) * texels_across;
            double v = (below * area.across.x - right * area.across.y) * texels_down;
            if (!(u >= 0 && v >= 0 && u < source.width && v < source.height)) continue;
            tn_colour texel = picture->pixels[(source.y + (int)v) * picture->width + source.x + (int)u];
            if (texel.alpha) blend(&pixels[(y - part.y) * part.width + x - part.x], texel, quad);
        }
    }
}

static span around_both(span one, span other) {
    return (span){one.first < other.first ? one.first : other.first, one.end > other.end ? one.end : other.end};
}

tn_rectangle tn_bounds_of_quads(const tn_draw_list *list, int first, int count) {
    int width = list->viewport.width;
    int height = list->viewport.height;
    span columns = {width, 0};
    span rows = {height, 0};
    for (int i = first; i < first + count; i++) {
        tn_area area = list->quads[i].area;
        columns = around_both(columns, span_of(area.corner.x, area.across.x, area.down.x, 0, width));
        rows = around_both(rows, span_of(area.corner.y, area.across.y, area.down.y, 0, height));
    }
    return (tn_rectangle){columns.first, rows.first, columns.end - columns.first, rows.end - rows.first};
}

void tn_rasterize_over(const tn_draw_list *list, int first, int count, tn_rectangle part, tn_colour *pixels) {
    for (int i = first; i < first + count; i++) draw_quad(list, &list->quads[i], part, pixels);
}

void tn_rasterize(const tn_draw_list *list, tn_colour *pixels) {
    tn_rectangle whole = {0, 0, list->viewport.width, list->viewport.height};
    for (int i = 0; i < whole.width * whole.height; i++) pixels[i] = list->background;
    tn_rasterize_over(list, 0, list->quad_count, whole, pixels);
}
