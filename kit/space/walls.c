// Finding the walls.
#include "walls.h"

#include <stdlib.h>
#include <string.h>

static const uint64_t most_bits = UINT64_C(1) << 27;

// ---- Cells ----

static int by_place(const void *first, const void *second) {
    const TilePatch *one = first;
    const TilePatch *other = second;
    if (one->layer != other->layer) return one->layer < other->layer ? -1 : 1;
    if (one->row != other->row) return one->row < other->row ? -1 : 1;
    return (one->column > other->column) - (one->column < other->column);
}

uint32_t tn_cell_now(const tn_walls *walls, int layer, int column, int row) {
    if (walls->asked) return tn_live_cell(walls->asked, layer, column, row);
    unsigned across = (unsigned)column % TN_PATCH_SIDE;
    unsigned down = (unsigned)row % TN_PATCH_SIDE;
    TilePatch wanted; // its cells are many, and are not read
    wanted.layer = layer;
    wanted.column = column - (int)across;
    wanted.row = row - (int)down;
    const TilePatch *patch = walls->changed_count ? bsearch(&wanted, walls->changed.items, (size_t)walls->changed_count,
                                                            sizeof wanted, by_place)
                                                  : NULL;
    return patch ? (uint32_t)patch->cells.items[down * TN_PATCH_SIDE + across]
                 : tn_tile_cell(walls->knowledge, walls->scene, layer, column, row);
}

// Designers often give a plain wall one rectangle as large as its tile.
static bool fills_cell(const tn_polygon *polygon, const tn_tile_layer *grid) {
    bool fills = polygon->count == 4;
    for (int i = 0; fills && i < polygon->count; i++) {
        const float *point = polygon->points[i];
        fills = (point[0] == 0 || point[0] == grid->cell_width) && (point[1] == 0 || point[1] == grid->cell_height);
    }
    return fills;
}

static tn_cell_kind kind_of(const tn_walls *walls, const tn_wall_layer *layer, uint32_t cell) {
    tn_tile tile = {0};
    if (!cell) return TN_OPEN_CELL;
    (void)tn_describe_tile(walls->knowledge, walls->scene, cell, &tile);
    if (!tile.polygon_count) return tile.solid || (layer->layer.solid && !tile.passable) ? TN_WHOLE_WALL : TN_OPEN_CELL;
    tn_tile_layer grid = layer->layer;
    grid.x = grid.y = 0;
    tn_polygon polygon;
    for (int i = 0; tn_cell_polygon(walls->knowledge, walls->scene, &grid, 0, 0, cell, i, &polygon); i++) {
        if (polygon.solid)
            return tile.polygon_count == 1 && fills_cell(&polygon, &grid) ? TN_WHOLE_WALL : TN_SHAPED_WALL;
    }
    return TN_OPEN_CELL;
}

// -1 outside the designed bounds.
static int64_t bit_of(const tn_wall_layer *layer, int column, int row) {
    int64_t across = (int64_t)column - layer->first_column;
    int64_t down = (int64_t)row - layer->first_row;
    return across >= 0 && down >= 0 && across < layer->columns && down < layer->rows ? down * layer->columns + across
                                                                                     : -1;
}

tn_cell_kind tn_kind_of_cell(const tn_walls *walls, const tn_wall_layer *layer, int column, int row) {
    int64_t bit = bit_of(layer, column, row);
    if (bit < 0 && !layer->layer.infinite) return TN_OPEN_CELL;
    if (bit >= 0 && layer->bits.items) {
        const uint8_t *byte = (const uint8_t *)layer->bits.items + bit / 8;
        if (*byte >> bit % 8 & 1) return TN_WHOLE_WALL;
        return layer->has_shapes && byte[layer->plane_size] >> bit % 8 & 1 ? TN_SHAPED_WALL : TN_OPEN_CELL;
    }
    bool sees_changes = bit < 0 || walls->asked || walls->is_exact;
    return kind_of(walls, layer,
                   sees_changes ? tn_cell_now(walls, layer->index, column, row)
                                : tn_tile_cell(walls->knowledge, walls->scene, layer->index, column, row));
}

bool tn_is_wall(const tn_walls *walls, const tn_wall_layer *layer, int column, int row) {
    return tn_kind_of_cell(walls, layer, column, row) == TN_WHOLE_WALL;
}

