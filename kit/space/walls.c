// Finding the walls, and looking along them.
#include "walls.h"

#include <string.h>

static const uint64_t most_bits = UINT64_C(1) << 27;

static bool is_solid(const tn_walls *walls, const tn_wall_layer *layer, uint32_t cell) {
    tn_tile tile;
    return cell &&
           (layer->layer.solid || (tn_describe_tile(walls->knowledge, walls->scene, cell, &tile) && tile.solid));
}

static bool has_cells(const tn_tile_layer *layer) {
    return layer->cell_width > 0 && layer->cell_height > 0;
}

// -1 outside the layer.
static int64_t bit_of(const tn_tile_layer *layer, int column, int row) {
    int64_t across = (int64_t)column - layer->first_column;
    int64_t down = (int64_t)row - layer->first_row;
    return across >= 0 && down >= 0 && across < layer->columns && down < layer->rows ? down * layer->columns + across
                                                                                     : -1;
}

bool tn_is_wall(const tn_walls *walls, const tn_wall_layer *layer, int column, int row) {
    int64_t bit = bit_of(&layer->layer, column, row);
    if (bit < 0) return false;
    if (layer->bits.items) return ((const uint8_t *)layer->bits.items)[bit / 8] >> bit % 8 & 1;
    if (walls->asked) return is_solid(walls, layer, tn_live_cell(walls->asked, layer->index, column, row));
    return is_solid(walls, layer, tn_tile_cell(walls->knowledge, walls->scene, layer->index, column, row));
}

// ---- Finding them ----

// Returns whether it is a wall.
static bool note_cell(const tn_walls *walls, tn_wall_layer *layer, int column, int row, uint32_t cell) {
    int64_t bit = bit_of(&layer->layer, column, row);
    if (bit < 0) return false;
    bool solid = is_solid(walls, layer, cell);
    uint8_t *byte = (uint8_t *)layer->bits.items + bit / 8;
    *byte = (uint8_t)((*byte & ~(1U << bit % 8)) | (solid ? 1U : 0) << bit % 8);
    return solid;
}

// Returns whether it has a wall.
static bool fill_layer(const tn_step *step, const tn_walls *walls, tn_wall_layer *layer) {
    const tn_tile_layer *shape = &layer->layer;
    memset(layer->bits.items, 0, layer->bits.size);
    bool any = false;
    for (int row = shape->first_row; row - shape->first_row < shape->rows; row++) {
        for (int column = shape->first_column; column - shape->first_column < shape->columns; column++) {
            any |= note_cell(walls, layer, column, row,
                             tn_tile_cell(walls->knowledge, walls->scene, layer->index, column, row));
        }
    }
    int count;
    const TileChanges_patches_item *patches =
        tn_items_of(step, tn_resource(step, TileChanges)->patches, TileChanges_patches_item, &count);
    for (int i = 0; i < count; i++) {
        const TilePatch *patch = patches[i].layer == layer->index ? tn_look(step, patches[i].patch, TilePatch) : NULL;
        for (int at = 0; patch && at < TN_PATCH_SIDE * TN_PATCH_SIDE; at++) {
            any |= note_cell(walls, layer, patches[i].column + at % TN_PATCH_SIDE, patches[i].row + at / TN_PATCH_SIDE,
                             (uint32_t)patch->cells.items[at]);
        }
    }
    return any;
}

// Lists the layers that may have a wall. False when memory runs out.
static bool list_layers(const tn_step *step, tn_walls *walls) {
    int count = tn_live_layer_count(step);
    tn_wall_layer *layers = tn_make_room(walls->allocator, &walls->room, (size_t)count * sizeof *layers);
    if (!layers) return false;
    for (int i = 0; i < count; i++) {
        tn_wall_layer found = {.layer = tn_live_layer_at(step, i), .index = i};
        if (!has_cells(&found.layer)) continue;
        uint64_t bits = (uint64_t)found.layer.columns * (uint64_t)found.layer.rows;
        bool is_vast = bits > most_bits;
        if (!is_vast && !tn_make_room(walls->allocator, &found.bits, (size_t)(bits / 8 + 1))) return false;
        if (is_vast || fill_layer(step, walls, &found)) {
            layers[walls->count++] = found;
        } else {
            tn_free_room(walls->allocator, &found.bits);
        }
    }
    return true;
}

static void forget_walls(void *cache, void *allocator) {
    tn_walls *walls = cache;
    for (int i = 0; i < walls->count; i++) tn_free_room(allocator, &((tn_wall_layer *)walls->room.items)[i].bits);
    tn_free_room(allocator, &walls->room);
    tn_free_room(allocator, &walls->scratch);
    tn_free_room(allocator, &walls->requests);
    *walls = (tn_walls){.allocator = allocator};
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
    forget_walls(walls, walls->allocator);
    walls->knowledge = step->knowledge;
    walls->scene = tn_scene_of(step);
    walls->changes = changes->count;
    walls->patches = count;
    walls->is_known = list_layers(step, walls);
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
                                         .release = forget_walls});
    return tn_add_system(
        setup, &(tn_system_desc){"Walls", "Finds the walls again when the scene or a tile has changed.", TN_MEASUREMENT,
                                 .run = find_walls, .reads = TN_TYPES(TileChanges, TilePatch, BlankLayer),
                                 .writes = TN_TYPES(tn_walls)});
}

