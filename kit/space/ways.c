// Ways round walls, on the grid of the first layer that has any.
#include "walls.h"

#include <stdlib.h>
#include <string.h>

enum { UNREACHED = -1, WALL = -2 };

// A window on the grid, with each cell's count of steps to the goal.
typedef struct field {
    const tn_walls *walls;
    const tn_tile_layer *grid;
    int column, row, columns, rows;
    int32_t *steps, *queue;
    int32_t next, end; // the part of the queue from which the flood has yet to spread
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

// A polygon may lie between the middles of two open cells.
static bool is_joined(const field *window, int32_t from, int32_t to) {
    return !window->walls->has_polygons || tn_is_clear(window->walls, centre_of(window, from), centre_of(window, to));
}

// A point whose cell is the one to go by. Where a polygon hides the middle of its own, it is the nearest middle in
// sight.
static tn_vector footing(const tn_walls *walls, tn_vector point) {
    if (!walls->has_polygons) return point;
    const tn_tile_layer *grid = &tn_wall_layer_at(walls, 0)->layer;
    field round = {walls,
                   grid,
                   tn_cell_at(point.x, grid->x, grid->cell_width) - 1,
                   tn_cell_at(point.y, grid->y, grid->cell_height) - 1,
                   .columns = 3,
                   .rows = 3};
    if (tn_is_clear(walls, point, centre_of(&round, cell_in(&round, 1, 1)))) return point;
    tn_vector best = point;
    float nearest = INFINITY;
    for (int32_t cell = 0; cell < round.columns * round.rows; cell++) {
        float distance = tn_length(tn_minus(centre_of(&round, cell), point));
        if (distance >= nearest || !tn_is_clear(walls, point, centre_of(&round, cell))) continue;
        nearest = distance;
        best = centre_of(&round, cell);
    }
    return best;
}

static void start_flood(field *window, int32_t goal) {
    memset(window->steps, 0xFF, (size_t)window->columns * (size_t)window->rows * sizeof *window->steps);
    window->next = window->end = 0;
    if (goal < 0 || tn_is_in_wall(window->walls, centre_of(window, goal))) return;
    window->steps[goal] = 0;
    window->queue[window->end++] = goal;
}

// Spreads on until it reaches a cell, and returns whether it did. By then every cell nearer to the goal has its count,
// so the way from there is the same however far an earlier call spread.
static bool flood_to(field *window, int32_t start) {
    static const int8_t ways[][2] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};
    if (start < 0) return false;
    while (window->next < window->end && window->steps[start] == UNREACHED) {
        int32_t from = window->queue[window->next++];
        for (size_t i = 0; i < sizeof ways / sizeof *ways; i++) {
            int32_t cell = neighbour(window, from, ways[i][0], ways[i][1]);
            if (cell < 0 || window->steps[cell] != UNREACHED) continue;
            bool is_wall = tn_is_in_wall(window->walls, centre_of(window, cell));
            if (!is_wall && !is_joined(window, from, cell)) continue;
            window->steps[cell] = is_wall ? WALL : window->steps[from] + 1;
            if (!is_wall) window->queue[window->end++] = cell;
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
            if (passes && window->steps[cell] < window->steps[best] && is_joined(window, from, cell)) best = cell;
        }
    }
    return best;
}

// Whether one who stands at `point` may make for the cell after its own.
static bool sees_onward(const field *window, tn_vector point, int32_t cell) {
    return !window->walls->has_polygons || tn_is_clear(window->walls, point, centre_of(window, downhill(window, cell)));
}

static field window_round(const tn_walls *walls, tn_vector middle, int side) {
    const tn_tile_layer *grid = &tn_wall_layer_at(walls, 0)->layer;
    return (field){.walls = walls,
                   .grid = grid,
                   .column = tn_cell_at(middle.x, grid->x, grid->cell_width) - side / 2,
                   .row = tn_cell_at(middle.y, grid->y, grid->cell_height) - side / 2,
                   .columns = side,
                   .rows = side};
}

// ---- For scripts ----

// It holds both ends and every wall, with a cell's margin so that a way may lead round the outside. Where that would
// be too large, it holds what is nearest to `middle`.
static field window_for_path(const tn_walls *walls, tn_vector from, tn_vector to, tn_vector middle) {
    enum { MOST_SIDE = 2048, MOST_EXACT_CELLS = 1 << 25 };
    static const tn_tile_layer open_ground = {.cell_width = 1, .cell_height = 1};
    if (!walls->count) return (field){.walls = walls, .grid = &open_ground};
    tn_vector low = {tn_least(from.x, to.x), tn_least(from.y, to.y)};
    tn_vector high = {tn_most(from.x, to.x), tn_most(from.y, to.y)};
    for (int i = 0; i < walls->count; i++) {
        const tn_tile_layer *layer = &tn_wall_layer_at(walls, i)->layer;
        float left = layer->x + (float)layer->first_column * layer->cell_width;
        float top = layer->y + (float)layer->first_row * layer->cell_height;
        low = (tn_vector){tn_least(low.x, left), tn_least(low.y, top)};
        high = (tn_vector){tn_most(high.x, left + (float)layer->columns * layer->cell_width),
                           tn_most(high.y, top + (float)layer->rows * layer->cell_height)};
    }
    if (walls->box_count) {
        const tn_wall_box *objects = walls->boxes.items;
        low = (tn_vector){tn_least(low.x, objects->low.x), tn_least(low.y, objects->low.y)};
        high = (tn_vector){tn_most(high.x, objects->high.x), tn_most(high.y, objects->high.y)};
    }
    field window = window_round(walls, low, 2);
    field corner = window_round(walls, high, 2);
    int64_t columns = (int64_t)corner.column - window.column + 3;
    int64_t rows = (int64_t)corner.row - window.row + 3;
    int64_t most_cells = tn_is_exact(walls->knowledge) ? MOST_EXACT_CELLS : MOST_SIDE * MOST_SIDE;
    if (columns < 1 || rows < 1 || columns * rows > most_cells) return window_round(walls, middle, MOST_SIDE);
    window.columns = (int)columns;
    window.rows = (int)rows;
    return window;
}