// ---- Finding them ----

// Returns whether it has a wall.
static bool note_cell(const tn_walls *walls, tn_wall_layer *layer, int column, int row, uint32_t cell) {
    int64_t bit = bit_of(layer, column, row);
    if (bit < 0 && !layer->layer.infinite) return false;
    tn_cell_kind kind = kind_of(walls, layer, cell);
    layer->has_shapes |= kind == TN_SHAPED_WALL;
    for (size_t plane = 0; bit >= 0 && plane <= (layer->layer.shape_reach != 0); plane++) {
        uint8_t *byte = (uint8_t *)layer->bits.items + plane * layer->plane_size + bit / 8;
        bool is_set = kind == (plane ? TN_SHAPED_WALL : TN_WHOLE_WALL);
        *byte = (uint8_t)((*byte & ~(1U << bit % 8)) | (is_set ? 1U : 0) << bit % 8);
    }
    return kind != TN_OPEN_CELL;
}

// Returns whether it has a wall.
static bool fill_layer(const tn_walls *walls, tn_wall_layer *layer) {
    memset(layer->bits.items, 0, layer->bits.size);
    bool any = false;
    for (int row = layer->first_row; row - layer->first_row < layer->rows; row++) {
        for (int column = layer->first_column; column - layer->first_column < layer->columns; column++) {
            uint32_t cell = tn_tile_cell(walls->knowledge, walls->scene, layer->index, column, row);
            if (cell) any |= note_cell(walls, layer, column, row, cell);
        }
    }
    for (int i = 0; i < walls->changed_count; i++) {
        const TilePatch *patch = (const TilePatch *)walls->changed.items + i;
        for (int at = 0; patch->layer == layer->index && at < TN_PATCH_SIDE * TN_PATCH_SIDE; at++) {
            any |= note_cell(walls, layer, patch->column + at % TN_PATCH_SIDE, patch->row + at / TN_PATCH_SIDE,
                             (uint32_t)patch->cells.items[at]);
        }
    }
    return any;
}

tn_wall_layer tn_bare_wall_layer(const tn_step *step, int index) {
    tn_tile_layer live = tn_live_layer_at(step, index);
    tn_tile_layer designed = live.infinite ? tn_tile_layer_at(step->knowledge, tn_scene_of(step), index) : live;
    return (tn_wall_layer){live,
                           index,
                           designed.first_column,
                           designed.first_row,
                           designed.columns,
                           designed.rows,
                           .has_shapes = live.shape_reach != 0};
}

// Lists the layers that may have a wall. False when memory runs out.
static bool list_layers(const tn_step *step, tn_walls *walls) {
    int count = tn_live_layer_count(step);
    tn_wall_layer *layers = tn_make_room(walls->allocator, &walls->room, ((size_t)count + 1) * sizeof *layers);
    if (!layers) return false;
    for (int i = 0; i < count; i++) {
        tn_wall_layer found = tn_bare_wall_layer(step, i);
        if (!tn_has_cells(&found.layer)) continue;
        uint64_t bits = (uint64_t)found.columns * (uint64_t)found.rows;
        bool is_vast = bits > most_bits;
        found.plane_size = is_vast ? 0 : (size_t)(bits / 8 + 1);
        if (!is_vast && !tn_make_room(walls->allocator, &found.bits, found.plane_size * (1U + found.has_shapes)))
            return false;
        found.has_shapes &= is_vast;
        if (is_vast || fill_layer(walls, &found)) {
            layers[walls->count++] = found;
            walls->has_polygons |= found.has_shapes;
        } else {
            tn_free_room(walls->allocator, &found.bits);
        }
    }
    walls->has_polygons |= walls->box_count != 0;
    if (walls->count || !walls->box_count) return true;
    // Ways round objects need a grid too.
    tn_tile_layer first = tn_live_layer_at(step, 0);
    if (!tn_has_cells(&first)) first.cell_width = first.cell_height = TN_PATCH_SIDE;
    layers[walls->count++] = (tn_wall_layer){
        .layer = {.x = first.x, .y = first.y, .cell_width = first.cell_width, .cell_height = first.cell_height}};
    return true;
}

