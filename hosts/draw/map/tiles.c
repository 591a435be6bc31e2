// How one tile looks, in a layer or as an object.
#include "map.h"

#include "knowledge/maps/maps.h"

#include <math.h>

uint32_t tn_find_map_picture(tn_painter *painter, tn_asset image, uint32_t clear_colour) {
    const tn_knowledge *knowledge = painter->view->knowledge;
    const tn_catalog *catalog = &knowledge->catalog;
    tn_memory_file file = {.path = tn_asset_file(knowledge, image)};
    if (image.id && !file.path) {
        const tn_asset_record *asset = &catalog->assets.items[image.id];
        file = (tn_memory_file){tn_catalog_text(catalog, asset->path), catalog->data.items + asset->embedded.first,
                                asset->embedded.count};
    }
    return tn_find_picture_in(&painter->canvas, file, clear_colour);
}

// A muted colour for each id, so that a map with no art can still be read.
static tn_colour colour_for(uint32_t id) {
    uint32_t bits = id * 2654435761U;
    return tn_unpack_colour((bits & 0x3F3F3F00U) + 0x404448FFU);
}

static tn_rectangle place_in(const tn_picture *picture, const tn_tile *tile) {
    if (tile->is_part) return (tn_rectangle){tile->part_x, tile->part_y, tile->width, tile->height};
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

static tn_tile_look still_look(tn_painter *painter, uint32_t id) {
    tn_tile_look look = {.id = id, .region = {TN_WHITE_PICTURE, {0, 0, 1, 1}}, .tint = colour_for(id)};
    tn_tile tile;
    if (!tn_describe_tile(painter->view->knowledge, painter->scene, id, &tile)) return look;
    uint32_t picture = tn_find_map_picture(painter, tile.image, tile.clear_colour);
    if (!picture) {
        if (tile.tint) look.tint = tn_unpack_colour(tile.tint);
        return look;
    }
    tn_rectangle source = place_in(&painter->canvas.pictures.items[picture], &tile);
    return (tn_tile_look){.id = id,
                          .region = {picture, source},
                          .tint = tn_unpack_colour(UINT32_MAX),
                          .size = {(float)source.width, (float)source.height},
                          .offset = {(float)tile.offset_x, (float)tile.offset_y},
                          .takes_cell_size = tile.takes_cell_size,
                          .keeps_proportions = tile.keeps_proportions};
}

static uint32_t frame_now(const tn_painter *painter, uint32_t id) {
    const tn_catalog *catalog = &painter->view->knowledge->catalog;
    const tn_tile_record *tile = catalog->tile_frames.count ? tn_tile_record_of(catalog, painter->scene, id) : NULL;
    if (!tile || !tile->frames.count) return id;
    const tn_tile_frame_record *frame = &catalog->tile_frames.items[tile->frames.first];
    const tn_tile_frame_record *last = frame + tile->frames.count - 1;
    uint64_t time = last->end == TN_HELD_FOR_EVER ? painter->milliseconds : painter->milliseconds % last->end;
    while (frame < last && time >= frame->end) frame++;
    return frame->tile;
}

tn_tile_look tn_look_of_tile(tn_painter *painter, uint32_t id) {
    tn_tile_look look = still_look(painter, id);
    uint32_t frame = frame_now(painter, id);
    if (frame == id) return look;
    tn_tile_look shown = still_look(painter, frame);
    look.region = shown.region;
    look.tint = shown.tint;
    return look;
}

tn_area tn_fit_tile(const tn_tile_look *look, tn_point size, uint32_t flips) {
    tn_point own = {fmaxf((float)look->region.source.width, 1), fmaxf((float)look->region.source.height, 1)};
    tn_point scale = {size.x / own.x, size.y / own.y};
    tn_point drawn = size;
    if (look->keeps_proportions) {
        scale.x = scale.y = fminf(scale.x, scale.y);
        drawn = (tn_point){own.x * scale.x, own.y * scale.y};
    }
    tn_point middle = {look->offset.x * scale.x, look->offset.y * scale.y};
    if (flips & TN_TILE_FLIP_DIAGONAL) {
        middle = (tn_point){middle.x + (size.y - size.x) / 2, middle.y + (size.y - size.x) / 2};
        drawn = (tn_point){drawn.y, drawn.x};
    }
    tn_area area = tn_upright(middle.x - drawn.x / 2, middle.y - drawn.y / 2, drawn.x, drawn.y);
    if (flips & TN_TILE_FLIP_X) area = tn_part_of(area, 1, 0, 0, 1);
    if (flips & TN_TILE_FLIP_Y) area = tn_part_of(area, 0, 1, 1, 0);
    return flips & TN_TILE_FLIP_DIAGONAL ? (tn_area){area.corner, area.down, area.across} : area;
}

void tn_paint_tile_image(tn_painter *painter, const TileImage *image, tn_projection at) {
    uint32_t id = (uint32_t)image->tile & TN_TILE_ID;
    if (!id) return;
    tn_tile_look look = tn_look_of_tile(painter, id);
    look.tint.alpha = (uint8_t)(fminf(fmaxf(image->opacity, 0), 1) * (float)look.tint.alpha);
    tn_point own = look.size.x > 0 && look.size.y > 0 ? look.size : (tn_point){16, 16};
    tn_point size = {image->width > 0 ? image->width : own.x, image->height > 0 ? image->height : own.y};
    tn_area area =
        tn_fit_tile(&look, size, (image->flip_x ? TN_TILE_FLIP_X : 0) | (image->flip_y ? TN_TILE_FLIP_Y : 0));
    tn_draw_region(&painter->canvas, look.region, tn_place_area(area, image->rotation, at), look.tint);
}
