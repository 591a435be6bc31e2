// Finding the walls that are polygons, by a box round them.
#include "walls.h"

#include <stdlib.h>

static tn_wall_box box_round(const tn_polygon *polygon) {
    tn_wall_box box = {.low = {INFINITY, INFINITY}, .high = {-INFINITY, -INFINITY}};
    for (int i = 0; i < polygon->count; i++) {
        box.low = (tn_vector){tn_least(box.low.x, polygon->points[i][0]), tn_least(box.low.y, polygon->points[i][1])};
        box.high = (tn_vector){tn_most(box.high.x, polygon->points[i][0]), tn_most(box.high.y, polygon->points[i][1])};
    }
    return box;
}

// ---- The tree of objects ----

static int order(float one, float other, const tn_wall_box *first, const tn_wall_box *second) {
    if (one != other) return one < other ? -1 : 1;
    return (first->polygon > second->polygon) - (first->polygon < second->polygon);
}

static int by_x(const void *first, const void *second) {
    const tn_wall_box *one = first;
    const tn_wall_box *other = second;
    return order(one->low.x / 2 + one->high.x / 2, other->low.x / 2 + other->high.x / 2, one, other);
}

static int by_y(const void *first, const void *second) {
    const tn_wall_box *one = first;
    const tn_wall_box *other = second;
    return order(one->low.y / 2 + one->high.y / 2, other->low.y / 2 + other->high.y / 2, one, other);
}

// Halves the leaves across their longer side, again and again.
static void add_boxes(tn_walls *walls, tn_wall_box *leaves, int count) {
    tn_wall_box *box = (tn_wall_box *)walls->boxes.items + walls->box_count++;
    *box = leaves[0];
    for (int i = 1; i < count; i++) {
        box->low = (tn_vector){tn_least(box->low.x, leaves[i].low.x), tn_least(box->low.y, leaves[i].low.y)};
        box->high = (tn_vector){tn_most(box->high.x, leaves[i].high.x), tn_most(box->high.y, leaves[i].high.y)};
    }
    if (count > 1) {
        box->polygon = -1;
        qsort(leaves, (size_t)count, sizeof *leaves, box->high.x - box->low.x > box->high.y - box->low.y ? by_x : by_y);
        add_boxes(walls, leaves, count / 2);
        add_boxes(walls, leaves + count / 2, count - count / 2);
    }
    box->next = walls->box_count;
}

bool tn_index_solid_objects(tn_walls *walls) {
    tn_polygon polygon;
    int count = 0;
    while (tn_scene_polygon(walls->knowledge, walls->scene, count, &polygon)) count++;
    walls->box_count = 0;
    if (!count) return true;
    tn_wall_box *leaves = tn_make_room(walls->allocator, &walls->scratch, (size_t)count * sizeof *leaves);
    if (!leaves || !tn_make_room(walls->allocator, &walls->boxes, 2 * (size_t)count * sizeof *leaves)) return false;
    for (int i = 0; i < count && tn_scene_polygon(walls->knowledge, walls->scene, i, &polygon); i++) {
        leaves[i] = box_round(&polygon);
        leaves[i].polygon = i;
    }
    add_boxes(walls, leaves, count);
    return true;
}

// ---- Searching ----

static bool touches(const tn_polygon_search *search, tn_wall_box box) {
    return box.low.x <= search->high.x && box.high.x >= search->low.x && box.low.y <= search->high.y &&
           box.high.y >= search->low.y;
}

// The first cell, or with 1 for `way` the last, whose shapes may reach a coordinate.
static int edge_cell(const tn_tile_layer *grid, bool is_row, float coordinate, int way) {
    float size = is_row ? grid->cell_height : grid->cell_width;
    float origin = is_row ? grid->y : grid->x;
    int64_t first = is_row ? grid->first_row : grid->first_column;
    int64_t last = first + (is_row ? grid->rows : grid->columns) - 1;
    // A shape may lie along the edge of its cell.
    int64_t cell = way > 0 ? tn_cell_at(coordinate, origin, size) : -1 - tn_cell_at(-coordinate, -origin, size);
    cell += (int64_t)way * (grid->shape_reach - 1);
    return (int)(way > 0 ? (cell < last ? cell : last) : (cell > first ? cell : first));
}