static bool copy_changes(const tn_step *step, tn_walls *walls, const TileChanges_patches_item *patches, int count) {
    TilePatch *copies = count ? tn_make_room(walls->allocator, &walls->changed, (size_t)count * sizeof *copies) : NULL;
    if (!copies) return count == 0;
    for (int i = 0; i < count; i++) {
        const TilePatch *patch = tn_look(step, patches[i].patch, TilePatch);
        if (!patch) continue;
        TilePatch *copy = &copies[walls->changed_count++];
        *copy = (TilePatch){patches[i].layer, patches[i].column, patches[i].row, patch->cells};
    }
    qsort(copies, (size_t)walls->changed_count, sizeof *copies, by_place);
    return true;
}

static void forget_layers(tn_walls *walls) {
    for (int i = 0; i < walls->count; i++)
        tn_free_room(walls->allocator, &((tn_wall_layer *)walls->room.items)[i].bits);
    tn_free_room(walls->allocator, &walls->room);
    walls->count = walls->changed_count = 0;
    walls->has_polygons = false;
}

static void forget_walls(void *cache, void *allocator) {
    tn_walls *walls = cache;
    forget_layers(walls);
    tn_free_room(allocator, &walls->changed);
    tn_free_room(allocator, &walls->boxes);
    tn_free_room(allocator, &walls->scratch);
    tn_free_room(allocator, &walls->requests);
    *walls = (tn_walls){.allocator = allocator, .edition = walls->edition + 1};
}

// Finding them takes time for every cell, so a restore keeps those that have not changed since its snapshot.
static tn_status note_edition(const void *cache, tn_output output, void *allocator) {
    const tn_walls *walls = cache;
    (void)allocator;
    return output.write(output.user, &walls->edition, sizeof walls->edition) ? TN_OK : TN_OUT_OF_MEMORY;
}

static tn_status keep_if_same(void *cache, const void *edition, size_t size, void *allocator) {
    const tn_walls *walls = cache;
    if (memcmp(edition, &walls->edition, size) != 0) forget_walls(cache, allocator);
    return TN_OK;
}

tn_walls *tn_fresh_walls(tn_step *step) {
    tn_walls *walls = tn_edit_resource(step, tn_walls);
    const TileChanges *changes = tn_resource(step, TileChanges);
    if (!walls || !changes) return NULL;
    int count;
    const TileChanges_patches_item *patches = tn_items_of(step, changes->patches, TileChanges_patches_item, &count);
    // Patches end with their scene, even when the same one starts again.
    if (count && !tn_alive(step, patches[0].patch)) count = 0;
    if (walls->is_known && walls->scene.id == tn_scene_of(step).id && walls->changes == changes->count &&
        walls->patches == count)
        return walls;
    bool has_objects = walls->is_known && walls->scene.id == tn_scene_of(step).id;
    if (!has_objects) forget_walls(walls, walls->allocator);
    forget_layers(walls);
    walls->edition++;
    walls->is_exact = tn_is_exact(step->knowledge);
    walls->knowledge = step->knowledge;
    walls->scene = tn_scene_of(step);
    walls->changes = changes->count;
    walls->patches = count;
    walls->is_known = (has_objects || tn_index_solid_objects(walls)) && copy_changes(step, walls, patches, count) &&
                      list_layers(step, walls);
    if (walls->is_known) return walls;
    tn_fail_step(step, TN_OUT_OF_MEMORY, "memory ran out while the walls were found");
    return NULL;
}

static void find_walls(tn_step *step) {
    (void)tn_fresh_walls(step);
}

tn_status tn_add_wall_measures(tn_setup *setup) {
    tn_add_cache(setup, &(tn_cache_desc){.type = &tn_walls_type,
                                         .user = tn_allocator_of(setup),
                                         .reset = forget_walls,
                                         .release = forget_walls,
                                         .snapshot = note_edition,
                                         .restore = keep_if_same});
    return tn_add_system(
        setup, &(tn_system_desc){"Walls", "Finds the walls again when the scene or a tile has changed.", TN_MEASUREMENT,
                                 .run = find_walls, .reads = TN_TYPES(TileChanges, TilePatch, BlankLayer),
                                 .writes = TN_TYPES(tn_walls)});
}
