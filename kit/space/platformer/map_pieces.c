// The map as terrain: each tile is what its layer, its own flags and the being of its class make it.
#include "terrain.h"

#include "walls.h"

#define ASPECT_OF(knowledge, being, T) ((const T *)tn_being_aspect(knowledge, being, tn_shape_of(knowledge, T)))

typedef struct layer_visit {
    tn_terrain *terrain;
    tn_tile_layer grid;
    int index;
    tn_piece_visitor *visit;
    void *user;
} layer_visit;

static tn_tile_matter matter_of_cell(const layer_visit *layer, uint32_t cell) {
    uint32_t id = cell & TN_TILE_ID;
    tn_tile_matter *known = &layer->terrain->tiles[(id + 17U * (uint32_t)layer->index) % TN_REMEMBERED_TILES];
    if (known->tile == id && known->layer == layer->index) return *known;
    const tn_knowledge *knowledge = layer->terrain->step->knowledge;
    tn_tile tile = {.class_name = ""};
    (void)tn_describe_tile(knowledge, tn_scene_of(layer->terrain->step), cell, &tile);
    tn_being being = tn_find_being(knowledge, tile.class_name);
    const Platform *platform = ASPECT_OF(knowledge, being, Platform);
    const Slope *slope = ASPECT_OF(knowledge, being, Slope);
    const Hazard *hazard = ASPECT_OF(knowledge, being, Hazard);
    bool is_solid = tile.solid || layer->grid.solid || platform || (slope && !hazard);
    *known = (tn_tile_matter){id, layer->index,
                              tn_matter_of(is_solid, platform, ASPECT_OF(knowledge, being, Ladder), hazard), slope};
    known->matter.being = being;
    return *known;
}

static void visit_cell(const layer_visit *layer, int column, int row) {
    const tn_step *step = layer->terrain->step;
    const tn_tile_layer *grid = &layer->grid;
    uint32_t cell = tn_live_cell(step, layer->index, column, row);
    if (!(cell & TN_TILE_ID)) return;
    tn_tile_matter tile = matter_of_cell(layer, cell);
    if (!tile.matter.traits) return;
    // Only a ladder's top can be stood on.
    uint32_t above = tile.matter.traits & TN_CLIMBABLE ? tn_live_cell(step, layer->index, column, row - 1) : 0;
    if (above & TN_TILE_ID && matter_of_cell(layer, above).matter.traits & TN_CLIMBABLE)
        tile.matter.traits &= ~(uint32_t)(TN_STOPS | TN_ONE_WAY);
    double left = grid->x + (double)column * grid->cell_width;
    double top = grid->y + (double)row * grid->cell_height;
    tn_convex piece = {.bounds = {left, top, left + grid->cell_width, top + grid->cell_height}, .matter = tile.matter};
    if (tile.slope) tn_slope_piece(&piece, *tile.slope, cell);
    layer->visit(layer->user, &piece);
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
    if (!(grid->cell_width > 0 && grid->cell_height > 0)) return;
    span columns = cells_between(area.left, area.right, grid->x, grid->cell_width, grid->first_column, grid->columns);
    span rows = cells_between(area.top, area.bottom, grid->y, grid->cell_height, grid->first_row, grid->rows);
    for (int row = rows.first; row <= rows.last && columns.first <= columns.last; row++) {
        for (int column = columns.first; column <= columns.last; column++) visit_cell(layer, column, row);
    }
}

void tn_visit_map(tn_terrain *terrain, tn_zone area, tn_piece_visitor *visit, void *user) {
    for (int i = 0, count = tn_live_layer_count(terrain->step); i < count; i++)
        visit_layer(&(layer_visit){terrain, tn_live_layer_at(terrain->step, i), i, visit, user}, area);
}
