// The audit of tile layers and tilesets.
#include "audit.h"

#include <tenet/draw.h>
#include <tenet/tiles.h>

#include <math.h>

static bool is_sound_span(int32_t first, uint32_t count) {
    return count <= INT32_MAX && (int64_t)first + count - 1 <= INT32_MAX;
}

static bool has_sound_chunks(tn_audit *audit, const tn_layer_record *layer) {
    const tn_catalog *catalog = audit->catalog;
    if (!tn_within(layer->chunks, catalog->chunks.count) || !tn_spend(audit, layer->chunks.count)) return false;
    uint64_t cell_count = (uint64_t)layer->chunk_columns * layer->chunk_rows;
    for (uint32_t i = 0; i < layer->chunks.count; i++) {
        const tn_chunk_record *chunk = &catalog->chunks.items[layer->chunks.first + i];
        bool in_order = i == 0 || tn_pair_key(chunk[-1].row, chunk[-1].column) < tn_pair_key(chunk->row, chunk->column);
        bool in_layer = (uint64_t)chunk->column * layer->chunk_columns < layer->columns &&
                        (uint64_t)chunk->row * layer->chunk_rows < layer->rows;
        bool in_cells = cell_count > 0 && chunk->first_cell + cell_count <= catalog->cells.count;
        if (!in_order || !in_layer || !in_cells) return false;
    }
    return true;
}

static bool is_sound_layer(tn_audit *audit, const tn_layer_record *layer) {
    return tn_is_text(audit, layer->name) && is_sound_span(layer->first_column, layer->columns) &&
           is_sound_span(layer->first_row, layer->rows) && isfinite(layer->x) && isfinite(layer->y) &&
           isfinite(layer->cell_width) && layer->cell_width > 0 && isfinite(layer->cell_height) &&
           layer->cell_height > 0 && tn_within(layer->properties, audit->catalog->properties.count) &&
           has_sound_chunks(audit, layer);
}

static bool is_sound_tileset(const tn_audit *audit, const tn_tileset_record *set) {
    return set->first_id >= 1 && set->first_id <= TN_TILE_ID && set->image.id < audit->catalog->assets.count &&
           set->tile_width >= 0 && set->tile_height >= 0 && set->columns >= 0 && set->margin >= 0 && set->spacing >= 0;
}

static bool is_sound_tile(const tn_audit *audit, const tn_tile_record *tile) {
    return tile->id <= TN_TILE_ID && tn_is_text(audit, tile->class_name) &&
           tile->image.id < audit->catalog->assets.count && tile->width >= 0 && tile->height >= 0 && tile->solid <= 1 &&
           tn_within(tile->polygons, audit->catalog->polygons.count) &&
           tn_within(tile->properties, audit->catalog->properties.count);
}

static bool has_sound_tiles(tn_audit *audit, const tn_scene_record *scene) {
    const tn_catalog *catalog = audit->catalog;
    bool sound = tn_within(scene->layers, catalog->layers.count) && tn_within(scene->tiles, catalog->tiles.count) &&
                 tn_within(scene->tilesets, catalog->tilesets.count) &&
                 tn_within(scene->polygons, catalog->polygons.count) &&
                 tn_within(scene->holders, catalog->holders.count) &&
                 tn_spend(audit, (uint64_t)scene->tilesets.count + scene->tiles.count);
    for (uint32_t i = 1; sound && i < scene->tilesets.count; i++) {
        const tn_tileset_record *set = &catalog->tilesets.items[scene->tilesets.first + i];
        sound = set[-1].first_id <= set->first_id;
    }
    for (uint32_t i = 1; sound && i < scene->tiles.count; i++) {
        const tn_tile_record *tile = &catalog->tiles.items[scene->tiles.first + i];
        sound = tile[-1].id < tile->id;
    }
    return sound;
}

static bool is_map_text(const tn_catalog *catalog, uint32_t offset) {
    return offset == 0 || offset < catalog->map_texts.count;
}

static bool has_sound_properties(const tn_catalog *catalog) {
    bool sound = !catalog->map_texts.count || !catalog->map_texts.items[catalog->map_texts.count - 1];
    for (uint32_t i = 0; sound && i < catalog->properties.count; i++) {
        const tn_property_record *property = &catalog->properties.items[i];
        sound = property->kind != TN_NO_PROPERTY && property->kind <= TN_LIST_PROPERTY &&
                is_map_text(catalog, property->name) && is_map_text(catalog, property->text) &&
                tn_within(property->parts, i) && isfinite(property->number) &&
                (property->kind != TN_INTEGER_PROPERTY || fabs(property->number) <= 0x1p53);
    }
    for (uint32_t i = 0; sound && i < catalog->holders.count; i++) {
        const tn_holder_record *holder = &catalog->holders.items[i];
        sound = holder->kind <= TN_OF_TILESET && is_map_text(catalog, holder->name) &&
                tn_within(holder->properties, catalog->properties.count);
    }
    return sound;
}

