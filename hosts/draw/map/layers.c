// Drawing tile layers, with what play has changed in them.
#include "map.h"

#include "knowledge/knowledge.h"

#include <math.h>
#include <stdlib.h>

enum { PATCH_SIDE = 16 };

// ---- What play changed ----

static uint64_t patch_key(int layer, int column, int row) {
    return (uint64_t)(uint32_t)layer << 56 ^ (uint64_t)((uint32_t)column / PATCH_SIDE) << 28 ^
           (uint32_t)row / PATCH_SIDE;
}

static int compare_blank_layers(const void *one, const void *other) {
    const BlankLayer *first = *(const BlankLayer *const *)one;
    const BlankLayer *second = *(const BlankLayer *const *)other;
    return (first->layer > second->layer) - (first->layer < second->layer);
}

static bool keep_patch(tn_painter *painter, const TilePatch *patch) {
    const tn_allocator *allocator = &painter->canvas.allocator;
    uint64_t key = patch_key(patch->layer, patch->column, patch->row);
    return tn_array_push(allocator, &painter->patches, patch) &&
           tn_map_put(allocator, &painter->patches_by_place, key, painter->patches.count);
}

void tn_gather_changed_tiles(tn_painter *painter) {
    const tn_step *view = painter->view;
    tn_canvas *canvas = &painter->canvas;
    painter->patches.count = painter->blank_layers.count = 0;
    tn_map_clear(&painter->patches_by_place);

    tn_query query;
    if (tn_make_query(view->knowledge, &(tn_query_desc){.with = TN_TYPES(TilePatch)}, canvas->log, &query)) return;
    for (tn_batch batch = {0}; tn_next_in(view, &query, &batch);) {
        const TilePatch *patches = tn_read(&batch, TilePatch);
        for (int i = 0; i < batch.count; i++) tn_canvas_check(canvas, keep_patch(painter, &patches[i]));
    }
    if (tn_make_query(view->knowledge, &(tn_query_desc){.with = TN_TYPES(BlankLayer)}, canvas->log, &query)) return;
    for (tn_batch batch = {0}; tn_next_in(view, &query, &batch);) {
        const BlankLayer *layers = tn_read(&batch, BlankLayer);
        for (int i = 0; i < batch.count; i++) {
            tn_canvas_check(canvas, tn_array_push(&canvas->allocator, &painter->blank_layers, &layers[i]));
        }
    }
    if (painter->blank_layers.count) {
        qsort(painter->blank_layers.items, painter->blank_layers.count, sizeof(BlankLayer *), compare_blank_layers);
    }
}

static uint32_t cell_at(const tn_painter *painter, int layer, int column, int row) {
    uint32_t found = tn_map_get(&painter->patches_by_place, patch_key(layer, column, row));
    if (!found) return tn_tile_cell(painter->view->knowledge, painter->scene, layer, column, row);
    const TilePatch *patch = painter->patches.items[found - 1];
    return (uint32_t)patch->cells.items[(uint32_t)row % PATCH_SIDE * PATCH_SIDE + (uint32_t)column % PATCH_SIDE];
}

// ---- Layers ----

// Along one axis.
typedef struct cell_range {
    int64_t first, end, stride;
} cell_range;

// An infinite layer goes as far as play has set its cells.
static void measure_layer(const tn_painter *painter, int index, const tn_tile_layer *layer, cell_range *columns,
                          cell_range *rows) {
    *columns = (cell_range){layer->first_column, (int64_t)layer->first_column + layer->columns, 1};
    *rows = (cell_range){layer->first_row, (int64_t)layer->first_row + layer->rows, 1};
    for (uint32_t i = 0; layer->infinite && i < painter->patches.count; i++) {
        const TilePatch *patch = painter->patches.items[i];
        if (patch->layer != index) continue;
        if (patch->column < columns->first) columns->first = patch->column;
        if (patch->row < rows->first) rows->first = patch->row;
        if ((int64_t)patch->column + PATCH_SIDE > columns->end) columns->end = (int64_t)patch->column + PATCH_SIDE;
        if ((int64_t)patch->row + PATCH_SIDE > rows->end) rows->end = (int64_t)patch->row + PATCH_SIDE;
    }
}

// How many cells outside the frame may reach into it, before its start and after its end.
typedef struct reach {
    double before, after;
} reach;

// A tile may be offset any way, and not every tile's size is known before its image is read. One that is larger than
// its cell grows to the right and upward.
static reach reach_along(const tn_painter *painter, double cell, bool is_vertical) {
    double usual = fmin(512 / cell, 32);
    double largest = fmax(usual, painter->map->tile_reach / fmax(cell, 1));
    return is_vertical ? (reach){usual, largest} : (reach){largest, usual};
}

