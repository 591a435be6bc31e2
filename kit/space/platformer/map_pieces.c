// The map as terrain: a tile or a shape is what its solidity, its properties and the being of its class make it.
#include "terrain.h"

#include <string.h>

#define ASPECT_OF(knowledge, being, T) ((const T *)tn_being_aspect(knowledge, being, tn_shape_of(knowledge, T)))

typedef struct layer_visit {
    tn_terrain *terrain;
    tn_tile_layer grid; // all zero for the objects
    int index;
    tn_piece_visitor *visit;
    void *user;
} layer_visit;

// ---- What each is ----

// A property that is true stands for the built-in class of its name. Otherwise this gives the shape's own class.
static tn_being class_by(const layer_visit *layer, const tn_polygon *shape, const char *property, tn_being own) {
    const tn_knowledge *knowledge = layer->terrain->step->knowledge;
    tn_property flag = tn_find_property(knowledge, shape->properties, property);
    if (!flag.kind) flag = tn_find_property(knowledge, layer->grid.properties, property);
    return flag.number != 0 || strcmp(flag.text, "true") == 0 ? tn_find_being(knowledge, property) : own;
}

static tn_tile_matter matter_of_shape(const layer_visit *layer, const tn_polygon *shape) {
    const tn_knowledge *knowledge = layer->terrain->step->knowledge;
    tn_being being = tn_find_being(knowledge, shape->class_name);
    const Slope *slope = ASPECT_OF(knowledge, being, Slope);
    const Platform *platform = ASPECT_OF(knowledge, class_by(layer, shape, "one_way", being), Platform);
    const Ladder *ladder = ASPECT_OF(knowledge, class_by(layer, shape, "ladder", being), Ladder);
    if (!ASPECT_OF(knowledge, being, Hazard)) being = class_by(layer, shape, "hazard", being);
    const Hazard *hazard = ASPECT_OF(knowledge, being, Hazard);
    tn_matter matter = tn_matter_of(shape->solid || platform || (slope && !hazard), platform, ladder, hazard);
    matter.being = being;
    return (tn_tile_matter){.matter = matter, .slope = slope};
}

// For a tile that has shapes, it is that of the first.
static tn_tile_matter matter_of_cell(const layer_visit *layer, uint32_t cell) {
    uint32_t id = cell & TN_TILE_ID;
    if (!id) return (tn_tile_matter){0};
    tn_tile_matter *known = &layer->terrain->tiles[(id + 17U * (uint32_t)layer->index) % TN_REMEMBERED_TILES];
    if (known->tile == id && known->layer == layer->index) return *known;
    const tn_step *step = layer->terrain->step;
    tn_tile tile = {0};
    tn_polygon shape = {.class_name = ""};
    (void)tn_describe_tile(step->knowledge, tn_scene_of(step), id, &tile);
    (void)tn_cell_polygon(step->knowledge, tn_scene_of(step), &layer->grid, 0, 0, id, 0, &shape);
    *known = matter_of_shape(layer, &shape);
    known->tile = id;
    known->layer = layer->index;
    known->has_shapes = tile.polygon_count > 0;
    return *known;
}

// ---- Visiting ----

// `lacks` is the traits that it does not have in this place.
static void visit_shape(const layer_visit *layer, const tn_polygon *shape, uint32_t lacks) {
    tn_convex piece = {.matter = matter_of_shape(layer, shape).matter};
    if (piece.matter.traits & TN_CLIMBABLE) piece.matter.traits &= ~lacks;
    if (!piece.matter.traits) return;
    tn_vector corners[TN_MOST_CORNERS];
    for (int i = 0; i < shape->count; i++) corners[i] = (tn_vector){shape->points[i][0], shape->points[i][1]};
    tn_shape_piece(&piece, corners, shape->count);
    layer->visit(layer->user, &piece);
}

static void visit_cell(const layer_visit *layer, int column, int row) {
    const tn_step *step = layer->terrain->step;
    const tn_tile_layer *grid = &layer->grid;
    uint32_t cell = tn_cell_now(layer->terrain->walls, layer->index, column, row);
    tn_tile_matter tile = matter_of_cell(layer, cell);
    // Of a ladder's tiles, only the top one can be stood on.
    uint32_t above =
        tile.matter.traits & TN_CLIMBABLE ? tn_cell_now(layer->terrain->walls, layer->index, column, row - 1) : 0;
    uint32_t lacks = matter_of_cell(layer, above).matter.traits & TN_CLIMBABLE ? TN_STOPS | TN_ONE_WAY : 0;
    if (tile.has_shapes) {
        tn_polygon shape;
        for (int i = 0; tn_cell_polygon(step->knowledge, tn_scene_of(step), grid, column, row, cell, i, &shape); i++)
            visit_shape(layer, &shape, lacks);
    } else if (tile.matter.traits) {
        double left = grid->x + (double)column * grid->cell_width;
        double top = grid->y + (double)row * grid->cell_height;
        tn_convex piece = {{left, top, left + grid->cell_width, top + grid->cell_height}, .matter = tile.matter};
        piece.matter.traits &= ~lacks;
        if (tile.slope) tn_slope_piece(&piece, *tile.slope, cell);
        layer->visit(layer->user, &piece);
    }
}

typedef struct span {
    int first, last;
} span;

// The cells of one axis that touch a stretch of it.
static span cells_between(double low, double high, double origin, double size, int first, int count) {
    double from = tn_greater(ceil((low - origin) / size) - 1, first);
    double to = tn_lesser(floor((high - origin) / size), (double)first + count - 1);
    return from <= to ? (span){(int)from, (int)to} : (span){1, 0};
}

static void visit_layer(const layer_visit *layer, tn_zone area) {
    const tn_tile_layer *grid = &layer->grid;
    if (!tn_has_cells(grid)) return;
    // A large tile's shapes reach out of its cell.
    if (grid->shape_reach > 1)
        area = tn_grown(area, (grid->shape_reach - 1.0) * tn_most(grid->cell_width, grid->cell_height));
    span columns = cells_between(area.left, area.right, grid->x, grid->cell_width, grid->first_column, grid->columns);
    span rows = cells_between(area.top, area.bottom, grid->y, grid->cell_height, grid->first_row, grid->rows);
    for (int row = rows.first; row <= rows.last && columns.first <= columns.last; row++) {
        for (int column = columns.first; column <= columns.last; column++) visit_cell(layer, column, row);
    }
}

static void visit_objects(const layer_visit *objects, tn_zone area) {
    area = tn_grown(area, 1); // for what floats lose
    tn_polygon_search search =
        tn_polygons_in(objects->terrain->walls, -1, (tn_vector){(float)area.left, (float)area.top},
                       (tn_vector){(float)area.right, (float)area.bottom});
    for (tn_polygon shape; tn_next_polygon(&search, &shape);) visit_shape(objects, &shape, 0);
}

void tn_visit_map(tn_terrain *terrain, tn_zone area, tn_piece_visitor *visit, void *user) {
    for (int i = 0, count = tn_live_layer_count(terrain->step); i < count; i++)
        visit_layer(&(layer_visit){terrain, tn_live_layer_at(terrain->step, i), i, visit, user}, area);
    if (terrain->walls->box_count) visit_objects(&(layer_visit){terrain, .visit = visit, .user = user}, area);
}