// ---- Looking ----

bool tn_is_in_wall(const tn_walls *walls, tn_vector point) {
    for (int i = 0; i < walls->count; i++) {
        const tn_wall_layer *layer = tn_wall_layer_at(walls, i);
        const tn_tile_layer *grid = &layer->layer;
        if (tn_is_wall(walls, layer, tn_cell_at(point.x, grid->x, grid->cell_width),
                       tn_cell_at(point.y, grid->y, grid->cell_height)))
            return true;
    }
    return false;
}

// Steps from cell to cell, each time across whichever edge the line meets first. It gives up after `most_cells`.
static bool walks_clear(const tn_walls *walls, const tn_wall_layer *layer, tn_vector from, tn_vector to,
                        int64_t most_cells) {
    const tn_tile_layer *grid = &layer->layer;
    int column = tn_cell_at(from.x, grid->x, grid->cell_width);
    int row = tn_cell_at(from.y, grid->y, grid->cell_height);
    int last_column = tn_cell_at(to.x, grid->x, grid->cell_width);
    int last_row = tn_cell_at(to.y, grid->y, grid->cell_height);
    int across = last_column > column ? 1 : -1;
    int down = last_row > row ? 1 : -1;
    for (int64_t steps = 0; steps < most_cells && !tn_is_wall(walls, layer, column, row); steps++) {
        if (column == last_column && row == last_row) return true;
        float to_side =
            fabsf(grid->x + (float)(column + (across > 0)) * grid->cell_width - from.x) * fabsf(to.y - from.y);
        float to_end = fabsf(grid->y + (float)(row + (down > 0)) * grid->cell_height - from.y) * fabsf(to.x - from.x);
        if (row == last_row || (column != last_column && to_side < to_end)) {
            column += across;
        } else {
            row += down;
        }
    }
    return false;
}

// Cuts a line down to the part that is within a cell of the layer. False when none is.
static bool clip_to_layer(const tn_tile_layer *grid, tn_vector *from, tn_vector *to) {
    const double starts[] = {from->x, from->y};
    const double ways[] = {(double)to->x - from->x, (double)to->y - from->y};
    const double lows[] = {grid->x + (grid->first_column - 1.0) * grid->cell_width,
                           grid->y + (grid->first_row - 1.0) * grid->cell_height};
    const double sizes[] = {(grid->columns + 2.0) * grid->cell_width, (grid->rows + 2.0) * grid->cell_height};
    double enters = 0;
    double leaves = 1;
    for (int axis = 0; axis < 2; axis++) {
        double near = lows[axis] - starts[axis];
        double far = near + sizes[axis];
        if (!isfinite(ways[axis]) || (ways[axis] == 0 && (near > 0 || far < 0))) return false;
        if (ways[axis] == 0) continue;
        enters = fmax(enters, fmin(near / ways[axis], far / ways[axis]));
        leaves = fmin(leaves, fmax(near / ways[axis], far / ways[axis]));
    }
    *from = (tn_vector){(float)(starts[0] + ways[0] * enters), (float)(starts[1] + ways[1] * enters)};
    *to = (tn_vector){(float)(starts[0] + ways[0] * leaves), (float)(starts[1] + ways[1] * leaves)};
    return enters <= leaves;
}

// Unless the kit is exact, nothing is seen across more than so many cells.
static bool is_clear_in(const tn_walls *walls, const tn_wall_layer *layer, tn_vector from, tn_vector to) {
    enum { MANY_CELLS = 1 << 16 };
    const tn_tile_layer *grid = &layer->layer;
    bool is_short =
        fabsf(to.x - from.x) / grid->cell_width + fabsf(to.y - from.y) / grid->cell_height < MANY_CELLS / 2.0F;
    if (is_short || !tn_is_exact(walls->knowledge)) return walks_clear(walls, layer, from, to, MANY_CELLS);
    return !clip_to_layer(grid, &from, &to) || walks_clear(walls, layer, from, to, INT64_MAX);
}

bool tn_is_clear(const tn_walls *walls, tn_vector from, tn_vector to) {
    for (int i = 0; i < walls->count; i++) {
        if (!is_clear_in(walls, tn_wall_layer_at(walls, i), from, to)) return false;
    }
    return true;
}

// A system or a sensor cannot bring the cache up to date, and must not depend on when that was last done.
static bool sees_without_cache(const tn_step *step, tn_vector from, tn_vector to) {
    const tn_walls walls = {.knowledge = step->knowledge, .scene = tn_scene_of(step), .asked = step};
    for (int i = 0, count = tn_live_layer_count(step); i < count; i++) {
        tn_wall_layer layer = {.layer = tn_live_layer_at(step, i), .index = i};
        if (has_cells(&layer.layer) && !is_clear_in(&walls, &layer, from, to)) return false;
    }
    return true;
}

bool tn_sees(tn_step *step, tn_spot from, tn_spot to) {
    if (!tn_is_exclusive(step))
        return tn_resource(step, TileChanges) && sees_without_cache(step, TN_XY(from), TN_XY(to));
    const tn_walls *walls = tn_fresh_walls(step);
    return walls && tn_is_clear(walls, TN_XY(from), TN_XY(to));
}
