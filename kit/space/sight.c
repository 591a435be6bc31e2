// Looking along the walls.
#include "walls.h"

static bool meets_any(tn_polygon_search search, tn_vector from, tn_vector to) {
    for (tn_polygon polygon; tn_next_polygon(&search, &polygon);) {
        if (tn_line_meets(&polygon, from, to)) return true;
    }
    return false;
}

bool tn_is_in_wall(const tn_walls *walls, tn_vector point) {
    if (walls->has_polygons && meets_any(tn_polygons_near(walls, point, point), point, point)) return true;
    for (int i = 0; i < walls->count; i++) {
        const tn_wall_layer *layer = tn_wall_layer_at(walls, i);
        const tn_tile_layer *grid = &layer->layer;
        if (tn_is_wall(walls, layer, tn_cell_at(point.x, grid->x, grid->cell_width),
                       tn_cell_at(point.y, grid->y, grid->cell_height)))
            return true;
    }
    return false;
}

// Whether the line is stopped as it passes this cell.
static bool stops_line(const tn_walls *walls, int wall_layer, int column, int row, const tn_vector ends[2]) {
    const tn_wall_layer *layer = tn_wall_layer_at(walls, wall_layer);
    if (tn_is_wall(walls, layer, column, row)) return true;
    if (!layer->has_shapes) return false;
    const tn_tile_layer *grid = &layer->layer;
    tn_vector low = {grid->x + (float)column * grid->cell_width, grid->y + (float)row * grid->cell_height};
    tn_vector high = tn_plus(low, (tn_vector){grid->cell_width, grid->cell_height});
    return meets_any(tn_polygons_in(walls, wall_layer, low, high), ends[0], ends[1]);
}

// Steps from cell to cell, each time across whichever edge the line meets first. It gives up after `most_cells`.
static bool walks_clear(const tn_walls *walls, int layer, tn_vector from, tn_vector to, int64_t most_cells) {
    const tn_tile_layer *grid = &tn_wall_layer_at(walls, layer)->layer;
    const tn_vector ends[] = {from, to};
    int column = tn_cell_at(from.x, grid->x, grid->cell_width);
    int row = tn_cell_at(from.y, grid->y, grid->cell_height);
    int last_column = tn_cell_at(to.x, grid->x, grid->cell_width);
    int last_row = tn_cell_at(to.y, grid->y, grid->cell_height);
    int across = last_column > column ? 1 : -1;
    int down = last_row > row ? 1 : -1;
    for (int64_t steps = 0; steps < most_cells && !stops_line(walls, layer, column, row, ends); steps++) {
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
static bool is_clear_in(const tn_walls *walls, int layer, tn_vector from, tn_vector to) {
    enum { MANY_CELLS = 1 << 16 };
    const tn_tile_layer *grid = &tn_wall_layer_at(walls, layer)->layer;
    bool is_short =
        fabsf(to.x - from.x) / grid->cell_width + fabsf(to.y - from.y) / grid->cell_height < MANY_CELLS / 2.0F;
    if (is_short || !tn_is_exact(walls->knowledge)) return walks_clear(walls, layer, from, to, MANY_CELLS);
    return !clip_to_layer(grid, &from, &to) || walks_clear(walls, layer, from, to, INT64_MAX);
}

static bool passes_objects(const tn_walls *walls, tn_vector from, tn_vector to) {
    tn_vector low = {tn_least(from.x, to.x), tn_least(from.y, to.y)};
    tn_vector high = {tn_most(from.x, to.x), tn_most(from.y, to.y)};
    return !meets_any(tn_polygons_in(walls, -1, low, high), from, to);
}

bool tn_is_clear(const tn_walls *walls, tn_vector from, tn_vector to) {
    for (int i = 0; i < walls->count; i++) {
        if (!is_clear_in(walls, i, from, to)) return false;
    }
    return !walls->box_count || passes_objects(walls, from, to);
}

// A system or a sensor cannot bring the cache up to date, and must not depend on when that was last done.
static bool sees_without_cache(const tn_step *step, tn_vector from, tn_vector to) {
    tn_wall_layer layer;
    const tn_walls walls = {
        .knowledge = step->knowledge, .scene = tn_scene_of(step), .asked = step, .room = {.items = &layer}, .count = 1};
    for (int i = 0, count = tn_live_layer_count(step); i < count; i++) {
        layer = tn_bare_wall_layer(step, i);
        if (tn_has_cells(&layer.layer) && !is_clear_in(&walls, 0, from, to)) return false;
    }
    return passes_objects(&walls, from, to);
}

bool tn_sees(tn_step *step, tn_spot from, tn_spot to) {
    if (!tn_is_exclusive(step))
        return tn_resource(step, TileChanges) && sees_without_cache(step, TN_XY(from), TN_XY(to));
    const tn_walls *walls = tn_fresh_walls(step);
    return walls && tn_is_clear(walls, TN_XY(from), TN_XY(to));
}