static void enter_layer(tn_polygon_search *search) {
    while (search->wall_layer <= search->last_wall_layer &&
           !tn_wall_layer_at(search->walls, search->wall_layer)->has_shapes)
        search->wall_layer++;
    if (search->wall_layer > search->last_wall_layer) return;
    const tn_tile_layer *grid = &tn_wall_layer_at(search->walls, search->wall_layer)->layer;
    search->column = search->first_column = edge_cell(grid, false, search->low.x, -1);
    search->last_column = edge_cell(grid, false, search->high.x, 1);
    search->row = edge_cell(grid, true, search->low.y, -1);
    search->last_row = search->column <= search->last_column ? edge_cell(grid, true, search->high.y, 1) : INT32_MIN;
}

tn_polygon_search tn_polygons_near(const tn_walls *walls, tn_vector low, tn_vector high) {
    tn_polygon_search search = {walls, low, high, .last_wall_layer = walls->count - 1};
    enter_layer(&search);
    return search;
}

tn_polygon_search tn_polygons_in(const tn_walls *walls, int wall_layer, tn_vector low, tn_vector high) {
    tn_polygon_search search = {walls, low, high, .last_wall_layer = wall_layer};
    if (wall_layer < 0) return search;
    search.wall_layer = wall_layer;
    search.box = INT32_MAX;
    enter_layer(&search);
    return search;
}

static bool next_in_layer(tn_polygon_search *search, tn_polygon *polygon) {
    const tn_walls *walls = search->walls;
    const tn_wall_layer *layer = tn_wall_layer_at(walls, search->wall_layer);
    search->layer = layer->index;
    for (; search->row <= search->last_row; search->row++, search->column = search->first_column) {
        for (; search->column <= search->last_column; search->column++, search->index = 0) {
            if (tn_kind_of_cell(walls, layer, search->column, search->row) != TN_SHAPED_WALL) continue;
            uint32_t cell = tn_cell_now(walls, layer->index, search->column, search->row);
            while (tn_cell_polygon(walls->knowledge, walls->scene, &layer->layer, search->column, search->row, cell,
                                   search->index++, polygon)) {
                if (polygon->solid && touches(search, box_round(polygon))) return true;
            }
        }
    }
    return false;
}

static bool next_object(tn_polygon_search *search, tn_polygon *polygon) {
    const tn_walls *walls = search->walls;
    search->layer = -1;
    for (; walls->asked && tn_scene_polygon(walls->knowledge, walls->scene, search->box, polygon);) {
        search->box++;
        if (touches(search, box_round(polygon))) return true;
    }
    while (search->box < walls->box_count) {
        const tn_wall_box *box = (const tn_wall_box *)walls->boxes.items + search->box;
        bool is_near = touches(search, *box);
        search->box = is_near ? search->box + 1 : box->next;
        if (is_near && box->polygon >= 0)
            return tn_scene_polygon(walls->knowledge, walls->scene, box->polygon, polygon);
    }
    return false;
}

bool tn_next_polygon(tn_polygon_search *search, tn_polygon *polygon) {
    while (search->wall_layer <= search->last_wall_layer) {
        if (next_in_layer(search, polygon)) return true;
        search->wall_layer++;
        enter_layer(search);
    }
    return next_object(search, polygon);
}

// ---- Lines ----

// Whether the polygon and the line lie apart, as seen along a direction.
static bool parts(const tn_polygon *polygon, tn_vector from, tn_vector to, double x, double y) {
    double end = ((double)to.x - from.x) * y - ((double)to.y - from.y) * x;
    bool is_before = true;
    bool is_after = true;
    for (int i = 0; i < polygon->count; i++) {
        double side = ((double)polygon->points[i][0] - from.x) * y - ((double)polygon->points[i][1] - from.y) * x;
        is_before &= side < 0 && side < end;
        is_after &= side > 0 && side > end;
    }
    return is_before || is_after;
}

bool tn_line_meets(const tn_polygon *polygon, tn_vector from, tn_vector to) {
    if (parts(polygon, from, to, 1, 0) || parts(polygon, from, to, 0, 1) ||
        parts(polygon, from, to, (double)to.x - from.x, (double)to.y - from.y))
        return false;
    for (int i = 0; i < polygon->count; i++) {
        const float *start = polygon->points[i];
        const float *end = polygon->points[(i + 1) % polygon->count];
        if (parts(polygon, from, to, (double)end[0] - start[0], (double)end[1] - start[1])) return false;
    }
    return true;
}
