// Tile layers as play has left them.
#include "walls.h"

#include <string.h>

enum { MOST_PATCHES = 65536, MOST_BLANK_LAYERS = 64, MOST_BLANK_CELLS = 16777216, FURTHEST_CELL = 1 << 29 };

static int designed_count(const tn_step *step) {
    return tn_tile_layer_count(step->knowledge, tn_scene_of(step));
}

// Those of an earlier scene are dead, and do not count.
static const tn_entity *blank_layers(const tn_step *step, int *count) {
    const TileChanges *changes = tn_resource(step, TileChanges);
    const tn_entity *layers = tn_items_of(step, changes ? changes->layers : (tn_list){0}, tn_entity, count);
    if (*count && !tn_alive(step, layers[0])) *count = 0;
    return layers;
}

static const TileChanges_patches_item *patches_of(const tn_step *step, int *count) {
    const TileChanges *changes = tn_resource(step, TileChanges);
    const TileChanges_patches_item *patches =
        tn_items_of(step, changes ? changes->patches : (tn_list){0}, TileChanges_patches_item, count);
    if (*count && !tn_alive(step, patches[0].patch)) *count = 0;
    return patches;
}

int tn_live_layer_count(const tn_step *step) {
    int count;
    (void)blank_layers(step, &count);
    return designed_count(step) + count;
}

static void widen(int *first, int *count, int corner) {
    int64_t low = *count && *first < corner ? *first : corner;
    int64_t high = (int64_t)corner + TN_PATCH_SIDE;
    if (*count && (int64_t)*first + *count > high) high = (int64_t)*first + *count;
    *first = (int)low;
    *count = (int)(high - low < INT32_MAX ? high - low : INT32_MAX);
}

static tn_tile_layer designed_layer(const tn_step *step, int layer) {
    tn_tile_layer grid = tn_tile_layer_at(step->knowledge, tn_scene_of(step), layer);
    int count = 0;
    const TileChanges_patches_item *patches = grid.infinite ? patches_of(step, &count) : NULL;
    for (int i = 0; i < count; i++) {
        if (patches[i].layer != layer) continue;
        widen(&grid.first_column, &grid.columns, patches[i].column);
        widen(&grid.first_row, &grid.rows, patches[i].row);
    }
    return grid;
}

// Its tiles are the scene's, which were drawn for cells of another size.
static int shape_reach_in(const tn_step *step, const BlankLayer *blank) {
    tn_tile_layer own = tn_tile_layer_at(step->knowledge, tn_scene_of(step), 0);
    float ratio = tn_most(own.cell_width, own.cell_height) / tn_least(blank->cell_width, blank->cell_height);
    return own.shape_reach
               ? (int)tn_most(tn_least(ceilf((float)own.shape_reach * tn_most(ratio, 1)), MOST_BLANK_CELLS), 1)
               : 0;
}

tn_tile_layer tn_live_layer_at(const tn_step *step, int layer) {
    if (layer < designed_count(step)) return designed_layer(step, layer);
    int count;
    const tn_entity *layers = blank_layers(step, &count);
    layer -= designed_count(step);
    const BlankLayer *blank = layer < count ? tn_look(step, layers[layer], BlankLayer) : NULL;
    if (!blank || blank->columns < 0 || blank->rows < 0) return (tn_tile_layer){.name = ""};
    return (tn_tile_layer){.name = tn_text_of(step, blank->name),
                           .columns = blank->columns,
                           .rows = blank->rows,
                           .cell_width = blank->cell_width,
                           .cell_height = blank->cell_height,
                           .tint = UINT32_MAX,
                           .visible = true,
                           .solid = blank->solid,
                           .above = blank->above,
                           .shape_reach = shape_reach_in(step, blank)};
}

static int corner_of(int cell) {
    return cell - (cell % TN_PATCH_SIDE + TN_PATCH_SIDE) % TN_PATCH_SIDE;
}

static int place_in_patch(int column, int row) {
    return (row - corner_of(row)) * TN_PATCH_SIDE + column - corner_of(column);
}

static tn_entity find_patch(const tn_step *step, int layer, int column, int row) {
    int count;
    const TileChanges_patches_item *patches = patches_of(step, &count);
    for (int i = 0; i < count; i++) {
        if (patches[i].layer == layer && patches[i].column == corner_of(column) && patches[i].row == corner_of(row))
            return patches[i].patch;
    }
    return (tn_entity){0};
}

uint32_t tn_live_cell(const tn_step *step, int layer, int column, int row) {
    const TilePatch *patch = tn_look(step, find_patch(step, layer, column, row), TilePatch);
    return patch ? (uint32_t)patch->cells.items[place_in_patch(column, row)]
                 : tn_tile_cell(step->knowledge, tn_scene_of(step), layer, column, row);
}