static bool has_sound_polygons(const tn_catalog *catalog) {
    bool sound = true;
    for (uint32_t i = 0; sound && i < catalog->corners.count; i++)
        sound = isfinite(catalog->corners.items[i].x) && isfinite(catalog->corners.items[i].y);
    for (uint32_t i = 0; sound && i < catalog->polygons.count; i++) {
        const tn_polygon_record *polygon = &catalog->polygons.items[i];
        sound = tn_within(polygon->corners, catalog->corners.count) && polygon->corners.count >= 2 &&
                polygon->corners.count <= TN_MOST_CORNERS && is_map_text(catalog, polygon->class_name) &&
                tn_within(polygon->properties, catalog->properties.count);
    }
    return sound;
}

static bool has_sound_frames(tn_audit *audit, const tn_tile_record *tile) {
    const tn_catalog *catalog = audit->catalog;
    bool sound = tn_within(tile->frames, catalog->tile_frames.count) && tn_spend(audit, tile->frames.count);
    for (uint32_t i = 0; sound && i < tile->frames.count; i++) {
        const tn_tile_frame_record *frame = &catalog->tile_frames.items[tile->frames.first + i];
        sound = frame->tile <= TN_TILE_ID && frame->end > (i ? frame[-1].end : 0);
    }
    return sound;
}

static bool is_sound_in_stack(const tn_catalog *catalog, const tn_scene_record *scene, const tn_stacked_record *layer) {
    uint32_t numbers = layer->kind == TN_STACKED_TILES ? scene->layers.count : scene->stack.count + 1;
    return layer->kind <= TN_STACKED_IMAGE && layer->number < numbers && layer->blend <= TN_BLEND_EXCLUSION &&
           layer->image.id < catalog->assets.count && isfinite(layer->parallax[0]) && isfinite(layer->parallax[1]) &&
           isfinite(layer->x) && isfinite(layer->y);
}

static bool has_sound_stack(tn_audit *audit, const tn_scene_record *scene) {
    const tn_catalog *catalog = audit->catalog;
    bool sound = tn_within(scene->stack, catalog->stacked.count) && tn_spend(audit, scene->stack.count) &&
                 scene->sprites_height <= scene->stack.count && scene->tile_reach <= TN_MOST_TILE_REACH &&
                 isfinite(scene->parallax_origin[0]) && isfinite(scene->parallax_origin[1]);
    for (uint32_t i = 0; sound && i < scene->stack.count; i++)
        sound = is_sound_in_stack(catalog, scene, &catalog->stacked.items[scene->stack.first + i]);
    return sound;
}

bool tn_audit_maps(tn_audit *audit) {
    const tn_catalog *catalog = audit->catalog;
    bool sound = tn_require(audit, has_sound_properties(catalog), "a map's properties are unsound") &&
                 tn_require(audit, has_sound_polygons(catalog), "a map's walls are unsound");
    for (uint32_t i = 0; sound && i < catalog->layers.count; i++) {
        sound = tn_require(audit, is_sound_layer(audit, &catalog->layers.items[i]), "a tile layer is unsound");
    }
    for (uint32_t i = 0; sound && i < catalog->tilesets.count; i++) {
        sound = tn_require(audit, is_sound_tileset(audit, &catalog->tilesets.items[i]), "a tileset is unsound");
    }
    for (uint32_t i = 0; sound && i < catalog->tiles.count; i++) {
        sound = tn_require(audit, is_sound_tile(audit, &catalog->tiles.items[i]), "a tile is unsound") &&
                tn_require(audit, has_sound_frames(audit, &catalog->tiles.items[i]), "a tile's animation is unsound");
    }
    for (uint32_t id = 1; sound && id < catalog->scenes.count; id++) {
        sound = tn_require(audit, has_sound_tiles(audit, &catalog->scenes.items[id]), "a scene's tiles are unsound");
    }
    for (uint32_t id = 0; sound && id < catalog->scenes.count; id++)
        sound = tn_require(audit, has_sound_stack(audit, &catalog->scenes.items[id]), "a scene's stack is unsound");
    return sound;
}