static tn_spot spot_of(const field *window, int32_t cell) {
    return (tn_spot){centre_of(window, cell).x, centre_of(window, cell).y};
}

int tn_find_path(tn_step *step, tn_spot from, tn_spot to, const tn_spot **points) {
    if (!tn_is_exclusive(step)) {
        tn_fail_step(step, TN_WRONG_PLACE, "only a callback, a sequence or an exclusive system may search for a path");
        return 0;
    }
    tn_walls *walls = tn_fresh_walls(step);
    if (!walls || !points) return 0;
    tn_vector start = footing(walls, TN_XY(from));
    tn_vector goal = footing(walls, TN_XY(to));
    field window = window_for_path(walls, start, goal, tn_times(tn_plus(start, goal), 0.5F));
    size_t cells = (size_t)window.columns * (size_t)window.rows;
    tn_spot *found =
        tn_make_room(walls->allocator, &walls->scratch, (cells + 1) * sizeof *found + 2 * cells * sizeof(int32_t));
    if (!found) {
        tn_fail_step(step, TN_OUT_OF_MEMORY, "memory ran out while a path was sought");
        return 0;
    }
    *points = found;
    window.steps = (int32_t *)(found + cells + 1);
    window.queue = window.steps + cells;
    int count = 0;
    int32_t cell = cell_under(&window, start);
    start_flood(&window, cell_under(&window, goal));
    if (flood_to(&window, cell)) {
        if (sees_onward(&window, TN_XY(from), cell)) cell = downhill(&window, cell);
        for (; window.steps[cell] > 0; cell = downhill(&window, cell)) found[count++] = spot_of(&window, cell);
        tn_vector last = count ? TN_XY(found[count - 1]) : TN_XY(from);
        if (walls->has_polygons && !tn_is_clear(walls, last, TN_XY(to))) found[count++] = spot_of(&window, cell);
    } else if (!tn_is_clear(walls, TN_XY(from), TN_XY(to))) {
        return 0;
    }
    found[count] = to;
    return count + 1;
}

// ---- For seekers ----

enum { NEARBY = 97, STEPS_BETWEEN_SEARCHES = 8, MOST_REQUESTS = 1024 };

typedef struct request {
    Waypoint *answer;
    tn_vector from;
    int column, row; // of the corner of the window that has the goal in its middle
} request;

typedef struct requests {
    request items[MOST_REQUESTS];
    size_t count;
} requests;

static int compare_goals(const void *one, const void *other) {
    const request *first = one;
    const request *second = other;
    if (first->row != second->row) return first->row < second->row ? -1 : 1;
    return (first->column > second->column) - (first->column < second->column);
}

// Where the kit is exact, a way that the search nearby does not settle is marked so, for find_far_ways in the same
// step.
static const Waypoint unsettled = {.detour = true, .far = true};

static Waypoint waypoint_from(field *window, tn_vector from, int32_t start) {
    if (!flood_to(window, start)) return (Waypoint){.far = true};
    tn_vector point = centre_of(window, sees_onward(window, from, start) ? downhill(window, start) : start);
    return (Waypoint){.x = point.x, .y = point.y, .detour = true};
}

// Seekers with one goal share one flood, so a crowd costs little more than its furthest member.
static void answer_all(const tn_walls *walls, requests *waiting) {
    if (!waiting->count) return;
    bool is_exact = tn_is_exact(walls->knowledge);
    int32_t steps[NEARBY * NEARBY];
    int32_t queue[NEARBY * NEARBY];
    field window = window_round(walls, (tn_vector){0}, NEARBY);
    window.steps = steps;
    window.queue = queue;
    qsort(waiting->items, waiting->count, sizeof(request), compare_goals);
    for (size_t i = 0; i < waiting->count; i++) {
        const request *asked = &waiting->items[i];
        if (i == 0 || compare_goals(asked - 1, asked) != 0) {
            window.column = asked->column;
            window.row = asked->row;
            start_flood(&window, cell_in(&window, NEARBY / 2, NEARBY / 2));
        }
        int32_t start = cell_under(&window, footing(walls, asked->from));
        *asked->answer = waypoint_from(&window, asked->from, start);
        // A longer way than this may have a shorter rival that leaves the window.
        if (is_exact && (asked->answer->far || window.steps[start] > NEARBY / 2)) *asked->answer = unsettled;
    }
    waiting->count = 0;
}

