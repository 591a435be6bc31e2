// Drawing tiles, in layers and as objects, where Tiled draws them.
#include "painter.h"

#include <tenet/tiles.h>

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

// ---- One tile ----

typedef struct tile_look {
    uint32_t id;
    tn_region region; // of the white picture, for a tile with no art
    tn_colour tint;
    tn_point size; // 0 when it takes its cell's
    tn_point offset;
} tile_look;

static tn_colour unpacked(uint32_t colour) {
    return (tn_colour){(uint8_t)(colour >> 24), (uint8_t)(colour >> 16), (uint8_t)(colour >> 8), (uint8_t)colour};
}

// A muted colour for each id, so that a map with no art can still be read.
static tn_colour colour_for(uint32_t id) {
    uint32_t bits = id * 2654435761U;
    return unpacked((bits & 0x3F3F3F00U) + 0x404448FFU);
}

static tn_rectangle place_in(const tn_picture *picture, const tn_tile *tile) {
    if (tile->index < 0) return (tn_rectangle){0, 0, picture->width, picture->height};
    int64_t step_x = (int64_t)tile->width + tile->spacing;
    int64_t step_y = (int64_t)tile->height + tile->spacing;
    int64_t columns = tile->columns;
    if (columns <= 0 && step_x > 0) columns = ((int64_t)picture->width - tile->margin + tile->spacing) / step_x;
    if (columns <= 0) return (tn_rectangle){0};
    int64_t x = tile->margin + tile->index % columns * step_x;
    int64_t y = tile->margin + tile->index / columns * step_y;
    if (x < 0 || y < 0 || x >= picture->width || y >= picture->height) return (tn_rectangle){0};
    return (tn_rectangle){(int)x, (int)y, tile->width, tile->height};
}

static tile_look look_of(tn_painter *painter, uint32_t id) {
    const tn_knowledge *knowledge = painter->view->knowledge;
    tile_look look = {.id = id, .region = {TN_WHITE_PICTURE, {0, 0, 1, 1}}, .tint = colour_for(id)};
    tn_tile tile;
    if (!tn_describe_tile(knowledge, painter->scene, id, &tile)) return look;
    uint32_t picture = tn_find_keyed_picture(&painter->canvas, tn_asset_file(knowledge, tile.image), tile.clear_colour);
    if (!picture) {
        if (tile.tint) look.tint = unpacked(tile.tint);
        return look;
    }
    tn_rectangle source = place_in(&painter->canvas.pictures.items[picture], &tile);
    look.region = (tn_region){picture, source};
    look.tint = unpacked(UINT32_MAX);
    look.size = (tn_point){(float)source.width, (float)source.height};
    look.offset = (tn_point){(float)tile.offset_x, (float)tile.offset_y};
    return look;
}

static tn_area flipped(tn_area area, uint32_t cell) {
    if (cell & TN_TILE_FLIP_X) area = tn_part_of(area, 1, 0, 0, 1);
    if (cell & TN_TILE_FLIP_Y) area = tn_part_of(area, 0, 1, 1, 0);
    return cell & TN_TILE_FLIP_DIAGONAL ? (tn_area){area.corner, area.down, area.across} : area;
}

void tn_paint_tile_image(tn_painter *painter, const TileImage *image, tn_projection at) {
    uint32_t id = (uint32_t)image->tile & TN_TILE_ID;
    if (!id) return;
    tile_look look = look_of(painter, id);
    look.tint.alpha = (uint8_t)(fminf(fmaxf(image->opacity, 0), 1) * (float)look.tint.alpha);
    tn_point own = look.size.x > 0 && look.size.y > 0 ? look.size : (tn_point){16, 16};
    float width = image->width > 0 ? image->width : own.x;
    float height = image->height > 0 ? image->height : own.y;
    tn_area area = tn_upright(look.offset.x * width / own.x - width / 2, look.offset.y * height / own.y - height / 2,
                              width, height);
    area = flipped(area, (image->flip_x ? TN_TILE_FLIP_X : 0) | (image->flip_y ? TN_TILE_FLIP_Y : 0));
    tn_draw_region(&painter->canvas, look.region, tn_place_area(area, image->rotation, at), look.tint);
}

