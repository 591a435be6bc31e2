// A Tiled map's stack of layers: how each scrolls and blends, and those that are images.
#include "map.h"

#include "knowledge/content_format.h"
#include "knowledge/maps/maps.h"

#include <math.h>

// A repeated image is first put side by side with itself until it is this large, so that it needs few quads.
enum { LEAST_REPEAT = 128 };

bool tn_has_map_shapes(const tn_painter *painter) {
    return tn_format_has(painter->view->knowledge->catalog.game.format, TN_FORMAT_SHOWS_AS_TILED);
}

void tn_begin_map(tn_painter *painter, bool has_parallax) {
    const tn_catalog *catalog = &painter->view->knowledge->catalog;
    painter->map = tn_scene_record_of(catalog, painter->scene);
    uint32_t count = painter->map->stack.count;
    painter->stack = count ? catalog->stacked.items + painter->map->stack.first : NULL;
    painter->has_parallax = has_parallax;
    painter->heights.count = 0;
    if (count && tn_canvas_check(&painter->canvas,
                                 tn_array_extend(&painter->canvas.allocator, &painter->heights, (size_t)count + 1))) {
        for (uint32_t height = 0; height < count; height++) {
            const tn_stacked_record *layer = &painter->stack[height];
            if (layer->kind == TN_STACKED_OBJECTS) painter->heights.items[layer->number] = height + 1;
        }
    }
    const ViewTileClock *clock = tn_has_map_shapes(painter) ? tn_resource(painter->view, ViewTileClock) : NULL;
    // The sum of a few ticks may fall just short of the frame that they make.
    painter->milliseconds = clock ? (uint64_t)fmin(fmax(clock->seconds * 1000 + 0.01, 0), 1e18) : 0;
    tn_gather_changed_tiles(painter);
}

// A layer moves by (1 - factor) times the way from the map's parallax origin to the view's middle. It moves by whole
// pixels, as the camera does.
static double scrolled(double place, double factor, int frame, double origin) {
    return place + floor((1 - factor) * (floor(frame / 2.0) - place - origin) + 0.5);
}

tn_projection tn_enter_layer(tn_painter *painter, const tn_stacked_record *layer) {
    tn_canvas *canvas = &painter->canvas;
    canvas->tint = tn_unpack_colour(layer ? layer->tint : UINT32_MAX);
    canvas->blend = layer ? (tn_blend)layer->blend : TN_BLEND_NORMAL;
    tn_projection world = painter->world;
    if (!layer || !painter->has_parallax) return world;
    const float *origin = painter->map->parallax_origin;
    world.x = scrolled(world.x, layer->parallax[0], canvas->width, origin[0] * (double)world.scale);
    world.y = scrolled(world.y, layer->parallax[1], canvas->height, origin[1] * (double)world.scale);
    return world;
}

// The copies of an image along one axis, in the output's pixels.
typedef struct copies {
    double first, size;
    int count;
} copies;

static copies copies_in_view(double start, double size, int frame, bool repeats) {
    if (!repeats) return (copies){start, size, 1};
    size = fmax(size, 2); // as for cells that are too small to see
    double first = fmod(start, size);
    if (first > 0) first -= size;
    return (copies){first, size, isfinite(first) ? (int)ceil((frame - first) / size) : 0};
}

static int times_for(int side, bool repeats) {
    return repeats ? (LEAST_REPEAT + side - 1) / side : 1;
}

static void paint_image(tn_painter *painter, const tn_stacked_record *layer, tn_projection world) {
    tn_canvas *canvas = &painter->canvas;
    bool repeats_x = layer->flags & TN_STACKED_REPEATS_X;
    bool repeats_y = layer->flags & TN_STACKED_REPEATS_Y;
    uint32_t picture = tn_find_map_picture(painter, layer->image, layer->clear_colour);
    if (!picture) return;
    picture = tn_find_repeated_picture(canvas, picture, times_for(canvas->pictures.items[picture].width, repeats_x),
                                       times_for(canvas->pictures.items[picture].height, repeats_y));
    if (!picture) return;
    tn_region region = {picture, {0, 0, canvas->pictures.items[picture].width, canvas->pictures.items[picture].height}};
    double scale = world.scale;
    copies columns = copies_in_view(world.x + layer->x * scale, region.source.width * scale, canvas->width, repeats_x);
    copies rows = copies_in_view(world.y + layer->y * scale, region.source.height * scale, canvas->height, repeats_y);
    for (int row = 0; row < rows.count; row++) {
        for (int column = 0; column < columns.count; column++) {
            tn_area area = tn_upright((float)(columns.first + column * columns.size),
                                      (float)(rows.first + row * rows.size), (float)columns.size, (float)rows.size);
            tn_draw_region(canvas, region, area, tn_unpack_colour(UINT32_MAX));
        }
    }
}

void tn_paint_stacked(tn_painter *painter, const tn_stacked_record *layer) {
    tn_projection world = tn_enter_layer(painter, layer);
    if (layer->kind == TN_STACKED_TILES) tn_paint_tile_layer(painter, (int)layer->number, world);
    if (layer->kind == TN_STACKED_IMAGE) paint_image(painter, layer, world);
}
