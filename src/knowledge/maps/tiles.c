// Reading a scene's tile layers.
#include "maps.h"

#include <math.h>
#include <stdlib.h>

static const tn_layer_record *layer_record(const tn_catalog *catalog, tn_scene scene, int layer) {
    tn_range layers = tn_scene_record_of(catalog, scene)->layers;
    return (uint32_t)layer < layers.count ? &catalog->layers.items[layers.first + (uint32_t)layer] : NULL;
}

int tn_tile_layer_count(const tn_knowledge *knowledge, tn_scene scene) {
    return (int)tn_scene_record_of(&knowledge->catalog, scene)->layers.count;
}

static int shape_reach_in(const tn_scene_record *scene, const tn_layer_record *layer) {
    const float most = 0x1p24F;
    if (!scene->shape_reach) return 0;
    return 1 + (int)fminf(ceilf((float)(scene->shape_reach - 1) / fminf(layer->cell_width, layer->cell_height)), most);
}

tn_tile_layer tn_tile_layer_at(const tn_knowledge *knowledge, tn_scene scene, int layer) {
    const tn_layer_record *record = layer_record(&knowledge->catalog, scene, layer);
    if (!record) return (tn_tile_layer){0};
    return (tn_tile_layer){
        .name = tn_catalog_text(&knowledge->catalog, record->name),
        .first_column = record->first_column,
        .first_row = record->first_row,
        .columns = (int)record->columns,
        .rows = (int)record->rows,
        .cell_width = record->cell_width,
        .cell_height = record->cell_height,
        .x = record->x,
        .y = record->y,
        .tint = record->tint,
        .visible = !(record->flags & TN_LAYER_HIDDEN),
        .solid = (record->flags & TN_LAYER_SOLID) != 0,
        .above = (record->flags & TN_LAYER_ABOVE) != 0,
        .passable = (record->flags & TN_LAYER_PASSABLE) != 0,
        .infinite = (record->flags & TN_LAYER_INFINITE) != 0,
        .properties = tn_as_properties(record->properties),
        .shape_reach = shape_reach_in(tn_scene_record_of(&knowledge->catalog, scene), record),
    };
}

static int compare(uint32_t one, uint32_t other) {
    return (one > other) - (one < other);
}

static int compare_chunks(const void *one, const void *other) {
    const tn_chunk_record *first = one;
    const tn_chunk_record *second = other;
    return first->row != second->row ? compare(first->row, second->row) : compare(first->column, second->column);
}

uint32_t tn_tile_cell(const tn_knowledge *knowledge, tn_scene scene, int layer, int column, int row) {
    const tn_catalog *catalog = &knowledge->catalog;
    const tn_layer_record *record = layer_record(catalog, scene, layer);
    if (!record || record->chunks.count == 0) return 0;
    // A place before the first wraps around to a large one.
    uint32_t across = (uint32_t)column - (uint32_t)record->first_column;
    uint32_t down = (uint32_t)row - (uint32_t)record->first_row;
    if (across >= record->columns || down >= record->rows) return 0;

    tn_chunk_record wanted = {.column = across / record->chunk_columns, .row = down / record->chunk_rows};
    const tn_chunk_record *chunk = bsearch(&wanted, catalog->chunks.items + record->chunks.first, record->chunks.count,
                                           sizeof wanted, compare_chunks);
    if (!chunk) return 0;
    uint32_t within = down % record->chunk_rows * record->chunk_columns + across % record->chunk_columns;
    return catalog->cells.items[chunk->first_cell + within];
}

static int compare_tiles(const void *one, const void *other) {
    return compare(((const tn_tile_record *)one)->id, ((const tn_tile_record *)other)->id);
}

const tn_tile_record *tn_tile_record_of(const tn_catalog *catalog, tn_scene scene, uint32_t cell) {
    tn_range tiles = tn_scene_record_of(catalog, scene)->tiles;
    tn_tile_record wanted = {.id = cell & TN_TILE_ID};
    return tiles.count ? bsearch(&wanted, catalog->tiles.items + tiles.first, tiles.count, sizeof wanted, compare_tiles)
                       : NULL;
}

static void add_own_details(const tn_catalog *catalog, const tn_tile_record *own, tn_tile *tile) {
    if (!own) return;
    tile->class_name = tn_catalog_text(catalog, own->class_name);
    tile->solid = own->solid != 0;
    tile->passable = own->passable != 0;
    tile->polygon_count = (int)own->polygons.count;
    tile->properties = tn_as_properties(own->properties);
    tile->tint = own->tint;
    if (!own->image.id) return;
    tile->image = own->image;
    tile->index = -1;
    tile->width = own->width;
    tile->height = own->height;
    tile->is_part = own->is_part != 0;
    tile->part_x = own->part_x;
    tile->part_y = own->part_y;
}

bool tn_describe_tile(const tn_knowledge *knowledge, tn_scene scene, uint32_t cell, tn_tile *tile) {
    const tn_catalog *catalog = &knowledge->catalog;
    const tn_scene_record *record = tn_scene_record_of(catalog, scene);
    uint32_t id = cell & TN_TILE_ID;
    for (uint32_t i = record->tilesets.count; id && i-- > 0;) {
        const tn_tileset_record *set = &catalog->tilesets.items[record->tilesets.first + i];
        if (set->first_id > id) continue;
        *tile = (tn_tile){
            .image = set->image,
            .index = (int)(id - set->first_id),
            .width = set->tile_width,
            .height = set->tile_height,
            .columns = set->columns,
            .margin = set->margin,
            .spacing = set->spacing,
            .offset_x = set->offset_x,
            .offset_y = set->offset_y,
            .clear_colour = set->clear_colour,
            .class_name = "",
            .takes_cell_size = set->takes_cell_size != 0,
            .keeps_proportions = set->keeps_proportions != 0,
        };
        add_own_details(catalog, tn_tile_record_of(catalog, scene, id), tile);
        return true;
    }
    return false;
}