// ---- Layers ----

typedef struct cell_range {
    int64_t first, end, stride;
} cell_range;

// The cells along one axis that may show. `origin` and `cell` are in the output's pixels.
static cell_range cells_in_view(double origin, double cell, int frame, double scale, int first, int count) {
    // A tile may be larger than its cell, or be offset, so some cells outside the frame reach into it.
    double reach = fmin(512 * scale / cell, 32);
    double low = fmax(floor(-origin / cell - reach), first);
    double high = fmin(ceil((frame - origin) / cell + reach), (double)first + count);
    if (!(low < high)) return (cell_range){0, 0, 1};
    // Where cells are too small to see, one stands for its neighbours.
    return (cell_range){(int64_t)low, (int64_t)high, (int64_t)fmin(ceil(2 / cell), high - low)};
}

static tn_colour multiplied(tn_colour one, tn_colour other) {
    return (tn_colour){(uint8_t)(one.red * other.red / 255), (uint8_t)(one.green * other.green / 255),
                       (uint8_t)(one.blue * other.blue / 255), (uint8_t)(one.alpha * other.alpha / 255)};
}

static void paint_layer(tn_painter *painter, int index, const tn_tile_layer *layer) {
    tn_projection world = painter->world;
    double scale = world.scale;
    if (!(layer->cell_width * scale > 0 && layer->cell_height * scale > 0)) return;
    cell_range columns = cells_in_view(world.x + layer->x * scale, layer->cell_width * scale, painter->canvas.width,
                                       scale, layer->first_column, layer->columns);
    cell_range rows = cells_in_view(world.y + layer->y * scale, layer->cell_height * scale, painter->canvas.height,
                                    scale, layer->first_row, layer->rows);
    tn_point block = {layer->cell_width * (float)columns.stride, layer->cell_height * (float)rows.stride};
    tile_look look = {0};
    for (int64_t row = rows.first; row < rows.end; row += rows.stride) {
        for (int64_t column = columns.first; column < columns.end; column += columns.stride) {
            uint32_t cell = cell_at(painter, index, (int)column, (int)row);
            if (!(cell & TN_TILE_ID)) continue;
            if (look.id != (cell & TN_TILE_ID)) look = look_of(painter, cell & TN_TILE_ID);
            tn_point size = cell & TN_TILE_FLIP_DIAGONAL ? (tn_point){look.size.y, look.size.x} : look.size;
            if (size.x == 0 || columns.stride > 1 || rows.stride > 1) size = block;
            double left = layer->x + (double)column * layer->cell_width + look.offset.x;
            double bottom = layer->y + (double)(row + rows.stride) * layer->cell_height + look.offset.y;
            tn_point corner = tn_project(world, left, bottom - size.y);
            tn_area area = tn_upright(corner.x, corner.y, size.x * world.scale, size.y * world.scale);
            tn_draw_region(&painter->canvas, look.region, flipped(area, cell),
                           multiplied(look.tint, unpacked(layer->tint)));
        }
    }
}

void tn_paint_layers(tn_painter *painter, bool above) {
    const tn_knowledge *knowledge = painter->view->knowledge;
    for (int i = 0; i < tn_tile_layer_count(knowledge, painter->scene); i++) {
        tn_tile_layer layer = tn_tile_layer_at(knowledge, painter->scene, i);
        if (layer.visible && layer.above == above) paint_layer(painter, i, &layer);
    }
    for (uint32_t i = 0; i < painter->blank_layers.count; i++) {
        const BlankLayer *blank = painter->blank_layers.items[i];
        tn_tile_layer layer = {.columns = blank->columns,
                               .rows = blank->rows,
                               .cell_width = blank->cell_width,
                               .cell_height = blank->cell_height,
                               .tint = UINT32_MAX};
        if (blank->above == above) paint_layer(painter, blank->layer, &layer);
    }
}
