// The list of quads.
#include "canvas.h"

#include "atlas.h"
#include "font.h"

#include <math.h>

void tn_begin_frame(tn_canvas *canvas, int width, int height) {
    canvas->width = width;
    canvas->height = height;
    canvas->frame++;
    canvas->tint = tn_unpack_colour(UINT32_MAX);
    canvas->blend = TN_BLEND_NORMAL;
    canvas->quads.count = canvas->lines.count = 0;
    tn_arena_reset(&canvas->texts);
    canvas->failed = false;
    tn_trim_atlas(&canvas->atlas);
}

void tn_list_canvas(const tn_canvas *canvas, tn_draw_list *list) {
    list->quads = canvas->quads.items;
    list->quad_count = (int)canvas->quads.count;
    list->pictures = canvas->pictures.items;
    list->picture_count = (int)canvas->pictures.count;
    list->lines = canvas->lines.items;
    list->line_count = (int)canvas->lines.count;
}

void tn_canvas_free(tn_canvas *canvas) {
    const tn_allocator *allocator = &canvas->allocator;
    tn_free_faces(canvas);
    tn_free_atlas(allocator, &canvas->atlas);
    tn_free_pictures(canvas);
    tn_array_free(allocator, &canvas->quads);
    tn_array_free(allocator, &canvas->lines);
    tn_arena_free(&canvas->texts);
    *canvas = (tn_canvas){
        .allocator = canvas->allocator, .log = canvas->log, .frame = canvas->frame, .texts.allocator = allocator};
}

tn_area tn_part_of(tn_area area, float left, float top, float right, float bottom) {
    return (tn_area){
        .corner = {area.corner.x + area.across.x * left + area.down.x * top,
                   area.corner.y + area.across.y * left + area.down.y * top},
        .across = {area.across.x * (right - left), area.across.y * (right - left)},
        .down = {area.down.x * (bottom - top), area.down.y * (bottom - top)},
    };
}

static uint8_t channel(float fraction) {
    return (uint8_t)(fminf(fmaxf(fraction, 0), 1) * 255 + 0.5F);
}

tn_colour tn_colour_of(const float tint[3], float opacity) {
    return (tn_colour){channel(tint[0]), channel(tint[1]), channel(tint[2]), channel(opacity)};
}

// Two areas that share an edge may reach it by different sums. The odd constant keeps an edge at exactly half a pixel,
// which is common, from being rounded both ways.
static float whole(float place) {
    return floorf(place + 0.5137F);
}

static tn_point whole_side(tn_point corner, tn_point side) {
    return (tn_point){whole(corner.x + side.x) - whole(corner.x), whole(corner.y + side.y) - whole(corner.y)};
}

static tn_area on_whole_pixels(tn_area area) {
    bool upright = (area.across.y == 0 && area.down.x == 0) || (area.across.x == 0 && area.down.y == 0);
    if (!upright) return area;
    return (tn_area){{whole(area.corner.x), whole(area.corner.y)},
                     whole_side(area.corner, area.across),
                     whole_side(area.corner, area.down)};
}

// False too for a span that is not finite, or so long that a rasterizer's integers could not hold it.
static bool spans_frame(float corner, float across, float down, int frame) {
    float low = corner + fminf(across, 0) + fminf(down, 0);
    float high = corner + fmaxf(across, 0) + fmaxf(down, 0);
    return high > 0 && low < (float)frame && fabsf(across) + fabsf(down) < 1e7F;
}

static bool shows(const tn_canvas *canvas, tn_area area) {
    return spans_frame(area.corner.x, area.across.x, area.down.x, canvas->width) &&
           spans_frame(area.corner.y, area.across.y, area.down.y, canvas->height) &&
           area.across.x * area.down.y != area.across.y * area.down.x;
}

// Cuts off what a region asks for beyond its picture's right and bottom edges.
static bool keep_inside(const tn_picture *picture, tn_rectangle *source, tn_area *area) {
    if (source->x < 0 || source->y < 0 || source->width <= 0 || source->height <= 0) return false;
    int width = picture->width - source->x < source->width ? picture->width - source->x : source->width;
    int height = picture->height - source->y < source->height ? picture->height - source->y : source->height;
    *area = tn_part_of(*area, 0, 0, (float)width / (float)source->width, (float)height / (float)source->height);
    source->width = width;
    source->height = height;
    return width > 0 && height > 0;
}

static tn_colour multiplied(tn_colour one, tn_colour other) {
    return (tn_colour){(uint8_t)(one.red * other.red / 255), (uint8_t)(one.green * other.green / 255),
                       (uint8_t)(one.blue * other.blue / 255), (uint8_t)(one.alpha * other.alpha / 255)};
}

void tn_draw_region(tn_canvas *canvas, tn_region region, tn_area area, tn_colour tint) {
    tint = multiplied(tint, canvas->tint);
    if (tint.alpha == 0 || !tn_have_white_picture(canvas)) return;
    if (!keep_inside(&canvas->pictures.items[region.picture], &region.source, &area)) return;
    area = on_whole_pixels(area);
    if (!shows(canvas, area)) return;
    tn_quad quad = {region.picture, region.source, area, tint, canvas->blend};
    tn_canvas_check(canvas, tn_array_push(&canvas->allocator, &canvas->quads, quad));
}

void tn_draw_box(tn_canvas *canvas, tn_area area, tn_colour tint) {
    tn_draw_region(canvas, (tn_region){TN_WHITE_PICTURE, {0, 0, 1, 1}}, area, tint);
}