// Both of a body's sides must pass, or it would catch on a corner that its middle misses.
static bool is_straight(const tn_walls *walls, tn_vector from, tn_vector to, float radius) {
    tn_vector aside = tn_at_length((tn_vector){from.y - to.y, to.x - from.x}, radius * 0.9F);
    return tn_is_clear(walls, from, to) && tn_is_clear(walls, tn_plus(from, aside), to) &&
           tn_is_clear(walls, tn_minus(from, aside), to);
}

static bool needs_new_point(const Waypoint *waypoint, tn_vector at) {
    const float near = 3;
    return waypoint->detour ? tn_length(tn_minus(TN_XY(*waypoint), at)) < near : !waypoint->far;
}

static void find_ways(tn_step *step) {
    const tn_walls *walls = tn_resource(step, tn_walls);
    requests waiting;
    waiting.count = 0;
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
            } else if (is_due || needs_new_point(&waypoint[i], TN_XY(at[i]))) {
                field window = window_round(walls, footing(walls, TN_XY(*target)), NEARBY);
                waiting.items[waiting.count++] = (request){&waypoint[i], TN_XY(at[i]), window.column, window.row};
                if (waiting.count == MOST_REQUESTS) answer_all(walls, &waiting);
            }
        }
    }
    answer_all(walls, &waiting);
}

// ---- For seekers that are far from their goal ----

typedef struct far_request {
    request asked; // first, for compare_goals
    tn_vector to;
} far_request;

static bool is_same_window(const field *one, const field *other) {
    return one->column == other->column && one->row == other->row && one->columns == other->columns &&
           one->rows == other->rows;
}

// False when memory runs out.
static bool answer_far(tn_walls *walls, far_request *waiting, size_t count) {
    qsort(waiting, count, sizeof *waiting, compare_goals);
    field window = {0};
    for (const far_request *next = waiting; next < waiting + count; next++) {
        field wanted = window_for_path(walls, next->asked.from, next->to, next->to);
        if (next == waiting || compare_goals(next - 1, next) != 0 || !is_same_window(&window, &wanted)) {
            window = wanted;
            size_t cells = (size_t)window.columns * (size_t)window.rows;
            window.steps = tn_make_room(walls->allocator, &walls->scratch, 2 * cells * sizeof *window.steps);
            if (!window.steps) return false;
            window.queue = window.steps + cells;
            start_flood(&window, cell_under(&window, next->to));
        }
        *next->asked.answer =
            waypoint_from(&window, next->asked.from, cell_under(&window, footing(walls, next->asked.from)));
    }
    return true;
}

static void find_far_ways(tn_step *step) {
    tn_walls *walls = tn_edit_resource(step, tn_walls);
    size_t count = 0;
    bool has_room = true;
    for (tn_batch batch = {0}; walls->count && tn_next(step, &batch);) {
        const Position *at = tn_read(&batch, Position);
        const Seek *seek = tn_read(&batch, Seek);
        const Awareness *awareness = tn_read(&batch, Awareness);
        Waypoint *waypoint = tn_write(&batch, Waypoint);
        for (int i = 0; i < batch.count; i++) {
            if (!waypoint[i].detour || !waypoint[i].far) continue;
            waypoint[i] = (Waypoint){.far = true};
            const Position *target = tn_place_of_target(step, seek[i].target, TN_ROW(awareness, i));
            far_request *waiting = tn_make_room(walls->allocator, &walls->requests, (count + 1) * sizeof *waiting);
            has_room &= waiting != NULL;
            if (!waiting || !target) continue;
            tn_vector to = footing(walls, TN_XY(*target));
            field goal = window_round(walls, to, 0);
            waiting[count++] = (far_request){{&waypoint[i], TN_XY(at[i]), goal.column, goal.row}, to};
        }
    }
    if (!has_room || (count && !answer_far(walls, walls->requests.items, count)))
        tn_fail_step(step, TN_OUT_OF_MEMORY, "memory ran out while a seeker's way was sought");
}

tn_status tn_add_way_measures(tn_setup *setup) {
    const tn_system_desc systems[] = {
        {"Ways", "Finds each seeker's next point on a way round walls.", TN_MEASUREMENT, .run = find_ways,
         .reads = TN_TYPES(Position, Seek, tn_walls), .writes = TN_TYPES(Waypoint),
         .query.optional = TN_TYPES(Awareness, SpaceClaim), .parallel = true, .share_size = 4096},
        {"FarWays", "Searches the whole scene for each seeker whose way is long.", TN_MEASUREMENT, .run = find_far_ways,
         .reads = TN_TYPES(Position, Seek), .writes = TN_TYPES(Waypoint, tn_walls),
         .query.optional = TN_TYPES(Awareness)},
    };
    return tn_add_systems(setup, systems, tn_is_exact(tn_describe_setup(setup)->knowledge) ? 2 : 1);
}
