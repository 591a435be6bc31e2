// Reading a scene's walls: the collision shapes of its tiles, and its solid objects.
#include "maps.h"

static tn_polygon polygon_of(const tn_catalog *catalog, const tn_polygon_record *record) {
    tn_polygon polygon = {.count = (int)record->corners.count,
                          .solid = true,
                          .class_name = tn_map_text(catalog, record->class_name),
                          .properties = tn_as_properties(record->properties)};
    memcpy(polygon.points, catalog->corners.items + record->corners.first, record->corners.count * sizeof(tn_corner));
    return polygon;
}

bool tn_scene_polygon(const tn_knowledge *knowledge, tn_scene scene, int index, tn_polygon *polygon) {
    const tn_catalog *catalog = &knowledge->catalog;
    tn_range polygons = tn_scene_record_of(catalog, scene)->polygons;
    if ((uint32_t)index >= polygons.count) return false;
    *polygon = polygon_of(catalog, &catalog->polygons.items[polygons.first + (uint32_t)index]);
    return true;
}

// The nearest that says anything decides.
static bool is_solid(uint32_t own, const tn_tile *tile, const tn_tile_layer *layer) {
    if (own != TN_UNSAID) return own == TN_SOLID;
    if (tile->solid || tile->passable) return tile->solid;
    return layer->solid || (!layer->passable && tile->polygon_count);
}

// Takes points in a tile's picture to where they are drawn, from the bottom left corner of the cell.
static void lay_in_cell(const tn_tile *tile, const tn_tile_layer *layer, uint32_t cell, tn_polygon *polygon) {
    bool is_turned = cell & TN_TILE_FLIP_DIAGONAL;
    const bool flips[] = {cell & TN_TILE_FLIP_X, cell & TN_TILE_FLIP_Y};
    const float own[] = {(float)tile->width, (float)tile->height};
    bool is_fitted = tile->takes_cell_size && tile->width && tile->height;
    const float size[] = {is_fitted ? layer->cell_width : own[0], is_fitted ? layer->cell_height : own[1]};
    float scale[] = {is_fitted ? size[0] / own[0] : 1, is_fitted ? size[1] / own[1] : 1};
    if (tile->keeps_proportions) scale[0] = scale[1] = scale[0] < scale[1] ? scale[0] : scale[1];
    const float middle[] = {size[is_turned] / 2 + (float)tile->offset_x * scale[0],
                            (float)tile->offset_y * scale[1] - size[!is_turned] / 2};
    bool is_mirrored = is_turned ^ flips[0] ^ flips[1];
    tn_polygon drawn = *polygon;
    for (int i = 0; i < drawn.count; i++) {
        const float *point = drawn.points[is_mirrored ? drawn.count - 1 - i : i];
        for (int axis = 0; axis < 2; axis++) {
            int from = axis ^ is_turned;
            float away = (point[from] - own[from] / 2) * scale[from];
            polygon->points[i][axis] = middle[axis] + (flips[axis] ? -away : away);
        }
    }
}

bool tn_cell_polygon(const tn_knowledge *knowledge, tn_scene scene, const tn_tile_layer *layer, int column, int row,
                     uint32_t cell, int index, tn_polygon *polygon) {
    const tn_catalog *catalog = &knowledge->catalog;
    tn_tile tile = {.class_name = ""};
    (void)tn_describe_tile(knowledge, scene, cell, &tile);
    if (!(cell & TN_TILE_ID) || index < 0 || index >= (tile.polygon_count ? tile.polygon_count : 1)) return false;
    float left = layer->x + (float)column * layer->cell_width;
    float bottom = layer->y + ((float)row + 1) * layer->cell_height;
    if (!tile.polygon_count) {
        float right = layer->x + ((float)column + 1) * layer->cell_width;
        float top = layer->y + (float)row * layer->cell_height;
        *polygon = (tn_polygon){4,
                                {{left, top}, {right, top}, {right, bottom}, {left, bottom}},
                                is_solid(TN_UNSAID, &tile, layer),
                                tile.class_name,
                                tile.properties};
        return true;
    }
    const tn_polygon_record *record =
        &catalog->polygons.items[tn_tile_record_of(catalog, scene, cell)->polygons.first + (uint32_t)index];
    *polygon = polygon_of(catalog, record);
    polygon->solid = is_solid(record->solidity, &tile, layer);
    lay_in_cell(&tile, layer, cell, polygon);
    for (int i = 0; i < polygon->count; i++) {
        polygon->points[i][0] += left;
        polygon->points[i][1] += bottom;
    }
    return true;
}