// `origin` and `cell` are in the output's pixels.
static cell_range cells_in_view(cell_range all, double origin, double cell, int frame, reach outside) {
    double low = fmax(floor(-origin / cell - outside.before), (double)all.first);
    double high = fmin(ceil((frame - origin) / cell + outside.after), (double)all.end);
    if (!(low < high)) return (cell_range){0, 0, 1};
    // Where cells are too small to see, one stands for its neighbours.
    return (cell_range){(int64_t)low, (int64_t)high, (int64_t)fmin(ceil(2 / cell), high - low)};
}

static int64_t steps_in(cell_range range) {
    return (range.end - range.first + range.stride - 1) / range.stride;
}

static int64_t cell_at_step(cell_range range, int64_t step, bool backward) {
    return range.first + (backward ? steps_in(range) - 1 - step : step) * range.stride;
}

// `at` has the cell's bottom left corner for its origin.
static void paint_cell(tn_canvas *canvas, const tn_tile_look *look, uint32_t cell, tn_point size, tn_projection at) {
    tn_area area = tn_fit_tile(look, size, cell);
    area = (tn_area){tn_project(at, area.corner.x + size.x / 2, area.corner.y - size.y / 2),
                     {area.across.x * at.scale, area.across.y * at.scale},
                     {area.down.x * at.scale, area.down.y * at.scale}};
    tn_draw_region(canvas, look->region, area, look->tint);
}

static void paint_layer(tn_painter *painter, int index, const tn_tile_layer *layer, tn_projection world) {
    tn_canvas *canvas = &painter->canvas;
    double width = layer->cell_width * (double)world.scale;
    double height = layer->cell_height * (double)world.scale;
    if (!(width > 0 && height > 0)) return;
    world.x += layer->x * (double)world.scale;
    world.y += layer->y * (double)world.scale;
    cell_range columns;
    cell_range rows;
    measure_layer(painter, index, layer, &columns, &rows);
    columns = cells_in_view(columns, world.x, width, canvas->width, reach_along(painter, layer->cell_width, false));
    rows = cells_in_view(rows, world.y, height, canvas->height, reach_along(painter, layer->cell_height, true));
    tn_point block = {layer->cell_width * (float)columns.stride, layer->cell_height * (float)rows.stride};
    uint32_t order = painter->map->render_order;
    tn_tile_look look = {0};
    canvas->tint = tn_unpack_colour(layer->tint);
    for (int64_t down = 0, downs = steps_in(rows); down < downs; down++) {
        int64_t row = cell_at_step(rows, down, order & TN_RENDER_UPWARD);
        for (int64_t across = 0, acrosses = steps_in(columns); across < acrosses; across++) {
            int64_t column = cell_at_step(columns, across, order & TN_RENDER_LEFTWARD);
            uint32_t cell = cell_at(painter, index, (int)column, (int)row);
            if (!(cell & TN_TILE_ID)) continue;
            if (look.id != (cell & TN_TILE_ID)) look = tn_look_of_tile(painter, cell & TN_TILE_ID);
            tn_point size = look.takes_cell_size ? block : look.size;
            if (look.size.x == 0 || columns.stride > 1 || rows.stride > 1)
                size = cell & TN_TILE_FLIP_DIAGONAL ? (tn_point){block.y, block.x} : block;
            tn_projection at = {world.x + (double)column * width, world.y + (double)(row + rows.stride) * height,
                                world.scale};
            paint_cell(canvas, &look, cell, size, at);
        }
    }
}

void tn_paint_tile_layer(tn_painter *painter, int index, tn_projection world) {
    tn_tile_layer layer = tn_tile_layer_at(painter->view->knowledge, painter->scene, index);
    if (layer.visible) paint_layer(painter, index, &layer, world);
}

void tn_paint_layers(tn_painter *painter, bool above) {
    tn_projection world = tn_enter_layer(painter, NULL);
    tn_range layers = painter->map->layers;
    for (uint32_t i = 0; i < layers.count; i++) {
        uint32_t flags = painter->view->knowledge->catalog.layers.items[layers.first + i].flags;
        if (!(flags & TN_LAYER_STACKED) && ((flags & TN_LAYER_ABOVE) != 0) == above)
            tn_paint_tile_layer(painter, (int)i, world);
    }
    for (uint32_t i = 0; i < painter->blank_layers.count; i++) {
        const BlankLayer *blank = painter->blank_layers.items[i];
        tn_tile_layer layer = {.columns = blank->columns,
                               .rows = blank->rows,
                               .cell_width = blank->cell_width,
                               .cell_height = blank->cell_height,
                               .tint = UINT32_MAX};
        if (blank->above == above) paint_layer(painter, blank->layer, &layer, world);
    }
}
