// Ways round walls, on the grid of the first layer that has any.
#include "walls.h"

#include <string.h>

enum { NEARBY = 48, STEPS_BETWEEN_SEARCHES = 8, MOST_SIDE = 2048, UNREACHED = -1, WALL = -2 };

// A window on the grid, with each cell's count of steps to the goal.
typedef struct field {
    const tn_walls *walls;
    const tn_tile_layer *grid;
    int column, row, columns, rows;
    int32_t *steps, *queue;
} field;

static tn_vector centre_of(const field *window, int32_t cell) {
    int column = window->column + cell % window->columns;
    int row = window->row + cell / window->columns;
    const tn_tile_layer *grid = window->grid;
    return (tn_vector){grid->x + ((float)column + 0.5F) * grid->cell_width,
                       grid->y + ((float)row + 0.5F) * grid->cell_height};
}

// -1 outside the window.
static int32_t cell_in(const field *window, int column, int row) {
    return column >= 0 && row >= 0 && column < window->columns && row < window->rows ? row * window->columns + column
                                                                                     : -1;
}

static int32_t cell_under(const field *window, tn_vector point) {
    const tn_tile_layer *grid = window->grid;
    return cell_in(window, tn_cell_at(point.x, grid->x, grid->cell_width) - window->column,
                   tn_cell_at(point.y, grid->y, grid->cell_height) - window->row);
}

static int32_t neighbour(const field *window, int32_t cell, int across, int down) {
    return cell_in(window, cell % window->columns + across, cell / window->columns + down);
}

// Spreads from the goal until it reaches the start. Returns whether it did.
static bool flood(const field *window, int32_t start, int32_t goal) {
    static const int8_t ways[][2] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};
    if (start < 0 || goal < 0 || tn_is_in_wall(window->walls, centre_of(window, goal))) return false;
    memset(window->steps, 0xFF, (size_t)window->columns * (size_t)window->rows * sizeof *window->steps);
    window->steps[goal] = 0;
    window->queue[0] = goal;
    for (int32_t next = 0, end = 1; next < end && window->steps[start] == UNREACHED; next++) {
        for (size_t i = 0; i < sizeof ways / sizeof *ways; i++) {
            int32_t cell = neighbour(window, window->queue[next], ways[i][0], ways[i][1]);
            if (cell < 0 || window->steps[cell] != UNREACHED) continue;
            bool is_wall = tn_is_in_wall(window->walls, centre_of(window, cell));
            window->steps[cell] = is_wall ? WALL : window->steps[window->queue[next]] + 1;
            if (!is_wall) window->queue[end++] = cell;
        }
    }
    return window->steps[start] >= 0;
}

static bool is_open(const field *window, int32_t cell) {
    return cell >= 0 && window->steps[cell] >= 0;
}

// The neighbour nearest the goal. It goes aslant only where that cuts no corner.
static int32_t downhill(const field *window, int32_t from) {
    int32_t best = from;
    for (int down = -1; down <= 1; down++) {
        for (int across = -1; across <= 1; across++) {
            int32_t cell = neighbour(window, from, across, down);
            bool passes = is_open(window, cell) && is_open(window, neighbour(window, from, across, 0)) &&
                          is_open(window, neighbour(window, from, 0, down));
            if (passes && window->steps[cell] < window->steps[best]) best = cell;
        }
    }
    return best;
}

static field window_round(const tn_walls *walls, tn_vector from, tn_vector to, int side) {
    const tn_tile_layer *grid = &tn_wall_layer_at(walls, 0)->layer;
    tn_vector middle = tn_times(tn_plus(from, to), 0.5F);
    return (field){walls,
                   grid,
                   tn_cell_at(middle.x, grid->x, grid->cell_width) - side / 2,
                   tn_cell_at(middle.y, grid->y, grid->cell_height) - side / 2,
                   side,
                   side,
                   NULL,
                   NULL};
}

// ---- For scripts ----

