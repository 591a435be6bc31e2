// Boxes and ellipses with smooth edges, filled or outlined.
#include "atlas.h"

#include <math.h>

// A figure at the size of its atlas entry. Radii and outlines are in quarters of a pixel, so that near sizes share an
// entry.
typedef struct raster_shape {
    int width, height;
    int corner, outline;
    bool round;
} raster_shape;

// How far a point lies outside the figure, whose centre is the origin.
static float distance_outside(const raster_shape *shape, float x, float y) {
    float half_width = (float)shape->width / 2;
    float half_height = (float)shape->height / 2;
    if (shape->round) {
        // An ellipse's distance has no closed form. Its level over its slope is exact for a circle, and close near any.
        float level = hypotf(x / half_width, y / half_height);
        float slope = hypotf(x / (half_width * half_width), y / (half_height * half_height));
        return slope > 0 ? level * (level - 1) / slope : -fminf(half_width, half_height);
    }
    float corner = (float)shape->corner / 4;
    float past_x = fabsf(x) - half_width + corner;
    float past_y = fabsf(y) - half_height + corner;
    return hypotf(fmaxf(past_x, 0), fmaxf(past_y, 0)) + fminf(fmaxf(past_x, past_y), 0) - corner;
}

static float covered(float distance) {
    return fminf(fmaxf(0.5F - distance, 0), 1);
}

static const tn_atlas_entry *entry_for(tn_canvas *canvas, raster_shape shape) {
    uint64_t key = (uint64_t)shape.round << 56 | (uint64_t)shape.width << 44 | (uint64_t)shape.height << 32 |
                   (uint64_t)shape.corner << 16 | (uint64_t)shape.outline;
    const tn_atlas_entry *entry = tn_find_in_atlas(canvas, key);
    if (entry) return entry;

    size_t size = (size_t)shape.width * (size_t)shape.height;
    uint8_t *coverage = tn_allocate(&canvas->allocator, size);
    if (!tn_canvas_check(canvas, coverage != NULL)) return NULL;
    for (int y = 0; y < shape.height; y++) {
        for (int x = 0; x < shape.width; x++) {
            float distance =
                distance_outside(&shape, (float)(2 * x + 1 - shape.width) / 2, (float)(2 * y + 1 - shape.height) / 2);
            float hole = shape.outline ? covered(distance + (float)shape.outline / 4) : 0;
            coverage[y * shape.width + x] = (uint8_t)((covered(distance) - hole) * 255 + 0.5F);
        }
    }
    entry =
        tn_add_to_atlas(canvas, key, (tn_atlas_entry){.region.source = {0, 0, shape.width, shape.height}}, coverage);
    tn_release(&canvas->allocator, coverage, size);
    return entry;
}

static int quarters(float pixels, float most) {
    return pixels > 0 ? (int)ceilf(fminf(pixels, most) * 4) : 0;
}

static void draw_ellipse(tn_canvas *canvas, tn_figure figure, tn_area area, tn_point size, tn_colour tint) {
    float shrink = fminf(1, TN_MOST_ATLAS_ENTRY_SIDE / fmaxf(size.x, size.y));
    raster_shape shape = {
        .width = (int)fmaxf(roundf(size.x * shrink), 1),
        .height = (int)fmaxf(roundf(size.y * shrink), 1),
        .outline = quarters(figure.outline * shrink, TN_MOST_ATLAS_ENTRY_SIDE),
        .round = true,
    };
    const tn_atlas_entry *entry = entry_for(canvas, shape);
    if (!entry) return;
    // An entry that is stretched by a pixel would have a kink, so the area takes the entry's size.
    float spare_x = (1 - (float)shape.width / (size.x * shrink)) / 2;
    float spare_y = (1 - (float)shape.height / (size.y * shrink)) / 2;
    tn_draw_region(canvas, entry->region, tn_part_of(area, spare_x, spare_y, 1 - spare_x, 1 - spare_y), tint);
}

// Boxes of every size share one entry: four corners, with one pixel between them that stretches.
static void draw_in_ninths(tn_canvas *canvas, tn_figure figure, tn_area area, tn_point size, tn_colour tint) {
    float most = fminf(floorf(fminf(size.x, size.y) / 2), (TN_MOST_ATLAS_ENTRY_SIDE - 1) >> 1);
    raster_shape shape = {.corner = quarters(figure.corner, most), .outline = quarters(figure.outline, most)};
    int edge = ((shape.corner > shape.outline ? shape.corner : shape.outline) + 3) / 4;
    shape.width = shape.height = 2 * edge + 1;
    const tn_atlas_entry *entry = entry_for(canvas, shape);
    if (!entry) return;
    const int cuts[] = {0, edge, edge + 1, 2 * edge + 1};
    const float columns[] = {0, (float)edge / size.x, 1 - (float)edge / size.x, 1};
    const float rows[] = {0, (float)edge / size.y, 1 - (float)edge / size.y, 1};
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 3; column++) {
            tn_region part = entry->region;
            part.source = (tn_rectangle){part.source.x + cuts[column], part.source.y + cuts[row],
                                         cuts[column + 1] - cuts[column], cuts[row + 1] - cuts[row]};
            tn_area place = tn_part_of(area, columns[column], rows[row], columns[column + 1], rows[row + 1]);
            tn_draw_region(canvas, part, place, tint);
        }
    }
}

void tn_draw_figure(tn_canvas *canvas, tn_figure figure, tn_area area, tn_colour tint) {
    tn_point size = {hypotf(area.across.x, area.across.y), hypotf(area.down.x, area.down.y)};
    if (!(size.x > 0 && size.y > 0 && isfinite(size.x + size.y)) || tint.alpha == 0) return;
    if (figure.round) {
        draw_ellipse(canvas, figure, area, size, tint);
    } else if (figure.corner > 0 || figure.outline > 0) {
        draw_in_ninths(canvas, figure, area, size, tint);
    } else {
        tn_draw_box(canvas, area, tint);
    }
}
