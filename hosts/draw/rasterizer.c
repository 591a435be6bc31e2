// The software rasterizer. Like a graphics card, it gives each pixel the texel that lies under its centre.
#include "rasterizer.h"

#include <math.h>

static uint8_t times(uint8_t one, uint8_t other) {
    return (uint8_t)((one * other + 127) / 255);
}

static uint8_t mix(uint8_t under, uint8_t over, uint8_t alpha) {
    return (uint8_t)((over * alpha + under * (255 - alpha) + 127) / 255);
}

static void blend(tn_colour *pixel, tn_colour texel, tn_colour tint) {
    uint8_t alpha = times(texel.alpha, tint.alpha);
    pixel->red = mix(pixel->red, times(texel.red, tint.red), alpha);
    pixel->green = mix(pixel->green, times(texel.green, tint.green), alpha);
    pixel->blue = mix(pixel->blue, times(texel.blue, tint.blue), alpha);
}

typedef struct span {
    int first, end;
} span;

static span span_of(float corner, float across, float down, int frame) {
    return (span){(int)fmaxf(floorf(corner + fminf(across, 0) + fminf(down, 0)), 0),
                  (int)fminf(ceilf(corner + fmaxf(across, 0) + fmaxf(down, 0)), (float)frame)};
}

static void draw_quad(const tn_draw_list *list, const tn_quad *quad, tn_colour *pixels) {
    const tn_picture *picture = &list->pictures[quad->picture];
    tn_rectangle source = quad->source;
    tn_area area = quad->area;
    span columns = span_of(area.corner.x, area.across.x, area.down.x, list->viewport.width);
    span rows = span_of(area.corner.y, area.across.y, area.down.y, list->viewport.height);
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
            if (texel.alpha) blend(&pixels[y * list->viewport.width + x], texel, quad->tint);
        }
    }
}

void tn_rasterize(const tn_draw_list *list, tn_colour *pixels) {
    for (int i = 0; i < list->viewport.width * list->viewport.height; i++) pixels[i] = list->background;
    for (int i = 0; i < list->quad_count; i++) draw_quad(list, &list->quads[i], pixels);
}