int tn_find_path(tn_step *step, tn_spot from, tn_spot to, const tn_spot **points) {
    tn_walls *walls = tn_fresh_walls(step);
    if (!walls || !points) return 0;
    field window = {.columns = 1, .rows = 1};
    if (walls->count) {
        window = window_round(walls, TN_XY(from), TN_XY(to), MOST_SIDE);
        // A layer that fits is searched whole, with a cell's margin so that a way may lead round its edge.
        const tn_tile_layer *grid = window.grid;
        if (grid->columns + 2 < MOST_SIDE && grid->rows + 2 < MOST_SIDE)
            window =
                (field){walls, grid, grid->first_column - 1, grid->first_row - 1, grid->columns + 2, grid->rows + 2,
                        NULL,  NULL};
    }
    size_t cells = (size_t)window.columns * (size_t)window.rows;
    tn_spot *found =
        tn_make_room(walls->allocator, &walls->field, (cells + 1) * sizeof *found + 2 * cells * sizeof(int32_t));
    if (!found) {
        tn_fail_step(step, TN_OUT_OF_MEMORY, "memory ran out while a path was sought");
        return 0;
    }
    *points = found;
    window.steps = (int32_t *)(found + cells + 1);
    window.queue = window.steps + cells;
    int count = 0;
    int32_t cell = walls->count ? cell_under(&window, TN_XY(from)) : -1;
    if (walls->count && flood(&window, cell, cell_under(&window, TN_XY(to)))) {
        for (cell = downhill(&window, cell); window.steps[cell] > 0; cell = downhill(&window, cell)) {
            found[count++] = (tn_spot){centre_of(&window, cell).x, centre_of(&window, cell).y};
        }
    } else if (!tn_is_clear(walls, TN_XY(from), TN_XY(to))) {
        return 0;
    }
    found[count] = to;
    return count + 1;
}

// ---- For seekers ----

static Waypoint next_point(const tn_walls *walls, tn_vector from, tn_vector to) {
    int32_t steps[NEARBY * NEARBY];
    int32_t queue[NEARBY * NEARBY];
    field window = window_round(walls, from, to, NEARBY);
    window.steps = steps;
    window.queue = queue;
    int32_t start = cell_under(&window, from);
    if (!flood(&window, start, cell_under(&window, to))) return (Waypoint){.far = true};
    tn_vector point = centre_of(&window, downhill(&window, start));
    return (Waypoint){.x = point.x, .y = point.y, .detour = true};
}

// Both of a body's sides must pass, or it would catch on a corner that its middle misses.
static bool is_straight(const tn_walls *walls, tn_vector from, tn_vector to, float radius) {
    tn_vector aside = tn_at_length((tn_vector){from.y - to.y, to.x - from.x}, radius * 0.9F);
    return tn_is_clear(walls, from, to) && tn_is_clear(walls, tn_plus(from, aside), to) &&
           tn_is_clear(walls, tn_minus(from, aside), to);
}

static void find_ways(tn_step *step) {
    const tn_walls *walls = tn_resource(step, tn_walls);
    for (tn_batch batch = {0}; tn_next(step, &batch);) {
        const Position *at = tn_read(&batch, Position);
        const Seek *seek = tn_read(&batch, Seek);
        const Awareness *awareness = tn_read(&batch, Awareness);
        const SpaceClaim *claim = tn_read(&batch, SpaceClaim);
        Waypoint *waypoint = tn_write(&batch, Waypoint);
        for (int i = 0; i < batch.count; i++) {
            const Position *target =
                walls->count ? tn_place_of_target(step, seek[i].target, TN_ROW(awareness, i)) : NULL;
            bool is_due = ((uint64_t)step->tick + tn_entity_at(&batch, i).bits) % STEPS_BETWEEN_SEARCHES == 0;
            if (!target || is_straight(walls, TN_XY(at[i]), TN_XY(*target), claim ? claim[i].radius : 0)) {
                waypoint[i] = (Waypoint){0};
            } else if (is_due || !(waypoint[i].detour || waypoint[i].far)) {
                waypoint[i] = next_point(walls, TN_XY(at[i]), TN_XY(*target));
            }
        }
    }
}

tn_status tn_add_way_measures(tn_setup *setup) {
    return tn_add_system(
        setup,
        &(tn_system_desc){"Ways", "Finds each seeker's next point on a way round walls.", TN_MEASUREMENT,
                          .run = find_ways, .reads = TN_TYPES(Position, Seek, tn_walls), .writes = TN_TYPES(Waypoint),
                          .query.optional = TN_TYPES(Awareness, SpaceClaim), .parallel = true, .share_size = 256});
}
