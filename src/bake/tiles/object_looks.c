// What a Tiled object looks like, as settings of its placement.
#include "placing.h"

#include <math.h>
#include <stdio.h>

// Where a tile object's x and y lie on it, from 0 to 1 across and down.
static tn_map_point anchor_of(const tn_map_tileset *tileset) {
    const char *alignment = tn_attribute_text(tileset->file.root, "objectalignment");
    if (!*alignment || strcmp(alignment, "unspecified") == 0) return (tn_map_point){0, 1};
    tn_map_point anchor = {0.5, 0.5};
    if (strstr(alignment, "left")) anchor.x = 0;
    if (strstr(alignment, "right")) anchor.x = 1;
    if (strstr(alignment, "top")) anchor.y = 0;
    if (strstr(alignment, "bottom")) anchor.y = 1;
    return anchor;
}

tn_map_point tn_set_tile_image(tn_placer *placer, const tn_map_object *object, const tn_map_tileset *tileset,
                               const tn_element *tile) {
    tn_builder *builder = placer->builder;
    tn_node at = object->element->at;
    double width = tn_attribute_number(builder, tile, "imagewidth",
                                       tn_attribute_number(builder, tileset->file.root, "tilewidth", 0));
    double height = tn_attribute_number(builder, tile, "imageheight",
                                        tn_attribute_number(builder, tileset->file.root, "tileheight", 0));
    // Older maps give 0 for a tile object that keeps its tile's size.
    double own_width = tn_attribute_number(builder, object->element, "width", 0);
    double own_height = tn_attribute_number(builder, object->element, "height", 0);
    if (own_width != 0) width = own_width;
    if (own_height != 0) height = own_height;
    char id[16];
    (void)snprintf(id, sizeof id, "%u", object->gid & TN_TILE_ID);
    tn_set_word(placer, at, "TileImage.tile", id);
    tn_set_number(placer, at, "TileImage.width", fabs(width));
    tn_set_number(placer, at, "TileImage.height", fabs(height));
    tn_set_number(placer, at, "TileImage.rotation", tn_attribute_number(builder, object->element, "rotation", 0));
    tn_set_word(placer, at, "TileImage.flip_x", object->gid & TN_TILE_FLIP_X ? "true" : "false");
    tn_set_word(placer, at, "TileImage.flip_y", object->gid & TN_TILE_FLIP_Y ? "true" : "false");
    tn_set_number(placer, at, "TileImage.layer", object->layer - placer->sprites_layer);
    bool visible = true;
    (void)tn_piece_as_flag(tn_piece_of(tn_attribute_text(object->element, "visible")), &visible);
    tn_set_number(placer, at, "TileImage.opacity", visible ? object->opacity : 0);
    tn_map_point anchor = anchor_of(tileset);
    return (tn_map_point){(0.5 - anchor.x) * width, (0.5 - anchor.y) * height};
}