// A list with one more item. Lists in the pool are read-only, so it is made in scratch memory first.
static tn_list lengthened(tn_step *step, const void *items, int count, const void *added, size_t size) {
    tn_walls *walls = tn_edit_resource(step, tn_walls);
    char *room = walls ? tn_make_room(walls->allocator, &walls->scratch, ((size_t)count + 1) * size) : NULL;
    if (!room) return (tn_list){0};
    if (count) memcpy(room, items, (size_t)count * size);
    memcpy(room + (size_t)count * size, added, size);
    return tn_make_list(step, room, size, count + 1);
}

static tn_entity add_patch(tn_step *step, int layer, int column, int row) {
    TilePatch patch = {.layer = layer,
                       .column = corner_of(column),
                       .row = corner_of(row),
                       .cells.count = TN_PATCH_SIDE * TN_PATCH_SIDE};
    for (int at = 0; at < patch.cells.count; at++) {
        patch.cells.items[at] =
            (int32_t)tn_tile_cell(step->knowledge, tn_scene_of(step), layer, patch.column + at % TN_PATCH_SIDE,
                                  patch.row + at / TN_PATCH_SIDE);
    }
    int count;
    const TileChanges_patches_item *patches = patches_of(step, &count);
    TileChanges_patches_item entry = {.layer = layer, .column = patch.column, .row = patch.row};
    if (count == MOST_PATCHES ||
        tn_spawn_with(step,
                      &(tn_spawn_desc){.overrides = {TN_OVERRIDE(step, TilePatch, &patch)}, .entities = &entry.patch}))
        return (tn_entity){0};
    tn_list list = lengthened(step, patches, count, &entry, sizeof entry);
    if (list.id) tn_edit_resource(step, TileChanges)->patches = list;
    return list.id ? entry.patch : (tn_entity){0};
}

tn_status tn_set_cell(tn_step *step, int layer, int column, int row, uint32_t cell) {
    tn_tile_layer grid = tn_live_layer_at(step, layer);
    int64_t across = (int64_t)column - grid.first_column;
    int64_t down = (int64_t)row - grid.first_row;
    if (grid.infinite &&
        (column < -FURTHEST_CELL || column > FURTHEST_CELL || row < -FURTHEST_CELL || row > FURTHEST_CELL))
        return tn_fail_step(step, TN_OUT_OF_RANGE,
                            "that cell lies further from the origin than the limit of 536870912");
    if (!grid.infinite && (across < 0 || down < 0 || across >= grid.columns || down >= grid.rows))
        return tn_fail_step(step, TN_OUT_OF_RANGE, "that cell is outside its tile layer");
    TileChanges *changes = tn_edit_resource(step, TileChanges);
    if (!changes) return TN_UNDECLARED_ACCESS;
    tn_entity holder = find_patch(step, layer, column, row);
    TilePatch *patch = tn_edit(step, holder.bits ? holder : add_patch(step, layer, column, row), TilePatch);
    if (!patch) return tn_fail_step(step, TN_OUT_OF_MEMORY, "there is no room for another change to the tiles");
    patch->cells.items[place_in_patch(column, row)] = (int32_t)cell;
    changes->count = changes->count % INT32_MAX + 1;
    return TN_OK;
}

int tn_add_blank_layer(tn_step *step, const tn_tile_layer *desc) {
    int count;
    const tn_entity *layers = blank_layers(step, &count);
    bool is_sound = desc && desc->name && desc->columns > 0 && desc->rows > 0 &&
                    (int64_t)desc->columns * desc->rows <= MOST_BLANK_CELLS && desc->cell_width > 0 &&
                    desc->cell_height > 0 && isfinite(desc->cell_width + desc->cell_height);
    if (!is_sound || count == MOST_BLANK_LAYERS) {
        tn_fail_step(step, TN_OUT_OF_RANGE,
                     "a blank layer needs a name, a size of cell, and from 1 to 16777216 cells; a scene may have 64");
        return -1;
    }
    BlankLayer blank = {tn_make_text(step, desc->name),
                        designed_count(step) + count,
                        desc->columns,
                        desc->rows,
                        desc->cell_width,
                        desc->cell_height,
                        desc->solid,
                        desc->above};
    tn_entity entity;
    if (tn_spawn_with(step,
                      &(tn_spawn_desc){.overrides = {TN_OVERRIDE(step, BlankLayer, &blank)}, .entities = &entity}))
        return -1;
    tn_list list = lengthened(step, layers, count, &entity, sizeof entity);
    if (!list.id) return -1;
    TileChanges *changes = tn_edit_resource(step, TileChanges);
    changes->layers = list;
    changes->count = changes->count % INT32_MAX + 1;
    return blank.layer;
}
